#include "butai/steering/motion.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/math/scalar.hpp"

namespace butai::steering {

ForceSum& ForceSum::Add(Vec3 force, float weight) {
  force *= weight;
  if (combine_ == Combine::ByPriority) {
    force = ClampLength(force, std::max(limit_ - spent_, 0.0f));
    spent_ += Length(force);
  }
  sum_ += force;
  return *this;
}

Mover Advance(Mover mover, Vec3 force, float dt) {
  if (!(mover.mass > 0)) ReportMisuse("A mover's mass must be more than 0.");
  mover.velocity = ClampLength(mover.velocity + ClampLength(force, mover.maxForce) * (dt / mover.mass), mover.maxSpeed);
  mover.position += mover.velocity * dt;
  return mover;
}

float TurnToward(float heading, Vec3 direction, float dt, float sharpness) {
  if (!(LengthSquared(Flatten(direction)) > 1e-12f)) return heading;
  return WrapAngle(heading + WrapAngle(HeadingOf(direction) - heading) * (1 - Exp(-sharpness * dt)));
}

}  // namespace butai::steering
