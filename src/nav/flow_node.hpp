// What a flow field keeps for each node.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "butai/nav/detail/flow_tiles.hpp"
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
  static constexpr std::uint64_t kUnreached = FlowTiles::kUnwritten;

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

// Route counts are stored as logarithms, so two are added with a table. Its index is the difference of the logarithms.
struct LogSum {
  std::uint8_t gain;   // Added to the greater logarithm.
  std::uint8_t share;  // The second count's share of the sum, from 0 to kHeadingsPerDirection.
};

// Past this, the lesser count makes no difference.
inline constexpr int kMaxLogDifference = 9 * FlowNode::kStepsPerDoubling;

inline constexpr auto kLogSums = [] {
  static_assert(FlowNode::kStepsPerDoubling == 128);
  constexpr double kOneStep = 1.0054299011128027;  // 2^(1/128)
  constexpr double kHalfStep = 1.0027112750502025;
  std::array<LogSum, 2 * kMaxLogDifference + 1> sums{};
  double ratio = 1;
  std::uint8_t gain = FlowNode::kStepsPerDoubling;
  double leastSum = 2 / kHalfStep;
  for (int difference = 0; difference <= kMaxLogDifference; ++difference) {
    for (; 1 + ratio < leastSum; leastSum /= kOneStep) --gain;
    const int lesserShare = (static_cast<int>(2 * FlowNode::kHeadingsPerDirection * ratio / (1 + ratio)) + 1) / 2;
    sums[kMaxLogDifference - difference] = {gain, static_cast<std::uint8_t>(lesserShare)};
    sums[kMaxLogDifference + difference] = {gain,
                                            static_cast<std::uint8_t>(FlowNode::kHeadingsPerDirection - lesserShare)};
    ratio /= kOneStep;
  }
  return sums;
}();

/// A node from which the direction beside `direction`, on a side of 1 or -1, is just as cheap. The counts are those of
/// the nodes to which the two lead.
inline std::uint64_t BlendHeadings(std::uint64_t cost, int direction, unsigned count, int side, unsigned otherCount) {
  constexpr int kHalfRange = 1 << (FlowNode::kCountBits - 1);
  const int difference = static_cast<int>((otherCount - count + kHalfRange) & FlowNode::kCountMask) - kHalfRange;
  const LogSum sum = kLogSums[std::clamp(difference, -kMaxLogDifference, kMaxLogDifference) + kMaxLogDifference];
  return FlowNode::Pack(cost, count + std::max(difference, 0) + sum.gain,
                        direction * FlowNode::kHeadingsPerDirection + side * sum.share);
}

struct Heading {
  float x;  // On the square through the eight neighbours.
  float y;
  float inverseLength;
  float centeringX;  // The share of an agent's offset to take away.
  float centeringY;
  unsigned moves;  // The one or two directions that it mixes.
};

inline constexpr auto kHeadings = [] {
  constexpr int kSteps = FlowNode::kHeadingsPerDirection;
  std::array<Heading, 8 * kSteps> headings{};
  for (int i = 0; i < 8 * kSteps; ++i) {
    const int first = i / kSteps;
    const int second = i % kSteps == 0 ? first : Turn(first, 1);
    const auto mix = [&](const std::array<int, 8>& step) {
      return static_cast<float>(step[first] * kSteps + (step[second] - step[first]) * (i % kSteps)) / kSteps;
    };
    const float x = mix(kStepX);
    const float y = mix(kStepY);
    float length = 1;  // By Newton's method, as std::sqrt is not constexpr.
    for (int round = 0; round < 4; ++round) length = (length + (x * x + y * y) / length) / 2;
    // A straight run often ends beside a wall. Moving toward its centre line early avoids a sudden sidestep there.
    constexpr float kCentering = 0.15f;
    headings[i] = {x, y, 1 / length, x == 0 ? kCentering : 0, y == 0 ? kCentering : 0, 1u << first | 1u << second};
  }
  return headings;
}();

}  // namespace butai::nav::detail
