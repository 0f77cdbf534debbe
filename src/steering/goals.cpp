// Seek, flee, arrive, pursue, evade, wander and path following.
#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/math/scalar.hpp"
#include "butai/steering/forces.hpp"

namespace butai::steering {
namespace {

Vec3 DirectionOrForward(Vec3 v) {
  const Vec3 direction = Normalize(v);
  return direction == Vec3(0) ? Vec3(0, 0, 1) : direction;
}

// The first time at which something of the given speed can be where the target is; `latest` if that is sooner.
float TimeToMeet(Vec3 offset, Vec3 targetVelocity, float speed, float latest) {
  // |offset + velocity t| = speed t, in the form of the root that stays exact when the two speeds are equal.
  const float along = Dot(offset, targetVelocity);
  const float squared = LengthSquared(offset);
  const float discriminant = along * along + squared * (speed * speed - LengthSquared(targetVelocity));
  if (squared == 0) return 0;
  if (discriminant < 0) return latest;
  const float divisor = std::sqrt(discriminant) - along;
  return divisor * latest > squared ? squared / divisor : latest;
}

}  // namespace

Vec3 Seek(const Mover& mover, Vec3 target) {
  return Normalize(target - mover.position) * mover.maxSpeed - mover.velocity;
}

Vec3 Flee(const Mover& mover, Vec3 threat, float range) {
  if (Distance(mover.position, threat) > range) return {0, 0, 0};
  Vec3 away = Normalize(mover.position - threat);
  if (away == Vec3(0)) away = DirectionOrForward(mover.velocity);
  return away * mover.maxSpeed - mover.velocity;
}

Vec3 Arrive(const Mover& mover, Vec3 target, float seconds) {
  if (!(seconds > 0)) ReportMisuse("Arrive needs more than 0 seconds to slow down in. To go at top speed, use Seek.");
  const Vec3 offset = target - mover.position;
  return Normalize(offset) * std::min(Length(offset) / seconds, mover.maxSpeed) - mover.velocity;
}

Vec3 Pursue(const Mover& mover, const Mover& quarry, float lookAhead) {
  const float seconds = TimeToMeet(quarry.position - mover.position, quarry.velocity, mover.maxSpeed, lookAhead);
  return Seek(mover, quarry.position + quarry.velocity * seconds);
}

Vec3 Evade(const Mover& mover, const Mover& hunter, float lookAhead) {
  // Counting both speeds keeps the predicted place short of the mover, who would otherwise run at the hunter.
  const float closing = mover.maxSpeed + Length(hunter.velocity);
  const float seconds = closing > 0 ? std::min(Distance(mover.position, hunter.position) / closing, lookAhead) : 0;
  return Flee(mover, hunter.position + hunter.velocity * seconds);
}

Vec3 Wander(const Mover& mover, float& angle, Random& random, float dt, const WanderOptions& options) {
  // Steps that grow with the root of dt drift as far in a second at any tick rate.
  angle = WrapAngle(angle + random.Float(-1, 1) * options.jitter * std::sqrt(3 * dt));
  const Vec3 velocity = Flatten(mover.velocity);
  const Vec3 ahead = DirectionOrForward(velocity);
  const Vec3 aim =
      ahead * (options.distance + options.radius * Cos(angle)) + Cross(kUp, ahead) * (options.radius * Sin(angle));
  return Normalize(aim) * mover.maxSpeed - velocity;
}

Vec3 FollowPath(const Mover& mover, std::span<const Vec3> points, std::size_t& next, const FollowOptions& options) {
  if (points.empty()) return -mover.velocity;
  const std::size_t count = points.size();
  next = std::min(next, count - 1);
  for (std::size_t tries = 0; tries < count && (options.loop || next + 1 < count); ++tries) {
    const Vec3 offset = points[next] - mover.position;
    // A fast mover can't turn tightly enough to touch each point, so a point that it has just passed counts too.
    const float turningDistance = options.reach + Length(mover.velocity) * mover.mass;
    const bool isPassed =
        next > 0 && Length(offset) < turningDistance && Dot(offset, points[next] - points[next - 1]) < 0;
    if (Length(offset) > options.reach && !isPassed) break;
    next = (next + 1) % count;
  }
  return options.loop || next + 1 < count ? Seek(mover, points[next]) : Arrive(mover, points[next]);
}

}  // namespace butai::steering
