// Wall and obstacle avoidance.
#include <algorithm>

#include "butai/steering/forces.hpp"

namespace butai::steering {
namespace {

// The sideways part of the force away from a surface, relative to the part along its normal.
constexpr float kSwerve = 0.5f;

// From 0 for a hit that is `lookAhead` away, to 1 for one that is happening.
float Urgency(float seconds, float lookAhead) {
  return seconds >= lookAhead ? 0 : 1 - std::max(seconds, 0.0f) / lookAhead;
}

// When a point at the origin enters a circle: 0 if it is inside, infinity if it never does.
float TimeToCircle(Vec3 velocity, Vec3 center, float radius) {
  const float outside = LengthSquared(center) - radius * radius;
  if (outside <= 0) return 0;
  const float along = Dot(center, velocity);
  const float discriminant = along * along - LengthSquared(velocity) * outside;
  if (along <= 0 || discriminant < 0) return std::numeric_limits<float>::infinity();
  return outside / (along + std::sqrt(discriminant));
}

// The horizontal direction at right angles to `axis` on the side that `toward` points to. A tie goes to the right.
Vec3 SideOf(Vec3 axis, Vec3 toward) {
  const Vec3 right = Normalize(Cross(axis, kUp));
  return Dot(right, toward) < 0 ? -right : right;
}

Vec3 AvoidWall(const Mover& mover, const Wall& wall, float lookAhead) {
  const Vec3 velocity = Flatten(mover.velocity);
  const Vec3 from = Flatten(wall.from - mover.position);
  const Vec3 to = Flatten(wall.to - mover.position);
  const Vec3 along = Normalize(to - from);
  const Vec3 face = SideOf(along, -from);

  const float gap = -Dot(from, face) - mover.radius;
  const float closing = -Dot(velocity, face);
  if (along != Vec3(0) && (gap <= 0 || closing * lookAhead > gap)) {
    const float seconds = gap <= 0 ? 0 : gap / closing;
    const float place = Dot(velocity * seconds - from, along);
    if (place >= 0 && place <= Distance(from, to)) return AvoidSurface(mover, face, seconds, lookAhead);
  }
  const Obstacle ends[] = {{wall.from, 0}, {wall.to, 0}};
  return AvoidObstacles(mover, ends, lookAhead);
}

}  // namespace

Vec3 AvoidSurface(const Mover& mover, Vec3 normal, float seconds, float lookAhead) {
  // The push along the surface turns a head-on approach into a swerve instead of a standstill.
  const Vec3 swerve = Dot(mover.velocity, normal) < 0 ? SideOf(-normal, mover.velocity) * kSwerve : Vec3(0);
  return Normalize(normal + swerve) * (mover.maxForce * Urgency(seconds, lookAhead));
}

Vec3 AvoidObstacles(const Mover& mover, std::span<const Obstacle> obstacles, float lookAhead) {
  const Vec3 velocity = Flatten(mover.velocity);
  float soonest = lookAhead;
  Vec3 center{};
  for (const Obstacle& obstacle : obstacles) {
    const Vec3 offset = Flatten(obstacle.position - mover.position);
    const float seconds = TimeToCircle(velocity, offset, obstacle.radius + mover.radius);
    if (seconds < soonest) {
      soonest = seconds;
      center = offset;
    }
  }
  if (soonest >= lookAhead) return {0, 0, 0};
  const Vec3 normal = Normalize(velocity * soonest - center);
  return AvoidSurface(mover, normal == Vec3(0) ? Vec3(1, 0, 0) : normal, soonest, lookAhead);
}

Vec3 AvoidWalls(const Mover& mover, std::span<const Wall> walls, float lookAhead) {
  Vec3 force{};
  for (const Wall& wall : walls) force += AvoidWall(mover, wall, lookAhead);
  return force;
}

}  // namespace butai::steering
