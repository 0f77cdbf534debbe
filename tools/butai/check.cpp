// butai check: reads a level and says what it holds.
#include <CLI/CLI.hpp>
#include <memory>
#include <optional>

#include "command.hpp"
#include "level_picture.hpp"
#include "level_report.hpp"
#include "platform/log.hpp"

namespace butai::tool {
namespace {

// Larger cells would miss doors and stairs, and the check would say little.
constexpr float kMaxAutomaticCellSize = 1;

std::optional<WalkableSurface> BakeIfMesh(const level::Level& level, const SurfaceFlags& flags) {
  if (level.mesh) return BakeWalkableSurface(level, flags.Parse(), flags.Typed("--cell") ? 0 : kMaxAutomaticCellSize);
  flags.RefuseFor(level.file);
  return std::nullopt;
}

}  // namespace

Action AddCheckCommand(CLI::App& command) {
  struct Flags {
    std::string file;
    std::string png;
    LevelFlags reading;
    SurfaceFlags surface;
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("LEVEL", flags->file, "A .csv, .map, .tmx, .tmj, .json, .ldtk, .glb, .gltf or .obj file")
      ->required()
      ->type_name("");
  command.add_option("--png", flags->png, "Draw the level from above")->type_name("FILE");
  flags->reading.AddTo(command);
  flags->surface.AddTo(command);

  return [flags](Output output) {
    const level::Level level = flags->reading.Read(flags->file);
    const std::optional<WalkableSurface> baked = BakeIfMesh(level, flags->surface);
    const WalkableSurface* walkable = baked ? &*baked : nullptr;
    const Review review = ReviewLevel(level, walkable);
    for (const level::Warning& warning : review.warnings) platform::Warn(warning.where, warning.text);
    if (!flags->png.empty()) DrawLevel(level, review, walkable).Save(flags->png);
    if (output == Output::Json) {
      PrintLevelAsJson(level, walkable);
    } else {
      PrintLevelForPeople(level, walkable);
    }
    return kExitSuccess;
  };
}

}  // namespace butai::tool
