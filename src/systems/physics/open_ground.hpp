// Most bodies, in most ticks, take a short step on a floor or through the air, with nothing else near. That needs
// no character controller.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "character_controller.hpp"

namespace butai::detail {

// A round body's move in one tick.
struct OpenMove {
  Vec3 end;  // Of its centre's path, before it follows the ground.
  Vec3 motion;
  float radius;
  float halfHeight;
  bool isWalking;
  float walkableY;
  float maxRise;  // How far it may follow the ground, up or down.

  // What lies outside this margin can't touch it.
  static constexpr float kMargin = 1.5f * kContactExitDistance;
};

// What a walking body would stand on at the end of its move. Heights are from its feet before the move.
struct OpenFloor {
  ObjectKey object;
  float rise = -1e30f;
  float normalY = 0;
  float highestSteep = -1e30f;

  // Of floors at one height, the one that was added to the stage first is the ground.
  void Offer(ObjectKey other, float otherRise, float otherNormalY) {
    if (std::abs(otherRise) <= collision::kTouchDistance) otherRise = 0;
    if (otherRise < rise || (otherRise == rise && other.id > object.id)) return;
    object = other;
    rise = otherRise;
    normalY = otherNormalY;
  }
};

// False if a mesh may be in the way. Otherwise it offers the floor that the mesh has at the end of the move, if any.
bool CheckMesh(const StaticCollider& collider, TriangleCache& cache, const OpenMove& move, const collision::Aabb& box,
               OpenFloor& floor);

// Finds the rectangle round a walking body in which it has the same level floor and nothing else, if there is one.
void CacheFloor(const ObstacleSources& sources, const BodyProxy& proxy, const OpenMove& move, FloorCache& cache);

inline bool IsLevelFloor(const StaticCollider& box, const OpenMove& move) {
  const Vec3 end = move.end;
  return move.isWalking && box.isUprightBox && box.shape.rotation.y == 0 && end.x > box.bounds.low.x &&
         end.x < box.bounds.high.x && end.z > box.bounds.low.z && end.z < box.bounds.high.z &&
         std::abs(end.y - move.halfHeight - box.bounds.high.y) <= collision::kTouchDistance;
}

// If the way to the proxy's target is free, updates the body as the controller would, and returns how far above the
// target it ends.
inline std::optional<float> TryMoveInOpenGround(const ObstacleSources& sources, const BodyProxy& proxy, Body& body,
                                                FloorCache& floorCache) {
  const Vec3 motion = proxy.target - proxy.position;
  BodyState& state = body.internal;
  const bool isWalking = proxy.Is(BodyProxy::Grounded) && body.gravity > 0;
  if (!proxy.Is(BodyProxy::Round) || !proxy.IsSolid() || proxy.Is(BodyProxy::Listens | BodyProxy::OnBody) ||
      body.IsCrushed() || state.isCarriedLate || state.groundVelocity != Vec3(0))
    return std::nullopt;
  if (isWalking &&
      (motion.y != 0 || body.velocity.y > 0 || LengthSquared(motion) > kMinWalkingSubstep * kMinWalkingSubstep))
    return std::nullopt;
  // The ground is tested only at the end of the move, so a move that is long for the body must stay level.
  const float length = isWalking ? Length(motion) : 0;
  const float maxRise = length <= proxy.radius / 2 ? kStickSlope * length : 0;
  OpenMove move{proxy.target, motion, proxy.radius, proxy.halfHeight, isWalking, 1, maxRise};
  const Vec3 middle = proxy.position + motion / 2.0f;
  const Vec3 half = Vec3(proxy.radius, proxy.halfHeight, proxy.radius) +
                    Vec3(std::abs(motion.x), std::abs(motion.y), std::abs(motion.z)) / 2.0f + OpenMove::kMargin;
  const collision::Aabb levelBox{middle - half, middle + half};
  const collision::Aabb box{levelBox.low - kUp * maxRise, levelBox.high + kUp * maxRise};
  const ColliderFilter filter{proxy.slot, proxy.layer, proxy.meets, proxy.Is(BodyProxy::Kinematic)};
  OpenFloor floor;
  bool isFree = true;
  bool mustStayLevel = false;
  int nearbyCount = 0;
  ForEachNearby(sources.broadPhase, sources.nearbyCache, box, motion, [&](const StaticCollider& collider) {
    if (!isFree || !filter.Accepts(collider)) return;
    ++nearbyCount;
    if (collider.isPlain && collider.mesh != nullptr) {
      move.walkableY = WalkableNormalY(body.maxSlope);
      isFree = CheckMesh(collider, *sources.triangleCache, move, box, floor);
    } else if (collider.isPlain && IsLevelFloor(collider, move)) {
      floor.Offer(collider.object, 0, 1);
    } else {
      isFree = !collision::Overlaps(collider.bounds, levelBox);
      mustStayLevel = true;
    }
  });
  if (!isFree) return std::nullopt;
  if (isWalking) {
    if (std::abs(floor.rise) > (mustStayLevel ? 0 : maxRise) || floor.normalY < move.walkableY ||
        floor.highestSteep > floor.rise + collision::kTouchDistance)
      return std::nullopt;
    body.velocity.y = 0;
    if (nearbyCount == 1) CacheFloor(sources, proxy, move, floorCache);
  }
  state.ground = floor.object;
  state.wallNormal = {};
  state.isOnBody = state.isSliding = state.wasJolted = false;
  return isWalking ? floor.rise : 0;
}

}  // namespace butai::detail
