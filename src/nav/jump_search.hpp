#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "clearance_map.hpp"
#include "open_list.hpp"

namespace butai::nav::detail {

/// A* from corner to corner, for uniform ground. It is used as CellSearch is, and counts costs as if the ground's
/// were 1.
class JumpSearch {
 public:
  void Begin(const ClearanceMap& clearance, Node start, Node goal);
  bool Run(const ClearanceMap& clearance, std::int64_t& budget);
  std::uint64_t ReconstructPath(std::vector<Node>& nodes) const;

 private:
  struct Corner {
    // The cost so far plus the search's base. Bases count down, so an earlier search's costs are always higher.
    std::uint64_t cost;
    std::uint32_t parent;
    PackedNode node;
  };
  struct Arrival {
    std::uint32_t arrival;
    std::uint32_t costCheck;
  };

  void Expand(const ClearanceMap& clearance, std::uint32_t corner, const Successors& successors);
  bool PopFromBatch(const JumpMap& map, Arrival& next);

  // The start comes after the map's corners.
  std::vector<Corner> corners_;
  std::vector<Jump> scanned_;
  OpenList<Arrival> open_;
  std::array<Arrival, 16> batch_{};  // Taken from the open list, and not yet expanded.
  std::size_t batchNext_ = 0;
  std::size_t batchSize_ = 0;
  bool takesBatches_ = false;
  std::uint64_t base_ = 0;
  std::uint64_t best_ = 0;
  std::uint64_t nearestHeuristic_ = 0;
  std::uint32_t start_ = 0;
  std::uint32_t last_ = 0;
  Node goal_;
  bool hasStarted_ = false;
};

}  // namespace butai::nav::detail
