#pragma once

#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "butai/nav/grid.hpp"
#include "grid_layout.hpp"
#include "jump_map.hpp"
#include "regions.hpp"

namespace butai::nav::detail {

/// What the cells hold now, from which every ClearanceMap is built.
struct Cells {
  GridLayout layout;
  /// 0 for a wall.
  std::vector<std::uint8_t> costs;
  bool isUniform = true;
  std::uint64_t revision = 1;
  /// The revision at which each tile, or a cell beside it, last changed.
  std::vector<std::uint64_t> tileRevisions;
};

/// The grid for agents of one size. A node is a square of `span` by `span` cells, free if all of them are, and
/// routes join the middles of nodes. So wide agents are searched for exactly as narrow ones are.
class ClearanceMap {
 public:
  /// The number of rows in one WallBand.
  static constexpr int kBandRows = 8;

  ClearanceMap(const GridLayout& layout, int span);

  /// Updates the tiles that have changed. `base` is the map of span 1, which must be up to date unless it is this one.
  void Update(const Cells& cells, const ClearanceMap& base);

  [[nodiscard]] const GridLayout& Layout() const { return layout_; }
  [[nodiscard]] int Span() const { return span_; }
  [[nodiscard]] std::uint64_t Revision() const { return revision_; }

  [[nodiscard]] Vec2 Center(Node node) const {
    return {static_cast<float>(node.x) + centerOffset_, static_cast<float>(node.y) + centerOffset_};
  }
  /// The node whose middle is nearest, which may be outside.
  [[nodiscard]] Node NodeAt(Vec2 point) const {
    // Whole cells are added after rounding, so that for span 1 this is the point's own cell to the last bit.
    const Cell cell = CellAt(span_ % 2 == 0 ? point + 0.5f : point);
    return {cell.x + 1 - span_ / 2, cell.y + 1 - span_ / 2};
  }
  [[nodiscard]] bool Contains(Node node) const {
    return node.x >= 1 && node.y >= 1 && node.x <= layout_.width && node.y <= layout_.height;
  }
  [[nodiscard]] bool IsFree(Node node) const { return Contains(node) && costs_[layout_.Index(node)] != 0; }
  [[nodiscard]] std::uint32_t Region(Node node) const { return regions_.At(blocked_, node); }

  /// The cost of entering each node, or 0: that of the most expensive cell that touches its middle.
  [[nodiscard]] const std::uint8_t* Costs() const { return costs_.data(); }
  /// The legal directions from each node.
  [[nodiscard]] const std::uint8_t* Moves() const { return moves_.data(); }
  /// Set for a free node that has a free neighbour of another cost.
  [[nodiscard]] const Word* Mixed() const { return mixed_.data(); }
  [[nodiscard]] const Word* BlockedRow(int y) const { return &blocked_[y * layout_.words]; }
  /// The union of the blocked rows of a band, which lets a sweep cross open ground quickly.
  [[nodiscard]] const Word* WallBand(int band) const { return &bands_[band * layout_.words]; }
  /// The same for the rows of a whole tile.
  [[nodiscard]] const Word* TileBand(int row) const { return &tileBands_[row * layout_.words]; }
  [[nodiscard]] const JumpMap& Jumps() const { return jumps_; }

 private:
  struct Tile {
    int column;
    int firstRow;
    int lastRow;
  };

  void ListChangedTiles(const Cells& cells);
  void CopyCosts(const Cells& cells, Tile tile);
  void ErodeCosts(const Cells& cells, const ClearanceMap& base, Tile tile);
  bool UpdateBlocked(Tile tile);
  void UpdateMoves(Tile tile);

  GridLayout layout_;
  int span_;
  float centerOffset_;
  std::uint64_t revision_ = 0;
  std::vector<std::uint8_t> costs_;
  std::vector<std::uint8_t> moves_;
  Bits mixed_;
  Bits blocked_;
  Bits bands_;
  Bits tileBands_;
  Regions regions_;
  JumpMap jumps_;
  std::vector<Tile> changed_;
};

}  // namespace butai::nav::detail
