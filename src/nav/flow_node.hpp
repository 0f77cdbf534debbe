// What a flow field keeps for each node.
#pragma once

#include <cstdint>

#include "steps.hpp"

namespace butai::nav::detail {

/// From the top: the cost to the goal, the number of cheapest routes, and the heading.
///
/// On open ground many orders of straight and diagonal steps cost the same. Of those routes, the share that begins
/// with the diagonal is exactly the slope of the straight line to the goal, and round obstacles it is close to that of
/// the shortest any-angle route. So counting routes gives headings at any angle, with no line of sight tested.
struct FlowNode {
  // Coarser than a search's steps, so that the most expensive route on the largest grid fits. The ratio is right to
  // 1e-5.
  static constexpr std::uint64_t kStraight = 169;
  static constexpr std::uint64_t kDiagonal = 239;

  /// Routes are counted as a logarithm, with this many steps to a doubling. Only differences matter, so it may wrap.
  static constexpr int kStepsPerDoubling = 128;
  static constexpr int kCountBits = 14;
  static constexpr unsigned kCountMask = (1u << kCountBits) - 1;

  /// A heading is a direction times this, plus the share of the next direction that is mixed in.
  static constexpr int kHeadingsPerDirection = 32;
  static constexpr int kHeadingBits = 8;
  static constexpr unsigned kHeadingMask = (1u << kHeadingBits) - 1;

  static constexpr int kCostShift = kCountBits + kHeadingBits;
  static constexpr std::uint64_t kUnreached = ~std::uint64_t{0};

  static std::uint64_t Pack(std::uint64_t cost, unsigned count, unsigned heading) {
    return cost << kCostShift | (count & kCountMask) << kHeadingBits | (heading & kHeadingMask);
  }
  static std::uint64_t Cost(std::uint64_t node) { return node >> kCostShift; }
  /// A bucket is one straight step wide. So no node can improve another in its own bucket, and the frontier
  /// on uniform ground keeps its order, which suits caches and branch prediction.
  static std::uint64_t BucketOf(std::uint64_t cost) { return cost / kStraight; }
  static unsigned Count(std::uint64_t node) { return static_cast<unsigned>(node >> kHeadingBits) & kCountMask; }
  static unsigned Heading(std::uint64_t node) { return static_cast<unsigned>(node) & kHeadingMask; }
  static std::uint64_t StepCost(int direction) { return IsDiagonal(direction) ? kDiagonal : kStraight; }
};

}  // namespace butai::nav::detail
