// butai check: reads a level and says what it holds.
#include <CLI/CLI.hpp>
#include <memory>

#include "command.hpp"
#include "level_picture.hpp"
#include "level_report.hpp"
#include "platform/log.hpp"

namespace butai::tool {

Action AddCheckCommand(CLI::App& command) {
  struct Flags {
    std::string file;
    std::string png;
    LevelFlags reading;
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("LEVEL", flags->file, "A .csv, .map, .tmx, .tmj, .json, .ldtk, .glb, .gltf or .obj file")
      ->required()
      ->type_name("");
  command.add_option("--png", flags->png, "Draw the level from above")->type_name("FILE");
  flags->reading.AddTo(command);

  return [flags](Output output) {
    const level::Level level = flags->reading.Read(flags->file);
    const Review review = ReviewLevel(level);
    for (const level::Warning& warning : review.warnings) platform::Warn(warning.where, warning.text);
    if (!flags->png.empty()) DrawLevel(level, review).Save(flags->png);
    if (output == Output::Json) {
      PrintLevelAsJson(level);
    } else {
      PrintLevelForPeople(level);
    }
    return kExitSuccess;
  };
}

}  // namespace butai::tool
