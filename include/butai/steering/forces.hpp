// Each function returns a force, finite for any finite input. Those that work along the ground say so.
#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include "butai/math/random.hpp"
#include "butai/steering/motion.hpp"

namespace butai::steering {

/// Toward `target` at top speed: the desired velocity minus the current one.
[[nodiscard]] Vec3 Seek(const Mover& mover, Vec3 target);
/// Away from `threat` at top speed; nothing beyond `range`. From the very same point, it runs straight on.
[[nodiscard]] Vec3 Flee(const Mover& mover, Vec3 threat, float range = std::numeric_limits<float>::infinity());
/// Toward `target`, wanting the speed that would cover the distance left in `seconds`.
[[nodiscard]] Vec3 Arrive(const Mover& mover, Vec3 target, float seconds = 0.9f);
/// Seeks the place where it can meet `quarry`, looking at most `lookAhead` seconds on.
[[nodiscard]] Vec3 Pursue(const Mover& mover, const Mover& quarry, float lookAhead = 2);
/// Flees the place where `hunter` will be when it could be here, looking at most `lookAhead` seconds on.
[[nodiscard]] Vec3 Evade(const Mover& mover, const Mover& hunter, float lookAhead = 1);

/// A wanderer aims at a point that drifts round a circle ahead of it.
struct WanderOptions {
  float distance = 2;  ///< To the circle's centre.
  float radius = 1;    ///< Larger gives tighter turns.
  float jitter = 3;    ///< Radians that the point typically drifts in a second.
};
/// A smooth random walk along the ground. `angle` is the wanderer's state: start it at 0 and keep it.
[[nodiscard]] Vec3 Wander(const Mover& mover, float& angle, Random& random, float dt,
                          const WanderOptions& options = {});

struct FollowOptions {
  float reach = 0.5f;  ///< A point counts as passed within this distance.
  bool loop = false;   ///< Otherwise it arrives at the last point.
};
/// Through `points` in turn. `next` is the index of the point that it heads for: start it at 0 and keep it.
[[nodiscard]] Vec3 FollowPath(const Mover& mover, std::span<const Vec3> points, std::size_t& next,
                              const FollowOptions& options = {});

/// An upright cylinder.
struct Obstacle {
  Vec3 position{};
  float radius = 0.5f;
};
/// An upright wall with two sides and no thickness.
struct Wall {
  Vec3 from{};
  Vec3 to{};
};
/// Along the ground, round the first obstacle that it would hit within `lookAhead` seconds.
[[nodiscard]] Vec3 AvoidObstacles(const Mover& mover, std::span<const Obstacle> obstacles, float lookAhead = 1);
/// Along the ground, away from each wall that it would hit within `lookAhead` seconds.
[[nodiscard]] Vec3 AvoidWalls(const Mover& mover, std::span<const Wall> walls, float lookAhead = 1);
/// Away from a surface that it would touch after `seconds`, as found by your own ray or sweep.
[[nodiscard]] Vec3 AvoidSurface(const Mover& mover, Vec3 normal, float seconds, float lookAhead = 1);

/// For `group[self]`: 1 / distance away from each other member within `range`. Even those on one point separate.
[[nodiscard]] Vec3 Separation(std::span<const Mover> group, std::size_t self, float range = 5);
/// For `group[self]`: toward the mean velocity of the other members within `range`.
[[nodiscard]] Vec3 Alignment(std::span<const Mover> group, std::size_t self, float range = 5);
/// For `group[self]`: the offset to the centre of the other members within `range`, so a pull like a spring's.
[[nodiscard]] Vec3 Cohesion(std::span<const Mover> group, std::size_t self, float range = 5);

}  // namespace butai::steering
