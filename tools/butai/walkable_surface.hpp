// Bakes a level's mesh as the flags say, for both `butai check` and `butai path`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/level/level.hpp"
#include "butai/nav/surface.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace butai::tool {

struct SurfaceSettings {
  nav::SurfaceOptions options;
  nav::AgentProfile agent;
};

/// A baked surface, with its tables built for one agent.
struct WalkableSurface {
  nav::Surface surface;
  nav::AgentProfile agent;
  /// Why the agent can stand nowhere, and what to change. Empty if it can stand somewhere.
  std::string whyEmpty{};
};

/// --radius, --height, --step, --slope, --cell, --drop, --jump and --jump-height.
class SurfaceFlags {
 public:
  void AddTo(CLI::App& command);
  /// Throws InputError, which names the flag.
  [[nodiscard]] SurfaceSettings Parse() const;
  /// What was typed after a flag, if it was given.
  [[nodiscard]] std::optional<std::string> Typed(std::string_view flag) const;
  /// For a level with no mesh: throws InputError if any of the flags but `allowed` was given.
  void RefuseFor(const std::string& file, std::string_view allowed = {}) const;

 private:
  std::vector<const CLI::Option*> options_;
};

/// If the level is too large for the cells, it makes them larger, up to `maxCellSize`, and prints a warning.
/// Throws InputError if that is not enough.
WalkableSurface BakeWalkableSurface(const level::Level& level, const SurfaceSettings& settings, float maxCellSize = 0);

}  // namespace butai::tool
