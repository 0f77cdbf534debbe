#include "preprocess.hpp"

#include <algorithm>

#include "read_context.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {

std::vector<Warning> FindMisspeltCells(const Level& level, std::span<const std::string> kinds) {
  std::vector<Warning> warnings;
  if (!level.grid) return warnings;
  for (const GridValue& value : level.grid->values) {
    if (value.cost != kWall || value.text.size() < 3 || text::ParseNumber(value.text)) continue;
    const std::string hint = text::DidYouMean(value.text, kinds);
    if (!hint.empty()) warnings.push_back({value.where, text::Quote(value.text) + " is built as a wall" + hint});
  }
  return warnings;
}

void ConvertCellsToObjects(Level& level, std::span<const std::string> kinds) {
  if (!level.grid) return;
  Grid& grid = *level.grid;
  std::vector<const std::string*> kindOfValue;
  for (GridValue& value : grid.values) {
    const auto kind = std::find_if(kinds.begin(), kinds.end(),
                                   [&](const std::string& name) { return name == value.text || name == value.name; });
    kindOfValue.push_back(kind != kinds.end() ? &*kind : nullptr);
    if (kind != kinds.end() && value.cost == kWall) value.cost = 1;
  }
  const auto newObjects = std::count_if(grid.cells.begin(), grid.cells.end(),
                                        [&](std::uint16_t value) { return kindOfValue[value] != nullptr; });
  if (newObjects == 0) return;
  CheckObjectCount(level.objects.size() + newObjects, {level.file});

  auto cell = grid.cells.begin();
  std::vector<bool> seen(grid.values.size());
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x, ++cell) {
      if (kindOfValue[*cell] == nullptr) continue;
      // Only the first cell of each value has a known place in the file.
      const SourcePosition where = seen[*cell] ? SourcePosition{level.file} : grid.values[*cell].where;
      seen[*cell] = true;
      level.objects.push_back({.kind = *kindOfValue[*cell],
                               .id = "cell " + std::to_string(x) + "," + std::to_string(y),
                               .position = grid.CenterOf(x, y) + kUp / 2.0f,
                               .where = where});
    }
  }
}

void MirrorX(Level& level) {
  const auto flip = [](float& value) { value = 0 - value; };  // never -0
  for (Object& object : level.objects) {
    flip(object.position.x);
    flip(object.degrees.y);
    flip(object.degrees.z);
    for (Vec3& point : object.points) flip(point.x);
    for (Property& property : object.properties) {
      if (Vec3* point = std::get_if<Vec3>(&property.value)) flip(point->x);
    }
  }
  if (!level.grid) return;
  Grid& grid = *level.grid;
  grid.origin.x = 0 - grid.origin.x - static_cast<float>(grid.width);
  for (auto row = grid.cells.begin(); row != grid.cells.end(); row += grid.width) std::reverse(row, row + grid.width);
}

}  // namespace butai::level
