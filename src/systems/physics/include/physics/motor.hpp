// How another system chooses the velocity of bodies, from the neighbours that physics finds for collision anyway.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/body_proxy.hpp"
#include "simd/width.hpp"

namespace butai::detail {

inline constexpr std::uint32_t kMaxNeighbours = 24;
// The most bodies that a search finds near one body, whether they can block it or not.
inline constexpr std::uint32_t kMaxNearBodies = 64;
// A body looks at least this part of its radius beyond its surface for neighbours.
inline constexpr float kMinLookAhead = 0.6f;

template <class T>
using PerLane = std::array<T, simd::kMaxLanes>;

// Bodies on their way into their proxies, one a lane. The fields are those of BodyProxy.
struct alignas(32) LoadBatch {
  PerLane<Slot> slots;
  PerLane<std::uint32_t> flags;  // None in a spare lane.
  PerLane<float> positionX, positionZ, radius, velocityX, velocityZ, inverseMass;
  // The motor sets these in every lane, to 0 where it doesn't drive. It may change the flags and the mass too.
  PerLane<float> headingX, headingZ, remaining, urgency, maxSpeed, lookAhead, desiredSpeed, maxSpeedChange;
  PerLane<std::uint32_t> goalKey;
};

// One neighbour of each body in a batch: a body nearby that can block it, at about its height.
struct alignas(32) NeighbourRow {
  PerLane<const BodyProxy*> bodies;  // Valid in every lane.
  PerLane<float> offsetX;            // Toward it, along the ground.
  PerLane<float> offsetZ;
  PerLane<float> distance;  // 0 in a lane that has no neighbour in this row.
  PerLane<float> radius;    // Of the circle that stands for it.
  PerLane<std::uint32_t> flags;
};

// As many bodies as vectors have lanes. Left uninitialised, since one is made for every few bodies.
struct alignas(32) BodyBatch {
  PerLane<BodyProxy*> bodies;  // A spare lane has a proxy with no flags.
  PerLane<float> velocityX;    // The motor changes these for the bodies that it drives.
  PerLane<float> velocityZ;
  std::array<NeighbourRow, kMaxNearBodies> rows;
  std::uint32_t rowCount;
};

// In the next tick, the body counts as standing against a wall with this normal.
struct HeldBody {
  Slot slot = kNoSlot;
  Vec2 wallNormal{};
};

// It is called from any thread, for each body once in each of these steps.
class Motor {
 public:
  virtual ~Motor() = default;

  // The bodies come in the order of their slots.
  virtual void Load(LoadBatch& batch) = 0;
  // Says that these bodies are in the next batches.
  virtual void Prefetch(std::span<const Slot> slots) const = 0;
  // Called only for a batch in which it drives a body.
  virtual void ChooseVelocities(BodyBatch& batch) = 0;
  // After bodies have pushed each other, it may hold back those that it drives. For each that it holds, it gives the
  // normal of the edge that stopped it, which then counts as a wall. It gets one body a lane.
  virtual void Confine(std::span<BodyProxy> proxies, std::vector<HeldBody>& held) = 0;
};

}  // namespace butai::detail
