#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "clearance_map.hpp"
#include "open_list.hpp"

namespace butai::nav::detail {

/// A* from node to node, for ground of any cost.
class CellSearch {
 public:
  /// A route must exist. With `jump`, symmetric routes are pruned, and a straight run over uniform
  /// ground is one step.
  void Begin(const ClearanceMap& clearance, Node start, Node goal, int lowestCost, bool jump);
  /// Expands nodes, taking them from `budget`. True when the cheapest route is known.
  bool Run(const ClearanceMap& clearance, std::int64_t& budget);
  /// Lists the route to the goal, or to the nearest node so far, from its end backward, and returns its cost.
  std::uint64_t ReconstructPath(const ClearanceMap& clearance, std::vector<Node>& nodes) const;

 private:
  void Expand(const ClearanceMap& clearance, Node node, std::uint64_t state);
  void Relax(Node node, unsigned index, std::uint64_t cost, int arrival);

  std::vector<std::uint64_t> states_;
  OpenList<PackedNode> open_;
  std::uint64_t epoch_ = 0;
  std::array<int, 8> offsets_{};
  Node start_;
  Node goal_;
  Node nearest_;
  std::uint64_t nearestHeuristic_ = 0;
  std::uint64_t best_ = 0;
  std::uint64_t lowestCost_ = 1;
  bool jump_ = false;
};

}  // namespace butai::nav::detail
