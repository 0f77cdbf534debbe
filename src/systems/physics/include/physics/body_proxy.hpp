// A moving body as the passes of one tick see it. It is scratch memory, filled from the components in every tick.
#pragma once

#include <cstddef>
#include <cstdint>

#include "butai/stage/collider.hpp"

namespace butai::detail {

// Where a body is going in this tick, before it meets the static colliders.
struct Motion {
  Vec3 target{};
  Vec3 velocity{};
};

// Vector code loads the fields in groups of four, so the order matters. Neighbours read only the first cache line.
// It has no initial values, as clearing it would cost as much as filling it.
struct alignas(64) BodyProxy {
  enum Flag : std::uint32_t {
    Moves = 1 << 0,  // Without this, it has no flags, and only its slot means anything.
    Round = 1 << 1,  // A sphere or an upright capsule.
    Solid = 1 << 2,  // It has a collider on some layer, which is no trigger.
    Grounded = 1 << 3,
    Listens = 1 << 4,
    Kinematic = 1 << 5,
    OnBody = 1 << 6,
    Carried = 1 << 7,  // By ground that moves sideways.
    Bounces = 1 << 8,
    // A motor sets these, and may use all the higher bits for itself.
    Driven = 1 << 9,
    GivesNoImpulse = 1 << 10,  // To other bodies with a motor. It still pushes them aside.
    FirstMotorBit = 1 << 11,
  };

  Vec3 position;
  float radius;  // Seen from above.

  float halfHeight;
  Layers layer;  // None if it has no collider.
  Layers meets;
  std::uint32_t flags;

  Vec2 velocity;  // Along the ground, before the motor changes it.
  Vec2 heading;   // The unit direction in which a motor wants to go, or zero. It helps to turn the body.

  // The first three are the motor's own.
  float remaining;
  std::uint32_t goalKey;
  float urgency;
  std::uint32_t id;

  // Until the body is integrated, only the Y of these two is set: to its vertical step and speed.
  Vec3 target;
  float inverseMass;

  Vec3 nextVelocity;
  Slot groundBody;  // The body that it stands on, or lands on in this tick.

  // A motor sets these. The last two are its own.
  float maxSpeed;
  float lookAhead;  // The gap within which it wants to be given neighbours.
  float desiredSpeed;
  float maxSpeedChange;

  Vec2 wallNormal;  // Of the wall that it last slid along, or zero.
  float minHalfExtent;
  Slot slot;

  // Whether it has any of the flags.
  [[nodiscard]] bool Is(std::uint32_t flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool IsSolid() const { return Is(Solid); }
  [[nodiscard]] bool CollidesWith(const BodyProxy& other) const {
    return (layer & other.meets) != 0 && (meets & other.layer) != 0;
  }
  [[nodiscard]] bool Blocks(const BodyProxy& other) const {
    return CollidesWith(other) && IsSolid() && other.IsSolid();
  }
};

static_assert(sizeof(BodyProxy) == 128 && offsetof(BodyProxy, target) == 64);

}  // namespace butai::detail
