#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "layer.hpp"
#include "open_list.hpp"

namespace butai::nav::detail {

/// A* from node to node, for ground of any cost.
class CellSearch {
 public:
  /// A route must exist. With `jump`, moves that another route matches are left out, and straight runs over plain
  /// ground are crossed in one go.
  void Begin(const Layer& layer, Node start, Node goal, int lowestCost, bool jump);
  /// Expands nodes, taking them from `budget`. True when the cheapest route is known.
  bool Run(const Layer& layer, std::int64_t& budget);
  /// Lists the route to the goal, or to the nearest node so far, from its end backward, and returns its cost.
  std::uint64_t Trace(const Layer& layer, std::vector<Node>& nodes) const;

 private:
  void Expand(const Layer& layer, Node node, std::uint64_t state);
  void Offer(Node node, unsigned index, std::uint64_t cost, int arrival);

  std::vector<std::uint64_t> states_;
  OpenList<PackedNode> open_;
  std::uint64_t epoch_ = 0;
  std::array<int, 8> offsets_{};
  Node start_;
  Node goal_;
  Node nearest_;
  std::uint64_t nearestRest_ = 0;
  std::uint64_t best_ = 0;
  std::uint64_t lowestCost_ = 1;
  bool jump_ = false;
};

}  // namespace butai::nav::detail
