#pragma once

#include <DetourCrowd.h>

#include <butai/math.hpp>
#include <vector>

namespace bench {

/// DetourCrowd on one open square, with its default obstacle avoidance.
class DetourScene {
 public:
  DetourScene(float side, const std::vector<butai::Vec3>& starts, butai::Vec3 goal);

  /// Returns the milliseconds that it took.
  double Step();
  [[nodiscard]] std::vector<butai::Vec3> Positions();

 private:
  dtNavMesh mesh_;
  dtCrowd crowd_;
};

}  // namespace bench
