// butai path: what the searches on grids and on meshes share, and scenarios.
#pragma once

#include <optional>
#include <string>

#include "butai/nav_surface.hpp"
#include "command.hpp"
#include "picture.hpp"

namespace butai::tool {

inline constexpr Paint kRoutePaint{0x1E7BE0};
inline constexpr Paint kStartPaint{0x1FA055};
inline constexpr Paint kErrorPaint{0xE0342B};

/// A picture of the grid alone.
Picture DrawMap(const nav::Grid& grid);

struct ScenarioRun {
  std::string file;
  std::string encoding;
  /// The level's grid, for a scenario that includes no map.
  std::optional<nav::Grid> grid;
  nav::PathMethod method = nav::PathMethod::Auto;
  std::string png;
};

/// Checks every query of a scenario, prints the outcome, and returns the exit status.
int RunScenario(ScenarioRun run, Output output);

}  // namespace butai::tool
