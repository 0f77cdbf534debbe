// One body against the static colliders: walls, floors, slopes and steps. It runs last, so that no crowd can push a
// body into one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "broad_phase.hpp"
#include "butai/stage/body.hpp"
#include "scratch.hpp"

namespace butai::detail {

// Slower hits don't bounce, or nothing would come to rest.
inline constexpr float kRestitutionThreshold = 0.5f;

inline float EffectiveRestitution(float restitution, float speed) {
  return speed > kRestitutionThreshold ? restitution : 0;
}

inline bool CollidesWith(const BodyProxy& proxy, Slot slot, const StaticCollider& collider) {
  return (proxy.layer & collider.meets) != 0 && (proxy.meets & collider.layer) != 0 && collider.root != slot;
}

bool IsBlockedByStatic(const BroadPhase& broadPhase, const BodyProxy& proxy, Slot slot, const collision::Shape& shape,
                       Vec3 motion);

class CharacterController {
 public:
  CharacterController(const BodyProxy& proxy, const BodyDetails& details, const Collider& collider,
                      const Transform& place, Body& body, ChunkData& chunk);

  // Moves as far as the colliders let it, and updates the body's velocity, ground and wall.
  Vec3 Move(const BroadPhase& broadPhase, NearbyCache& cache, Vec3 motion, float dt);

 private:
  struct SweepHit {
    const StaticCollider* collider = nullptr;
    collision::Hit hit;
  };

  void FindNearby(const BroadPhase& broadPhase, NearbyCache& cache, Vec3 motion);
  [[nodiscard]] collision::Proximity Measure(const StaticCollider& collider) const;
  [[nodiscard]] std::optional<SweepHit> SweepNearby(Vec3 motion) const;
  [[nodiscard]] bool IsWalkable(float normalY) const;
  [[nodiscard]] bool IsSupport(const StaticCollider& collider, Vec3 normal, Vec3 point) const;
  [[nodiscard]] float Feet() const { return shape_.center.y - proxy_.halfHeight; }

  bool TryMoveOnFlatFloor(Vec3 motion, float length);
  void Advance(Vec3 motion);
  void MoveShape(Vec3 motion);
  void Depenetrate(float budget);
  bool WalkStairs(const StaticCollider& collider);
  void StickToFloor(float depth);
  // Each of these changes the velocity, and returns the restitution that it used.
  float Land(const StaticCollider& collider, Vec3 normal);
  float HitWall(Vec3 normal);
  [[nodiscard]] Vec3 WallNormal(Vec3 normal) const;
  void ReportContact(const StaticCollider& collider, const collision::Proximity& proximity);

  const BodyProxy& proxy_;
  const BodyDetails& details_;
  collision::Shape shape_;
  Body& body_;
  ChunkData& chunk_;
  std::vector<const StaticCollider*>& nearby_;
  ObjectKey previousGround_;
  bool isWalking_;  // It began the tick on the ground, and is held there by gravity.
  float stepHeight_;
};

}  // namespace butai::detail
