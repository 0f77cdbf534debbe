// The packed arrays that the physics passes share. They are filled afresh in every tick.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "butai/collision.hpp"
#include "butai/stage/agent.hpp"
#include "stage/physics/mover_grid.hpp"
#include "stage/world.hpp"

namespace butai::detail {

// A contact begins within the first distance and ends beyond the second, so that it doesn't flicker.
inline constexpr float kContactBegins = 0.005f;
inline constexpr float kContactEnds = 0.02f;
// Bodies that each move less than this part of their thickness can't pass through one another.
inline constexpr float kSlowStep = 0.9f;

inline constexpr std::uint32_t kMostPartners = 14;

enum class Gait : std::uint8_t {
  NoAgent,
  Standing,  // An agent with nowhere to go.
  Resting,   // At its goal, or packed against those who are.
  Walking,
};

// What neighbours read of a moving body: one cache line.
struct alignas(64) Mover {
  Vec3 position{};
  float radius = 0;  // Seen from above.
  Vec2 velocity{};   // Along the ground, before avoidance.
  Vec2 heading{};    // Where its route leads; zero if it has none.
  float remaining = 0;
  std::uint32_t goalKey = 0;
  float halfHeight = 0;
  float inverseMass = 0;
  Layers layer = 0;  // None if it has no collider.
  Layers meets = 0;
  std::uint32_t id = 0;
  Gait gait = Gait::NoAgent;
  bool isRound = false;  // A sphere or an upright capsule.
  bool trigger = false;
  bool isGrounded : 1 = false;
  bool listens : 1 = false;
  bool insists : 1 = false;

  [[nodiscard]] bool Meets(const Mover& other) const {
    return (layer & other.meets) != 0 && (meets & other.layer) != 0;
  }
  [[nodiscard]] bool Blocks(const Mover& other) const { return Meets(other) && !trigger && !other.trigger; }
};

// The rest, which mostly its own passes read.
struct Drive {
  float wantedSpeed = 0;
  float maxSpeed = 0;
  float speedChange = 0;  // The most in one tick.
  Vec2 wallNormal{};
  AgentProgress progress;
  float rise = 0;       // Its upward speed.
  float climb = 0;      // How far that takes it in this tick.
  float thickness = 0;  // Half its least extent.
  float bound = 0;      // The radius of a sphere round it.
  float restitution = 0;
  Slot slot = kNoSlot;
  Slot standsOn = kNoSlot;  // Another body.
};

struct Motion {
  Vec3 target{};
  Vec3 velocity{};
};

// A body that may touch others in this tick. They are a run of its chunk's `partners`.
struct Crowded {
  std::uint32_t rank = 0;
  std::uint32_t firstPartner = 0;
  std::uint32_t lastPartner = 0;
  Motion parted;  // Held back until all have been worked out from the same motions.
  bool overlaps = false;
};

// The settled colliders in a box round a body, kept until the body leaves the box.
struct NearbyCache {
  static constexpr std::uint32_t kMost = 8;
  collision::Aabb box;
  std::uint32_t generation = 0;
  std::uint32_t count = 0;  // Above kMost if they didn't fit.
  std::array<std::uint32_t, kMost> indices{};
};

struct Touch {
  ContactPair pair;
  float distance = 0;
  std::uint32_t sequence = 0;
};

// A fast body's first meeting with another.
struct Impact {
  std::uint32_t mover = 0;
  std::uint32_t other = 0;
  collision::Hit hit;
};

struct PlacedCollider;

// What one chunk of a parallel pass has found, and its working memory.
struct alignas(64) ChunkNotes {
  std::vector<Touch> touches;
  std::vector<std::uint32_t> fast;
  std::vector<Impact> impacts;
  std::vector<Crowded> crowded;
  std::vector<std::uint32_t> partners;
  std::vector<const PlacedCollider*> nearby;
  float slowStep = 0;
  bool hasListener = false;
  Slot faulty = kNoSlot;
};

struct PhysicsScratch {
  // In the order of the roster of bodies.
  std::vector<MoverGrid::Item> items;
  std::vector<NearbyCache> caches;
  MoverGrid grid;
  // In the grid's order.
  std::vector<Mover> movers;
  std::vector<Drive> drives;
  std::vector<Motion> motions;

  std::vector<ChunkNotes> notes;
  float closing = 0;  // The most by which two slow bodies can near each other in this tick.
  bool hasListener = false;
  std::vector<std::uint8_t> hasCrashed;
  std::vector<Touch> touches;
  std::vector<OpenContact> earlierContacts;
};

// Passes in the order of the roster jump about the sorted arrays, and ask for what they need this far ahead.
inline constexpr std::size_t kPrefetchAhead = 12;

inline void Prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

// Notes a touch with the older object first. `normal` points toward `a`.
inline void NoteTouch(std::vector<Touch>& touches, ObjectKey a, ObjectKey b, const collision::Proximity& how,
                      bool trigger) {
  touches.push_back({a.id < b.id ? ContactPair{a, b, how.point, how.normal, trigger}
                                 : ContactPair{b, a, how.point, -how.normal, trigger},
                     how.distance});
}

// A body's collider, were the body at `position`.
inline collision::Shape ShapeAt(const World& world, Slot slot, Vec3 position) {
  const Transform& place = world.Pool<Transform>()[slot];
  return PlaceCollider(world.Pool<Collider>()[slot], {position, place.rotation, place.scale});
}

}  // namespace butai::detail
