#pragma once

#include "bits.hpp"

namespace butai::nav::detail {

/// Labels the connected parts of a map. It works on runs of free nodes, of which there are far fewer than nodes.
class Regions {
 public:
  /// `blocked` has a border of set bits.
  void Build(const Bits& blocked, int wordsPerRow);
  /// Equal for free nodes that a route joins.
  [[nodiscard]] std::uint32_t At(unsigned index) const { return labels_[runStarts_.Rank(index)]; }

 private:
  std::uint32_t Root(std::uint32_t run);

  RankedBits runStarts_;
  std::vector<std::uint32_t> labels_;
};

}  // namespace butai::nav::detail
