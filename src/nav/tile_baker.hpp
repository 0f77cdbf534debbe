// Finds the floors of a tile, and what joins or ends them, from the fragments of its columns.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rasterizer.hpp"

namespace butai::nav::detail {

class TileBaker {
 public:
  TileBaker(const SurfaceLayout& layout, const RasterInput& input);

  /// `parts` are those of the input that come within a cell of the tile. A neighbour in another tile is given as that
  /// tile and the floor's place in its column, from the lowest. Null if the tile has too many floors.
  std::shared_ptr<FloorTile> Bake(std::size_t tile, std::span<const std::uint32_t> parts);

 private:
  struct FoundFloor {
    Height height;
    Height low;
    Height top;    // Of anything steep that stands on it.
    Height entry;  // The height to which a body must step from below.
    Height ceiling;
    Height innerRise;  // Of the highest step within the cell.
    int samples;       // That its walkable part covers, of 16.
  };

  void ReadColumn(Node cell, FloorTile* keepsSolids);
  void AddFloorOn(std::span<const Fragment> solid, Height ceiling);
  [[nodiscard]] std::span<const FoundFloor> FloorsAt(Node cell) const;
  [[nodiscard]] static Height RiseBetween(const FoundFloor& from, const FoundFloor& to);
  [[nodiscard]] int BestStep(const FoundFloor& from, std::span<const FoundFloor> others) const;
  void AddFloors(Node cell, FloorTile& tile) const;
  [[nodiscard]] Boundary BoundaryOf(const FoundFloor& floor, Node cell, int direction) const;

  const SurfaceLayout& layout_;
  const RasterInput& input_;
  Rasterizer rasterizer_;
  Block window_;
  std::size_t tile_ = 0;
  std::vector<FoundFloor> floors_;
  std::vector<std::uint32_t> firstFloor_;
};

/// The runs of solid among a column's fragments, from the highest down. Those nearer than `gap` count as one.
template <class Visit>
void ForEachSolid(std::span<const Fragment> fragments, Height gap, const Visit& visit) {
  while (!fragments.empty()) {
    Height bottom = fragments.front().bottom;
    std::size_t count = 1;
    for (; count < fragments.size() && fragments[count].high + gap >= bottom; ++count) {
      bottom = std::min(bottom, fragments[count].bottom);
    }
    visit(fragments.first(count), bottom);
    fragments = fragments.subspan(count);
  }
}

}  // namespace butai::nav::detail
