// How another system chooses the velocity of bodies, from the neighbours that physics finds for collision anyway.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/stage/collider.hpp"

namespace butai::detail {

// What neighbours read of a moving body: one cache line. Proxies are sorted by cell, and a body's index is its "rank".
struct alignas(64) BodyProxy {
  Vec3 position{};
  float radius = 0;  // Seen from above.
  Vec2 velocity{};   // Along the ground, before the motor changes it.
  float halfHeight = 0;
  float inverseMass = 0;
  Layers layer = 0;  // None if it has no collider.
  Layers meets = 0;
  std::uint32_t id = 0;
  bool isRound = false;  // A sphere or an upright capsule.
  bool trigger = false;
  bool isGrounded : 1 = false;
  bool listens : 1 = false;
  bool isKinematic : 1 = false;
  bool isOnBody : 1 = false;
  bool isCarried : 1 = false;  // By ground that moves sideways.

  // A motor sets these.
  bool givesNoImpulse : 1 = false;  // To other bodies with a motor. It still pushes them aside.
  bool hasMotor = false;
  Vec2 heading{};  // The unit direction in which the body wants to go, or zero. It helps to turn the body.
  float maxSpeed = 0;
  float lookAhead = 0;  // The gap within which it wants to be given neighbours.

  [[nodiscard]] bool CollidesWith(const BodyProxy& other) const {
    return (layer & other.meets) != 0 && (meets & other.layer) != 0;
  }
  [[nodiscard]] bool Blocks(const BodyProxy& other) const { return CollidesWith(other) && !trigger && !other.trigger; }
};

static_assert(sizeof(BodyProxy) == 64);

// A body nearby that can block this one, at about its height. Left uninitialised, since a list is made for each body.
struct Neighbour {
  std::uint32_t rank;
  Vec2 offset;  // Toward it, along the ground.
  float distance;
  float radius;  // Of the circle that stands for it.
};
inline constexpr std::uint32_t kMaxNeighbours = 24;
// A body looks at least this part of its radius beyond its surface for neighbours.
inline constexpr float kMinLookAhead = 0.6f;

// Where a body is going in this tick, before it meets the static colliders.
struct Motion {
  Vec3 target{};
  Vec3 velocity{};
};

struct RankedBody {
  Slot slot;
  std::uint32_t rank;
};

// In the next tick, the body counts as standing against a wall with this normal.
struct HeldBody {
  Slot slot = kNoSlot;
  Vec2 wallNormal{};
};

// All but Resize are called from any thread.
class Motor {
 public:
  virtual ~Motor() = default;

  // Comes first, with the number of moving bodies.
  virtual void Resize(std::size_t count) = 0;
  // Gets every moving body once, in batches. It fills in the proxy of each body that it drives.
  virtual void Load(std::span<const RankedBody> bodies, std::span<BodyProxy> proxies) = 0;
  // For a body that it drives, after every Load. `wallNormal` is of the wall that the body last slid along, or zero.
  virtual Vec2 ChooseVelocity(std::span<const BodyProxy> proxies, std::uint32_t rank,
                              std::span<const Neighbour> neighbours, Vec2 wallNormal) = 0;
  // After bodies have pushed each other, it may hold back those that it drives. It gets a range of ranks from `first`.
  // For each that it holds, it gives the normal of the edge that stopped it, which then counts as a wall.
  virtual void Confine(std::uint32_t first, std::span<const BodyProxy> proxies, std::span<Motion> motions,
                       std::vector<HeldBody>& held) = 0;
};

}  // namespace butai::detail
