#pragma once

#include <array>
#include <cstddef>

#include "bits.hpp"
#include "butai/nav/grid.hpp"
#include "steps.hpp"

namespace butai::nav::detail {

/// How arrays with an entry for each node are laid out. A row is a whole number of words, so a node has the same
/// index in arrays of bytes and of bits.
struct GridLayout {
  GridLayout(int columns, int rows)
      : width(columns), height(rows), words(WordsFor(columns + 2)), stride(words * kWordBits) {}

  [[nodiscard]] unsigned Index(Node node) const { return static_cast<unsigned>(node.y * stride + node.x); }
  [[nodiscard]] unsigned Index(Cell cell) const { return Index(Node{cell.x + 1, cell.y + 1}); }
  [[nodiscard]] std::size_t Size() const { return static_cast<std::size_t>(stride) * (height + 2); }
  /// Edits are marked dirty and updated in tiles of 64 by 64 nodes, `words` of them across.
  [[nodiscard]] int TileRows() const { return WordsFor(height + 2); }
  /// What each move adds to an index.
  [[nodiscard]] std::array<int, 8> Offsets() const {
    return {1, stride + 1, stride, stride - 1, -1, -stride - 1, -stride, 1 - stride};
  }

  int width;
  int height;
  int words;
  int stride;
};

}  // namespace butai::nav::detail
