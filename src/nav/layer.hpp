#pragma once

#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "butai/nav/grid.hpp"
#include "jump_map.hpp"
#include "regions.hpp"
#include "shape.hpp"

namespace butai::nav::detail {

/// What the cells hold now, from which every Layer is derived.
struct Cells {
  Shape shape;
  /// 0 for a wall.
  std::vector<std::uint8_t> costs;
  bool isUniform = true;
  std::uint64_t revision = 1;
  /// The revision at which each tile, or a cell beside it, last changed.
  std::vector<std::uint64_t> tileRevisions;
};

/// The map as agents of one size see it. A node is a square of `span` by `span` cells, free if all of them are, and
/// routes join the middles of nodes. So wide agents are searched for exactly as narrow ones are.
class Layer {
 public:
  /// Rows that share a row of WallBands.
  static constexpr int kBandRows = 8;

  Layer(const Shape& shape, int span);

  /// Catches up with the cells. `base` is the layer of span 1, already mended, unless this is that layer.
  void Mend(const Cells& cells, const Layer& base);

  [[nodiscard]] const Shape& GetShape() const { return shape_; }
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
    return node.x >= 1 && node.y >= 1 && node.x <= shape_.width && node.y <= shape_.height;
  }
  [[nodiscard]] bool IsFree(Node node) const { return Contains(node) && costs_[shape_.Index(node)] != 0; }
  [[nodiscard]] std::uint32_t Region(Node node) const { return regions_.At(shape_.Index(node)); }

  /// The cost of entering each node, or 0: that of the dearest cell that touches its middle.
  [[nodiscard]] const std::uint8_t* Costs() const { return costs_.data(); }
  /// The legal directions from each node.
  [[nodiscard]] const std::uint8_t* Moves() const { return moves_.data(); }
  /// Set for a free node that has a free neighbour of another cost.
  [[nodiscard]] const Word* Mixed() const { return mixed_.data(); }
  [[nodiscard]] const Word* BlockedRow(int y) const { return &blocked_[y * shape_.words]; }
  /// The union of the blocked rows of a band, which lets a sweep cross open ground quickly.
  [[nodiscard]] const Word* WallBand(int band) const { return &bands_[band * shape_.words]; }
  [[nodiscard]] const JumpMap& Jumps() const { return jumps_; }

 private:
  struct Tile {
    int column;
    int firstRow;
    int lastRow;
  };

  void ListChangedTiles(const Cells& cells);
  void CopyCosts(const Cells& cells, Tile tile);
  void ErodeCosts(const Cells& cells, const Layer& base, Tile tile);
  bool MendBlocked(Tile tile);
  void MendMoves(Tile tile);

  Shape shape_;
  int span_;
  float centerOffset_;
  std::uint64_t revision_ = 0;
  std::vector<std::uint8_t> costs_;
  std::vector<std::uint8_t> moves_;
  Bits mixed_;
  Bits blocked_;
  Bits bands_;
  Regions regions_;
  JumpMap jumps_;
  std::vector<Tile> changed_;
};

}  // namespace butai::nav::detail
