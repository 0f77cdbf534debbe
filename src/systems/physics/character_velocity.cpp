// What a contact does to a body's velocity.
#include <algorithm>
#include <cmath>
#include <utility>

#include "character_controller.hpp"

namespace butai::detail {

// To a walking body, a steep slope or an overhang is an upright wall.
Vec3 CharacterController::ResponseNormal(Vec3 normal) const {
  const bool isWall = isWalking_ && !IsWalkable(normal) && normal.y > -kCeilingNormalY;
  return isWall ? Normalize(Flatten(normal)) : normal;
}

// Along `normal`, and relative to the body's ground as its own velocity is.
float CharacterController::SurfaceSpeed(const ObstacleContact& contact, Vec3 normal) const {
  if (!contact.collider->pushes) return 0;
  const Vec3 velocity = contact.collider->Displacement(origin_ + contact.point, 0, 1) / dt_;
  return Dot(velocity - body_.internal.groundVelocity, normal);
}

float CharacterController::RestitutionAt(const ObstacleContact& contact) const {
  if (falls_ && IsWalkable(contact.normal)) return isWalking_ ? 0 : body_.groundRestitution;
  const StaticCollider& collider = *contact.collider;
  return std::max(body_.restitution, collider.isBody ? world_.Pool<Body>()[collider.object.slot].restitution : 0);
}

// If the contact is a bounce, reflects the velocity and what is left of the motion.
bool CharacterController::Bounce(const ObstacleContact& contact, Vec3& motion) {
  const float restitution = RestitutionAt(contact);
  if (restitution <= 0) return false;
  const Vec3 normal = ResponseNormal(contact.normal);
  const float speed = SurfaceSpeed(contact, normal) - Dot(body_.velocity, normal);
  if (EffectiveRestitution(restitution, speed) <= 0) return false;
  body_.velocity += normal * (speed * (1 + restitution));
  for (Vec3* rest : {&motion, &motion_}) *rest -= normal * (std::min(0.0f, Dot(*rest, normal)) * (1 + restitution));
  return true;
}

void CharacterController::ClipVelocity(const ContactPlanes& planes) {
  Vec3& velocity = body_.velocity;
  if (!falls_) {
    velocity = planes.Clip(velocity);
    return;
  }
  Vec3 level = Flatten(planes.ClipHorizontal(ToGround(velocity), walkableY_));
  if (velocity.y >= 0) {
    velocity = level + kUp * std::clamp(planes.Clip(kUp * velocity.y).y, 0.0f, velocity.y);
    return;
  }
  if (planes.Supports(walkableY_)) {
    velocity = level;
    return;
  }
  const Vec3 descent = planes.Clip(-kUp);
  if (const Vec3 downhill = Normalize(Flatten(descent)); downhill != Vec3(0) && descent.y < 0) {
    // A game that sets the speed along the ground in every tick undoes the slide's part of it. Without that part, the
    // slope would brake the fall again and again.
    const float fallSpeed = wasSliding_ ? std::max(0.0f, -velocity.y - body_.gravity * dt_) : 0;
    level += downhill * std::max(0.0f, fallSpeed * Dot(descent, downhill) / -descent.y - Dot(level, downhill));
    body_.internal.isSliding = true;
  }
  velocity = planes.Clip(level + kUp * velocity.y);
}

// For a body in the air, whose drift has met something that stands still.
void CharacterController::ClipGroundVelocity(const ContactPlanes& planes, Vec3 normal) {
  Vec3& velocity = body_.internal.groundVelocity;
  if (IsWalkable(normal) || normal.y <= -kCeilingNormalY) body_.velocity.y += std::exchange(velocity.y, 0);
  velocity = Flatten(planes.ClipHorizontal(ToGround(velocity), walkableY_)) + kUp * velocity.y;
}

// A kinematic body passes on its speed. A collider that the game moves by hand only shifts the body, unless it bounces.
void CharacterController::RespondToPush(const ObstacleContact& contact) {
  Vec3 unused{};
  if (Bounce(contact, unused)) return;
  const Vec3 normal = ResponseNormal(contact.normal);
  const float surfaceSpeed = SurfaceSpeed(contact, normal);
  const float ownSpeed = Dot(body_.velocity, normal);
  if (ownSpeed >= surfaceSpeed) return;
  if (falls_ && IsWalkable(normal)) {
    body_.velocity.y = 0;
    // It has come to rest on rising ground, whose speed must not look like another bounce.
    if (RestitutionAt(contact) > 0) body_.internal.groundVelocity.y += surfaceSpeed / normal.y;
  } else {
    const float speed = contact.collider->isBody ? surfaceSpeed : std::min(surfaceSpeed, 0.0f);
    body_.velocity += normal * std::max(0.0f, speed - ownSpeed);
  }
}

}  // namespace butai::detail
