#pragma once

#include <cstdint>
#include <vector>

#include "nav/layer.hpp"
#include "nav/open_list.hpp"

namespace butai::nav::detail {

/// A* from node to node, for ground of any cost.
class CellSearch {
 public:
  /// A route must exist. With `prune`, uniform ground is crossed in one order of steps only.
  void Begin(const Layer& layer, Node start, Node goal, int lowestCost, bool prune);
  /// Expands nodes, taking them from `budget`. True when the cheapest route is known.
  bool Run(const Layer& layer, std::int64_t& budget);
  /// Lists the route to the goal, or to the nearest node so far, from its end backward, and returns its cost.
  std::uint64_t Trace(const Layer& layer, std::vector<Node>& nodes) const;

 private:
  struct Place {
    std::uint16_t x;
    std::uint16_t y;
  };

  std::vector<std::uint64_t> states_;
  OpenList<Place> open_;
  std::uint64_t epoch_ = 0;
  Node start_;
  Node goal_;
  Node nearest_;
  std::uint64_t nearestRest_ = 0;
  std::uint64_t best_ = 0;
  std::uint64_t lowestCost_ = 1;
  bool prune_ = false;
};

}  // namespace butai::nav::detail
