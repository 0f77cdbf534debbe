#pragma once

#include <butai/math.hpp>
#include <vector>

namespace bench {

struct DetourResult {
  double meanMilliseconds = 0;
  /// Metres toward the goal, to show that its agents really walked.
  float meanProgress = 0;
};

/// Runs DetourCrowd on one open square, with its default obstacle avoidance.
DetourResult RunDetourCrowd(float side, const std::vector<butai::Vec3>& starts, butai::Vec3 goal, int warmUp,
                            int ticks);

}  // namespace bench
