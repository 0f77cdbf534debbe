// Most bodies, in most ticks, take a short step on a level floor or through the air, with nothing else near. That needs
// no character controller.
#pragma once

#include <algorithm>
#include <cmath>

#include "character_controller.hpp"

namespace butai::detail {

// A round body's move in one tick.
struct OpenMove {
  Vec3 middle;  // Of its centre's path.
  Vec3 motion;
  float radius;
  float halfHeight;
  bool isWalking;

  // What lies outside this margin can't touch it.
  static constexpr float kMargin = 1.5f * kContactExitDistance;
};

enum class Clearance { Blocked, Clear, OnFloor };

// Whether a mesh leaves the move free, and is the level floor at its end.
Clearance CheckMesh(const StaticCollider& collider, TriangleCache& cache, const OpenMove& move,
                    const collision::Aabb& box);

inline bool IsLevelFloor(const StaticCollider& box, const OpenMove& move) {
  const Vec3 end = move.middle + move.motion / 2.0f;
  return move.isWalking && box.isUprightBox && box.shape.rotation.y == 0 && end.x > box.bounds.low.x &&
         end.x < box.bounds.high.x && end.z > box.bounds.low.z && end.z < box.bounds.high.z &&
         std::abs(end.y - move.halfHeight - box.bounds.high.y) <= collision::kTouchDistance;
}

// If the whole of `motion` is free, updates the body as the controller would, and returns true.
inline bool TryMoveInOpenGround(const ObstacleSources& sources, const BodyProxy& proxy, Slot slot, Vec3 motion,
                                Body& body) {
  BodyState& state = body.internal;
  const bool isWalking = proxy.isGrounded && body.gravity > 0;
  if (!proxy.isRound || proxy.trigger || proxy.listens || proxy.isOnBody || body.IsCrushed() || state.isCarriedLate ||
      state.groundVelocity != Vec3(0))
    return false;
  if (isWalking &&
      (motion.y != 0 || body.velocity.y > 0 || LengthSquared(motion) > kMinWalkingSubstep * kMinWalkingSubstep))
    return false;
  const OpenMove move{proxy.position + motion / 2.0f, motion, proxy.radius, proxy.halfHeight, isWalking};
  const Vec3 half = Vec3(proxy.radius, proxy.halfHeight, proxy.radius) +
                    Vec3(std::abs(motion.x), std::abs(motion.y), std::abs(motion.z)) / 2.0f + OpenMove::kMargin;
  const collision::Aabb box{move.middle - half, move.middle + half};
  const ColliderFilter filter{slot, proxy.layer, proxy.meets, proxy.isKinematic};
  ObjectKey floor;
  bool isFree = true;
  ForEachNearby(sources.broadPhase, sources.nearbyCache, box, motion, [&](const StaticCollider& collider) {
    if (!isFree || !filter.Accepts(collider)) return;
    const Clearance clearance = !collider.isPlain              ? Clearance::Blocked
                                : collider.mesh != nullptr     ? CheckMesh(collider, *sources.triangleCache, move, box)
                                : IsLevelFloor(collider, move) ? Clearance::OnFloor
                                                               : Clearance::Blocked;
    isFree = clearance != Clearance::Blocked;
    if (clearance == Clearance::OnFloor && (floor.id == 0 || collider.object.id < floor.id)) floor = collider.object;
  });
  if (!isFree || isWalking != (floor.id != 0)) return false;
  if (isWalking) body.velocity.y = 0;
  state.ground = floor;
  state.wallNormal = {};
  state.isOnBody = state.isSliding = state.wasJolted = false;
  return true;
}

}  // namespace butai::detail
