#pragma once

#include <array>
#include <utility>
#include <vector>

#include "grid_layout.hpp"

namespace butai::nav::detail {

/// Labels the connected regions of a map. Each tile is split into its own connected "parts", and those that touch its
/// edge are joined to the parts of the next tiles. So an edit labels only its own tile again, and the parts are joined
/// again only if it has changed what joins.
class Regions {
 public:
  explicit Regions(const GridLayout& layout);

  /// `blocked` has a border of set bits. FinishUpdate must follow before the next query.
  void UpdateTile(const Bits& blocked, int column, int row);
  void FinishUpdate(const Bits& blocked);

  /// Equal for free nodes that a route joins.
  [[nodiscard]] std::uint32_t At(const Bits& blocked, Node node) const {
    const std::size_t index = IndexOfTile(node);
    const std::uint32_t part = PartAt(blocked, node);
    const Tile& tile = tiles_[index];
    return part < tile.edgeParts ? regions_[tile.firstPart + part]
                                 : kWithinTile + static_cast<std::uint32_t>(index) * kMaxRuns + part;
  }

 private:
  static constexpr std::uint32_t kMaxRuns = kWordBits * kWordBits / 2;
  static constexpr std::uint32_t kWithinTile = 1U << 31;

  using Part = std::uint16_t;
  /// A part of one tile, and one of the next that touches it.
  using Joins = std::vector<std::pair<Part, Part>>;

  /// It works on runs of free nodes along rows, of which there are far fewer than nodes.
  struct Tile {
    std::array<std::uint16_t, kWordBits> runsBefore{};  // For each row.
    std::vector<Part> partOfRun;
    std::uint32_t edgeParts = 0;  // They come first.
    std::uint32_t firstPart = 0;  // Its place among the edge parts of all tiles.
    Joins right;
    Joins down;
  };

  static Word RunStarts(Word free) { return free & ~(free << 1); }
  [[nodiscard]] std::size_t IndexOfTile(Node node) const {
    return static_cast<unsigned>(node.y) / kWordBits * layout_.words + static_cast<unsigned>(node.x) / kWordBits;
  }
  [[nodiscard]] Part PartAt(const Bits& blocked, Node node) const {
    const Tile& tile = tiles_[IndexOfTile(node)];
    const Word starts = RunStarts(~blocked[layout_.Index(node) / kWordBits]);
    return tile.partOfRun[tile.runsBefore[static_cast<unsigned>(node.y) % kWordBits] +
                          CountBits(starts & MaskUpTo(node.x)) - 1];
  }
  void UpdateJoins(const Bits& blocked, int column, int row);
  void JoinParts();

  GridLayout layout_;
  std::vector<Tile> tiles_;
  std::vector<std::uint32_t> regions_;  // Of each edge part.
  std::vector<Node> tilesToJoin_;
  Joins joins_;
  bool haveJoinsChanged_ = false;
};

}  // namespace butai::nav::detail
