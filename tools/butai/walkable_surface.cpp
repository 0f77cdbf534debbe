#include "walkable_surface.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <limits>

#include "platform/log.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::tool {
namespace {

struct SurfaceFlag {
  const char* name;
  const char* valueName;
  const char* help;
  // As the bake's messages call it. The bake checks the range of each that has one.
  std::string_view phrase;
  void (*set)(SurfaceSettings&, float);
};

constexpr std::array kSurfaceFlags{
    SurfaceFlag{"--radius", "R", "The agent's radius (default: 0.4)", "",
                [](SurfaceSettings& to, float value) { to.agent.radius = value; }},
    SurfaceFlag{"--height", "H", "The agent's height (default: 1.8)", "",
                [](SurfaceSettings& to, float value) { to.agent.height = value; }},
    SurfaceFlag{"--step", "H", "The highest step that it climbs (default: 0.3)", "the step height",
                [](SurfaceSettings& to, float value) { to.options.stepHeight = value; }},
    SurfaceFlag{"--slope", "DEGREES", "The steepest slope that it walks on (default: 50)", "the steepest slope",
                [](SurfaceSettings& to, float value) { to.options.maxSlope = Radians(value); }},
    SurfaceFlag{"--cell", "SIZE", "Smaller cells find narrower gaps (default: 0.25)", "the cell size",
                [](SurfaceSettings& to, float value) { to.options.cellSize = value; }},
    SurfaceFlag{"--drop", "H", "It drops from ledges up to this high (default: 0)", "the drop height",
                [](SurfaceSettings& to, float value) { to.options.dropHeight = value; }},
    SurfaceFlag{"--jump", "D", "It jumps over gaps up to this wide (default: 0)", "the jump distance",
                [](SurfaceSettings& to, float value) { to.options.jumpDistance = value; }},
    SurfaceFlag{"--jump-height", "H", "It jumps onto ledges up to this high (default: 0)", "the jump height",
                [](SurfaceSettings& to, float value) { to.options.jumpHeight = value; }},
};

// A surface has no room for a wider agent.
constexpr int kMaxRadiusInCells = 64;

std::string WithFlagForPhrase(std::string message) {
  for (const SurfaceFlag& flag : kSurfaceFlags) {
    if (flag.phrase.empty() || !message.starts_with(flag.phrase)) continue;
    message.replace(0, flag.phrase.size(), flag.name);
    if (flag.name == std::string_view("--jump")) message += "; a larger --cell allows more";
  }
  return message;
}

std::string WhyNoRoom(const nav::AgentProfile& agent) {
  return "nothing is walkable: no floor has room for an agent of --radius " + text::FormatNumber(agent.radius) +
         " and --height " + text::FormatNumber(agent.height) +
         "; make those or --cell smaller, or give --scale if the level is not in metres";
}

}  // namespace

void SurfaceFlags::AddTo(CLI::App& command) {
  for (const SurfaceFlag& flag : kSurfaceFlags) {
    options_.push_back(command.add_option(flag.name)
                           ->description(flag.help)
                           ->type_name(flag.valueName)
                           ->group("On a mesh, in metres"));
  }
}

std::optional<std::string> SurfaceFlags::Typed(std::string_view flag) const {
  for (const CLI::Option* option : options_) {
    if (option->count() > 0 && option->get_name() == flag) return option->results().front();
  }
  return std::nullopt;
}

SurfaceSettings SurfaceFlags::Parse() const {
  constexpr double kLargest = std::numeric_limits<float>::max() / 1000;  // so that sums and degrees stay finite
  SurfaceSettings settings;
  for (const SurfaceFlag& flag : kSurfaceFlags) {
    const std::optional<std::string> typed = Typed(flag.name);
    if (!typed) continue;
    const std::optional<double> value = text::ParseNumber(*typed);
    if (!value || *value < 0)
      throw InputError({}, flag.name + (" is " + text::Quote(*typed)) + ", but must be a number, and not negative");
    flag.set(settings, static_cast<float>(std::min(*value, kLargest)));
  }
  // A bake checks its options before it looks for geometry.
  if (const nav::BakeResult result = nav::Surface().Bake({}, settings.options);
      result.problem == nav::BakeProblem::BadOption) {
    throw InputError({}, WithFlagForPhrase(result.message));
  }
  if (settings.agent.radius > kMaxRadiusInCells * settings.options.cellSize) {
    throw InputError({}, "--radius is more than " + std::to_string(kMaxRadiusInCells) + " cells of " +
                             text::FormatNumber(settings.options.cellSize) + " m; make it smaller, or --cell larger");
  }
  return settings;
}

void SurfaceFlags::RefuseFor(const std::string& file, std::string_view allowed) const {
  for (const SurfaceFlag& flag : kSurfaceFlags) {
    if (flag.name != allowed && Typed(flag.name))
      throw InputError({file}, std::string(flag.name) + " is for a mesh (.glb, .gltf or .obj), and this is not one");
  }
}

WalkableSurface BakeWalkableSurface(const level::Level& level, const SurfaceSettings& settings, float maxCellSize) {
  const auto triangles = level.mesh->Triangles();
  const nav::Geometry geometry{.triangles = {triangles.begin(), triangles.end()}};
  WalkableSurface walkable{.surface = {}, .agent = settings.agent};
  nav::SurfaceOptions options = settings.options;
  nav::BakeResult result = walkable.surface.Bake(geometry, options);
  while (result.problem == nav::BakeProblem::TooLarge && 2 * options.cellSize <= maxCellSize) {
    options.cellSize *= 2;
    result = walkable.surface.Bake(geometry, options);
  }
  if (!result && result.problem != nav::BakeProblem::NothingWalkable) {
    throw InputError({level.file},
                     result.message + " (--cell sets the cell size, and --scale the metres in one unit of the file)");
  }
  if (options.cellSize != settings.options.cellSize) {
    platform::Warn({level.file}, "the level is too large for cells of " +
                                     text::FormatNumber(settings.options.cellSize) + " m, so this check uses --cell " +
                                     text::FormatNumber(options.cellSize) + "; if it is not in metres, give --scale");
  }
  walkable.surface.Prepare(walkable.agent);
  if (!result) {
    walkable.whyEmpty = result.message + (triangles.empty() ? "" : " (see --scale, --cell and --slope)");
  } else if (walkable.surface.WalkableArea(walkable.agent) == 0) {
    walkable.whyEmpty = WhyNoRoom(walkable.agent);
  }
  return walkable;
}

}  // namespace butai::tool
