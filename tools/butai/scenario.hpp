// Lists of queries with their right answers: Moving AI's scenarios (version 1), and those of the Grid-based Path
// Planning Competition (version 2), whose map changes between queries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "butai/level/read.hpp"
#include "butai/nav/grid.hpp"

namespace butai::tool {

struct ScenarioQuery {
  nav::Cell from;
  nav::Cell to;
  /// Negative if there is no route.
  double length = 0;
  int line = 0;

  /// True if a search's answer is the stated one, within 0.01.
  [[nodiscard]] bool Agrees(bool found, double cost) const;
};

/// A piece of map: row by row, 1 for floor and -1 for a wall.
struct ScenarioPatch {
  int width = 0;
  int height = 0;
  std::vector<int> costs;
};

struct ScenarioEdit {
  /// The number of queries that come before it.
  std::size_t queriesBefore = 0;
  std::size_t patch = 0;
  /// Within the map, and of the patch's size.
  nav::CellRect area;
};

struct Scenario {
  /// True for version 2, whose map starts all free. Version 1 needs a level.
  bool includesMap = false;
  /// The size of the map. Every query lies within it.
  int width = 0;
  int height = 0;
  std::vector<ScenarioQuery> queries;
  std::vector<ScenarioPatch> patches;
  std::vector<ScenarioEdit> edits;
};

/// Reads a scenario and any patch file that it names, from disk unless `files` is given. Throws InputError.
/// `encoding` is for those of the files that aren't UTF-8, since it is also the level's, which another program saved.
Scenario ReadScenario(const std::string& path, const level::FileSource& files = {}, const std::string& encoding = {});

}  // namespace butai::tool
