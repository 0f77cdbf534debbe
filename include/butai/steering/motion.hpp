// What steering works on, and how forces become movement.
#pragma once

#include "butai/math/rotation.hpp"
#include "butai/math/vector.hpp"

namespace butai::steering {

/// Something that steers, or that others steer by.
struct Mover {
  Vec3 position{};
  Vec3 velocity{};
  float maxSpeed = 10;
  float maxForce = 30;
  float mass = 1;
  float radius = 0.5f;  ///< Kept clear of walls and obstacles.
};

/// How several forces share a limit.
enum class Combine {
  ByWeight,    ///< Add them all, then shorten the sum.
  ByPriority,  ///< Each takes its length from the limit, so later ones get only what is left.
};

/// One tick's forces, added up within a limit.
class ForceSum {
 public:
  explicit ForceSum(float limit, Combine combine = Combine::ByWeight) : limit_(limit), combine_(combine) {}

  ForceSum& Add(Vec3 force, float weight = 1);
  [[nodiscard]] Vec3 Total() const { return ClampLength(sum_, limit_); }

 private:
  Vec3 sum_{};
  float spent_ = 0;
  float limit_;
  Combine combine_;
};

/// The mover after `force` has acted for `dt` seconds, within its top force and top speed.
[[nodiscard]] Mover Advance(Mover mover, Vec3 force, float dt);

/// The yaw after turning toward `direction` for `dt` seconds, the short way round. The angle left shrinks
/// smoothly by `sharpness` per second, at any tick rate. A direction with no horizontal part changes nothing.
[[nodiscard]] float TurnToward(float heading, Vec3 direction, float dt, float sharpness = 12);

}  // namespace butai::steering
