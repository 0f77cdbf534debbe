// butai check: reads a level and says what it holds.
#include <CLI/CLI.hpp>
#include <memory>

#include "command.hpp"
#include "level_report.hpp"

namespace butai::tool {

Action AddCheckCommand(CLI::App& command) {
  struct Flags {
    std::string file;
    LevelFlags reading;
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("LEVEL", flags->file, "A .csv, .map, .tmx, .tmj, .json or .ldtk file")->required()->type_name("");
  flags->reading.AddTo(command);

  return [flags](Output output) {
    const level::Level level = flags->reading.Read(flags->file);
    if (output == Output::Json) {
      PrintLevelAsJson(level);
    } else {
      PrintLevelForPeople(level);
    }
    return kExitSuccess;
  };
}

}  // namespace butai::tool
