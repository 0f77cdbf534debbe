#include "slowed_bodies.hpp"

#include <algorithm>

#include "scratch.hpp"

namespace butai::detail {
namespace {

// A stopped body keeps a trace of gravity, so that it still stands on its ground and is carried by it.
constexpr float kStoppedGravityScale = 1e-20f;
constexpr float kStoppedMassScale = 1e6f;

}  // namespace

void SlowedBodies::Scale(const World& world) {
  for (const ObjectTimeEffects& entry : world.objectTimeEffects) {
    Body* body = world.Find(entry.object) != nullptr ? world.Pool<Body>().Find(entry.object.slot) : nullptr;
    const float scale = body != nullptr ? world.records[entry.object.slot].timeScale : 1;
    if (scale == 1) continue;
    bodies_.push_back({entry.object.slot, scale, *body});
    body->velocity *= scale;
    body->internal.force *= scale;
    if (!body->IsGrounded()) body->internal.groundVelocity *= scale;
    body->mass *= scale > 0 ? 1 / scale : kStoppedMassScale;
    body->gravity *= scale > 0 ? scale * scale : kStoppedGravityScale;
    body->damping = scale > 0 ? body->damping * scale : 0;
    body->turnSpeed *= scale;
  }
}

void SlowedBodies::Restore(const World& world, const PhysicsScratch& scratch) {
  for (const auto& [slot, scale, before] : bodies_) {
    Body& body = world.Pool<Body>()[slot];
    body.mass = before.mass;
    body.gravity = before.gravity;
    body.damping = before.damping;
    body.turnSpeed = before.turnSpeed;
    if (!before.IsGrounded() && !body.IsGrounded()) {
      body.internal.groundVelocity = scale > 0 ? body.internal.groundVelocity / scale : before.internal.groundVelocity;
    }
    if (scale == 0) {
      body.velocity = before.velocity;
      continue;
    }
    // What faster bodies have given it must not be multiplied when its time goes on.
    const float ownGain = (Length(before.internal.force) / before.mass + std::abs(before.gravity)) * world.StepLength();
    const float drivenSpeed = scratch.proxies[scratch.indexOfSlot[slot]].maxSpeed / scale;
    const float limit = std::max({Length(before.velocity) + ownGain * scale, drivenSpeed, Length(body.velocity)});
    body.velocity = ClampLength(body.velocity / scale, limit);
  }
  bodies_.clear();
}

}  // namespace butai::detail
