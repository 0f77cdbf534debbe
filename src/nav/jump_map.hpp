// Jump point search (Harabor and Grastien, 2011 and 2014): scans over bit rows, with no stop on a diagonal.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "grid_layout.hpp"
#include "jump_table.hpp"

namespace butai::nav::detail {

/// Finds how far a search can go with no choice to make. All but RayLength is for maps whose free nodes cost the same.
class JumpMap {
 public:
  explicit JumpMap(const GridLayout& layout);

  /// Takes a changed tile of the clearance map's bits. FinishUpdate must follow before the next query.
  void UpdateTile(const Bits& blocked, const Bits& mixed, int column, int row);
  void FinishUpdate(bool isUniform);

  /// The straight steps to the next node that is a wall, a corner that opens to one side, or beside another cost.
  [[nodiscard]] unsigned RayLength(Node from, int direction) const {
    const Word* stops = stops_[direction / 2].data();
    const unsigned index = direction % 4 == 0 ? layout_.Index(from) : ColumnIndex(from);
    return direction < 4 ? NextSet(stops, index + 1) - index : index - PreviousSet(stops, index - 1);
  }

  [[nodiscard]] std::uint32_t CornerCount() const { return cornersBeforeRow_.back(); }

  /// The jumps in all directions. `moves` is the clearance map's, and the result may lie in `scratch`.
  Successors FromStart(const std::uint8_t* moves, Node start, std::vector<Jump>& scratch) const;
  /// The jumps that can follow an arrival at `corner`.
  Successors After(const std::uint8_t* moves, std::uint32_t arrival, Node corner, std::vector<Jump>& scratch) const {
    Successors successors{};
    return table_.Find(arrival, successors) ? successors : ScanAfter(moves, arrival, corner, scratch);
  }
  [[nodiscard]] const JumpTable& Table() const { return table_; }
  /// True if diagonal steps and then straight ones lead from one node to the other.
  [[nodiscard]] bool IsDirect(const std::uint8_t* moves, Node from, Node to) const;

 private:
  class Scanner;

  /// Words of a line, both ends included.
  struct WordRange {
    int first = kMaxSide;
    int last = -1;

    void Include(int word) {
      first = std::min(first, word);
      last = std::max(last, word);
    }
  };

  template <class Visit>
  static void ForEachChangedLine(std::vector<WordRange>& changed, int lines, int wordsPerLine, const Visit& visit);
  void CopyTile(const Bits& from, int column, int row, Bits& rows, Bits& columns);
  void UpdateCorners(int y, WordRange words);
  /// Corners are numbered row by row, so the numbers depend only on what the cells hold now.
  [[nodiscard]] std::uint32_t CornerAt(Node node) const {
    const unsigned word = layout_.Index(node) / kWordBits;
    return cornersBeforeRow_[node.y] + cornersBeforeWord_[word] + CountBits(corners_[word] & MaskUpTo(node.x)) - 1;
  }
  Successors ScanAfter(const std::uint8_t* moves, std::uint32_t arrival, Node corner, std::vector<Jump>& scratch) const;
  [[nodiscard]] unsigned ColumnIndex(Node node) const { return static_cast<unsigned>(node.x * columnBits_ + node.y); }

  GridLayout layout_;
  int columnBits_;
  // The tiles that have changed since FinishUpdate, in each row of tiles and in each column.
  std::vector<WordRange> changedInRows_;
  std::vector<WordRange> changedInColumns_;
  bool isTableCurrent_ = false;
  // The blocked nodes and the mixed ones, row by row and column by column.
  Bits rows_;
  Bits columns_;
  Bits mixedRows_;
  Bits mixedColumns_;
  // For each straight direction, where a ray ends.
  std::array<Bits, 4> stops_;
  Bits corners_;
  std::vector<std::uint16_t> cornersBeforeWord_;  // Within its row.
  std::vector<std::uint16_t> cornersInRow_;
  std::vector<std::uint32_t> cornersBeforeRow_;  // And then their number.
  JumpTable table_;
};

}  // namespace butai::nav::detail
