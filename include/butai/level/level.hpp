// The contents of a level file, as plain data, whatever its format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/level/grid.hpp"
#include "butai/level/object.hpp"

namespace butai::level {

/// Something that is allowed, but may not be what the designer meant.
struct Warning {
  SourcePosition where{};
  std::string text{};
};

struct Level {
  std::string file{};
  /// For people: "Tiled map", "CSV grid" and so on.
  std::string format{};
  std::optional<Grid> grid{};
  /// In the file's order.
  std::vector<Object> objects{};
  std::vector<Warning> warnings{};
};

}  // namespace butai::level
