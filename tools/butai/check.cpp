// butai check: reads a level and says what it holds.
#include <CLI/CLI.hpp>
#include <memory>
#include <optional>

#include "command.hpp"
#include "level_picture.hpp"
#include "level_report.hpp"
#include "picture_flags.hpp"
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
    PictureFlags png;
    LevelFlags reading;
    SurfaceFlags surface;
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("LEVEL", flags->file, "A .csv, .map, .tmx, .tmj, .json, .ldtk, .glb, .gltf or .obj file")
      ->required()
      ->type_name("");
  flags->png.AddTo(command, "Draw the level from above");
  flags->reading.AddTo(command);
  flags->surface.AddTo(command);

  return [flags](Output output) {
    const level::Level level = flags->reading.Read(flags->file);
    const std::optional<float> below = flags->png.Below(&level);
    const std::optional<WalkableSurface> baked = BakeIfMesh(level, flags->surface);
    const WalkableSurface* walkable = baked ? &*baked : nullptr;
    const Review review = ReviewLevel(level, walkable);
    for (const level::Warning& warning : review.warnings) platform::Warn(warning.where, warning.text);
    if (!flags->png.File().empty()) DrawLevel(level, review, walkable, below).Save(flags->png.File());
    if (output == Output::Json) {
      PrintLevelAsJson(level, walkable);
    } else {
      PrintLevelForPeople(level, walkable);
    }
    return kExitSuccess;
  };
}

}  // namespace butai::tool
