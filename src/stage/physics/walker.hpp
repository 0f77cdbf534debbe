// One body against the fixed colliders: walls, floors, slopes and steps. They have the last word, so that no crowd
// can push a body into one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "butai/stage/body.hpp"
#include "stage/physics/collider_index.hpp"
#include "stage/physics/movers.hpp"

namespace butai::detail {

// Slow bumps don't bounce, or nothing would come to rest.
inline float BounceOf(float restitution, float speed) { return speed > 0.5f ? restitution : 0; }

inline bool MeetsFixed(const Mover& mover, Slot slot, const PlacedCollider& fixed) {
  return (mover.layer & fixed.meets) != 0 && (mover.meets & fixed.layer) != 0 && fixed.root != slot;
}

bool IsWallInWay(const ColliderIndex& index, const Mover& mover, Slot slot, const collision::Shape& shape, Vec3 motion);

class Walker {
 public:
  Walker(const Mover& mover, const Drive& drive, const Collider& collider, const Transform& place, Body& body,
         ChunkNotes& notes);

  // Moves as far as the colliders let it, and updates the body's velocity, ground and wall.
  Vec3 Move(const ColliderIndex& index, NearbyCache& cache, Vec3 motion, float dt);

 private:
  struct Meeting {
    const PlacedCollider* fixed = nullptr;
    collision::Hit hit;
  };

  void FindNearby(const ColliderIndex& index, NearbyCache& cache, Vec3 motion);
  [[nodiscard]] collision::Proximity Measure(const PlacedCollider& fixed) const;
  [[nodiscard]] std::optional<Meeting> FirstInWay(Vec3 motion) const;
  [[nodiscard]] bool IsWalkable(float normalY) const;
  [[nodiscard]] bool IsFooting(const PlacedCollider& fixed, Vec3 normal, Vec3 point) const;
  [[nodiscard]] float Feet() const { return shape_.center.y - mover_.halfHeight; }

  bool StrollAlong(Vec3 motion, float length);
  void Advance(Vec3 motion);
  void SweepAlong(Vec3 motion);
  void PushOut(float budget);
  bool StepOnto(const PlacedCollider& fixed);
  void StepDown(float depth);
  // Each of these turns the velocity, and returns the bounce.
  float Land(const PlacedCollider& fixed, Vec3 normal);
  float MeetWall(Vec3 normal);
  [[nodiscard]] Vec3 WallNormal(Vec3 normal) const;
  void Note(const PlacedCollider& fixed, const collision::Proximity& how);

  const Mover& mover_;
  const Drive& drive_;
  collision::Shape shape_;
  Body& body_;
  ChunkNotes& notes_;
  std::vector<const PlacedCollider*>& nearby_;
  ObjectKey earlierGround_;
  bool isWalking_;  // It began the tick on the ground, and is held there by gravity.
  float stepHeight_;
};

}  // namespace butai::detail
