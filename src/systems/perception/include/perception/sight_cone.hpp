#pragma once

#include "butai/stage/perception.hpp"

namespace butai::detail {

// Where a Perception could see now, if there were no walls.
class SightCone {
 public:
  explicit SightCone(const Perception& perception)
      : perception_(perception), options_(perception.options), eye_(perception.Position() + kUp * options_.eyeHeight) {}

  [[nodiscard]] bool Contains(Vec3 point) const {
    const Vec3 offset = point - eye_;
    if (offset.y > options_.sightAbove || -offset.y > options_.sightBelow) return false;
    const float squared = LengthSquared(offset);
    if (squared <= options_.closeRange * options_.closeRange) return true;
    if (!(squared <= options_.sightRange * options_.sightRange)) return false;
    if (options_.fieldOfView >= 2 * kPi) return true;
    if (!axis_) axis_ = {Normalize(Flatten(perception_.Forward())), Cos(options_.fieldOfView / 2)};
    return Dot(axis_->forward, Flatten(offset)) >= axis_->cosine * Length(Flatten(offset));
  }

 private:
  struct Axis {
    Vec3 forward;
    float cosine;
  };

  const Perception& perception_;
  const PerceptionOptions& options_;
  Vec3 eye_;
  mutable std::optional<Axis> axis_;  // Most points are out of range, and don't need it.
};

}  // namespace butai::detail
