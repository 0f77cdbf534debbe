#pragma once

#include <cstdint>
#include <vector>

#include "layer.hpp"
#include "open_list.hpp"

namespace butai::nav::detail {

/// A* from corner to corner, for uniform ground. It is used as CellSearch is, and counts costs as if the ground's
/// were 1.
class JumpSearch {
 public:
  void Begin(const Layer& layer, Node start, Node goal);
  bool Run(const Layer& layer, std::int64_t& budget);
  std::uint64_t Trace(std::vector<Node>& nodes) const;

 private:
  struct Corner {
    // The cost so far plus the search's base. Bases count down, so what an earlier search left is always dearer.
    std::uint64_t cost;
    std::uint32_t parent;
    PackedNode node;
  };
  struct Arrival {
    std::uint32_t arrival;
    std::uint32_t costCheck;
  };

  void Expand(const Layer& layer, std::uint32_t corner, const Fan& fan);

  // The start comes after the map's corners.
  std::vector<Corner> corners_;
  std::vector<Jump> scanned_;
  OpenList<Arrival> open_;
  std::uint64_t base_ = 0;
  std::uint64_t best_ = 0;
  std::uint64_t nearestRest_ = 0;
  std::uint32_t start_ = 0;
  std::uint32_t last_ = 0;
  Node goal_;
  bool hasStarted_ = false;
};

}  // namespace butai::nav::detail
