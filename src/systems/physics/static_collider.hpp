// The colliders that a character controller moves a body against, and their motion since it last did.
#pragma once

#include <memory>
#include <optional>

#include "butai/collision.hpp"
#include "physics/physics_system.hpp"
#include "physics/placed_mesh.hpp"

namespace butai::detail {

// A collider that moves farther than this in one tick was put there. It pushes nobody on the way.
inline constexpr float kMaxPushDistance = 30;

// What a static collider is made from. Comparing two tells cheaply whether it has changed.
struct ColliderSource {
  ColliderPose pose;
  Transform previousPlace;
  Collider collider;  // For a mesh, only its layers count.
  std::shared_ptr<const collision::TriangleMesh> mesh;
  const Archetype* archetype = nullptr;
  Slot root = kNoSlot;
  bool isBody = false;

  bool operator==(const ColliderSource&) const = default;
};

// A collider that no body can push, in world space. It may be still, moved by the game, or a kinematic body's.
struct StaticCollider {
  collision::Aabb bounds;  // Round all its motion.
  ObjectKey object;
  Slot root = kNoSlot;
  Layers layer = 0;
  Layers meets = 0;
  bool trigger = false;
  bool listens = false;
  bool isUprightBox = false;  // Its top is level.
  bool isPlain = false;       // It is solid and still, and has no hooks.
  bool isBody = false;
  bool isMoving = false;
  bool pushes = false;  // It is moving, by no more than kMaxPushDistance.
  bool hasEverMoved = false;
  const collision::TriangleMesh* mesh = nullptr;
  collision::Shape shape;  // Unless it is a mesh.
  Transform place;
  Transform previousPlace;

  [[nodiscard]] PlacedMesh Mesh() const { return {mesh, place}; }
  // Time runs from 0, at the previous place, to 1.
  [[nodiscard]] Transform PlaceAt(float time) const;
  [[nodiscard]] collision::Shape ShapeAt(float time) const;
  // How far it takes a point that is fixed to it between two times, and how it turns the point about Y.
  [[nodiscard]] Vec3 Displacement(Vec3 point, float from, float to) const;
  [[nodiscard]] Quat YawBetween(float from, float to) const;
  // No part of it within `radius` of the point moves faster than this, in metres for the whole of its motion.
  [[nodiscard]] float MaxTravelNear(Vec3 point, float radius) const;
};

// Which static colliders a body meets.
struct ColliderFilter {
  Slot slot = kNoSlot;
  Layers layer = 0;
  Layers meets = 0;
  bool skipsBodies = false;  // Two kinematic bodies meet as a pair of bodies.

  [[nodiscard]] bool Accepts(const StaticCollider& collider) const {
    return (layer & collider.meets) != 0 && (meets & collider.layer) != 0 && collider.root != slot &&
           !(skipsBodies && collider.isBody);
  }
};

// Nothing unless the object has a collider of either kind that is switched on. `previous` may be null, or another's.
std::optional<ColliderSource> ReadColliderSource(const World& world, Slot slot, const ColliderPose* previous);
// It is misuse if its numbers are not usable.
StaticCollider MakeStaticCollider(const World& world, const ColliderSource& source);

}  // namespace butai::detail
