// Where colliders are in the world.
#pragma once

#include <algorithm>
#include <optional>

#include "butai/stage/body.hpp"
#include "world/world.hpp"

namespace butai::detail {

// A contact begins within the first distance and ends beyond the second, so that it doesn't flicker.
inline constexpr float kContactEnterDistance = 0.005f;
inline constexpr float kContactExitDistance = 0.02f;

inline collision::Shape PlaceCollider(const Collider& collider, const Transform& at) {
  const Vec3 size = collider.size * at.scale;
  if (collider.kind == collision::ShapeKind::Sphere) return collision::Shape::Sphere(at.position, size.x / 2);
  if (collider.kind == collision::ShapeKind::Box) return collision::Shape::Box(at.position, size, at.rotation);
  return collision::Shape::Capsule(at.position, size.x / 2, size.y, at.rotation);
}

// The radius of the circle that holds an upright collider from above, whichever way it faces.
inline float GroundRadius(const Collider& collider, float scale) {
  return (collider.kind == collision::ShapeKind::Box ? Length(ToGround(collider.size)) : collider.size.x) * scale / 2;
}

// The radius of the sphere that holds a collider, however it is turned.
inline float BoundingRadius(const Collider& collider, float scale) {
  const bool isBox = collider.kind == collision::ShapeKind::Box;
  const bool isCapsule = collider.kind == collision::ShapeKind::Capsule;
  const Vec3 size = collider.size;
  return (isBox ? Length(size) : isCapsule ? std::max(size.x, size.y) : size.x) * scale / 2;
}

// The object's collider in the world, if it has one that is enabled and the object is active.
inline std::optional<collision::Shape> WorldShapeOf(const World& world, Slot slot) {
  const Collider* collider = world.Pool<Collider>().Find(slot);
  if (collider == nullptr || !collider->enabled || !world.IsActive(slot)) return std::nullopt;
  return PlaceCollider(*collider, world.WorldTransform(slot));
}

// Whether physics moves the object.
inline bool IsDynamic(const World& world, Slot slot) {
  const Body* body = world.Pool<Body>().Find(slot);
  return body != nullptr && body->enabled && world.records[slot].parent == kNoSlot;
}

// A kinematic body is a lift, a deck or a piston. It moves before the other bodies, and to them it is a moving
// collider. A round body that falls is a character, however heavy it is, and can stand on others.
inline bool IsKinematic(const Body& body, const Collider& collider) {
  return body.mass == kInfiniteMass && collider.enabled && !collider.trigger &&
         (body.gravity == 0 || collider.kind == collision::ShapeKind::Box);
}

}  // namespace butai::detail
