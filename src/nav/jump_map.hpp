// Jump point search (Harabor and Grastien, 2011 and 2014): scans over bit rows, with no stop on a diagonal.
#pragma once

#include <array>
#include <vector>

#include "nav/jump_table.hpp"
#include "nav/shape.hpp"

namespace butai::nav::detail {

/// Finds the jumps of a map whose free nodes all cost the same.
class JumpMap {
 public:
  explicit JumpMap(const Shape& shape);

  /// Takes a tile of changed walls. FinishMending must follow before the next query.
  void MendTile(const Bits& blocked, int column, int row);
  void FinishMending();

  [[nodiscard]] std::uint32_t CornerCount() const { return corners_.Count(); }

  /// The jumps in all directions. `moves` is the layer's, and the result may lie in `scratch`.
  Fan FromStart(const std::uint8_t* moves, Node start, std::vector<Jump>& scratch) const;
  /// The jumps that can follow an arrival at `corner`.
  Fan After(const std::uint8_t* moves, std::uint32_t arrival, Node corner, std::vector<Jump>& scratch) const {
    Fan fan{};
    return table_.Find(arrival, fan) ? fan : ScanAfter(moves, arrival, corner, scratch);
  }
  /// True if diagonal steps and then straight ones lead from one node to the other.
  [[nodiscard]] bool IsDirect(const std::uint8_t* moves, Node from, Node to) const;

 private:
  class Scanner;

  Fan ScanAfter(const std::uint8_t* moves, std::uint32_t arrival, Node corner, std::vector<Jump>& scratch) const;
  [[nodiscard]] unsigned ColumnIndex(Node node) const { return static_cast<unsigned>(node.x * columnBits_ + node.y); }

  Shape shape_;
  int columnBits_;
  bool isStale_ = true;
  // The blocked nodes, row by row and column by column.
  Bits rows_;
  Bits columns_;
  // For each straight direction, where a scan stops: at a wall, or just past the end of a wall beside it.
  std::array<Bits, 4> stops_;
  RankedBits corners_;
  JumpTable table_;
};

}  // namespace butai::nav::detail
