// The packed arrays that the physics passes share. They are filled again in every tick.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "body_grid.hpp"
#include "broad_phase.hpp"
#include "butai/collision.hpp"
#include "physics/contact_system.hpp"
#include "physics/motor.hpp"
#include "physics/shapes.hpp"

namespace butai::detail {

// Bodies that each move less than this part of their smallest half extent can't pass through one another.
inline constexpr float kMaxDiscreteStep = 0.9f;

inline constexpr std::uint32_t kMaxPairsPerBody = 14;

// The rest of a moving body, which neighbours seldom read.
struct BodyDetails {
  Vec2 wallNormal{};
  float verticalSpeed = 0;
  float verticalStep = 0;  // In this tick.
  float minHalfExtent = 0;
  float boundingRadius = 0;
  float restitution = 0;
  Slot slot = kNoSlot;
  Slot groundBody = kNoSlot;  // The body that it stands on, if any.
};

struct Motion {
  Vec3 target{};
  Vec3 velocity{};
};

// A body that may touch others in this tick. They are a range of its chunk's `pairedRanks`.
struct PairList {
  std::uint32_t rank = 0;
  std::uint32_t firstPair = 0;
  std::uint32_t lastPair = 0;
  Motion resolved;  // Applied after all bodies are solved, so that each reads the same motions.
  bool overlaps = false;
};

// The stable colliders in a box round a body, kept until the body leaves the box.
struct NearbyCache {
  static constexpr std::uint32_t kCapacity = 8;
  collision::Aabb box;
  std::uint32_t generation = 0;
  std::uint32_t count = 0;  // Above kCapacity if they didn't fit.
  std::array<std::uint32_t, kCapacity> indices{};
};

struct FoundContact {
  ContactPair pair;
  float distance = 0;
  std::uint32_t sequence = 0;
};

// A fast body's first hit on another.
struct Impact {
  std::uint32_t self = 0;
  std::uint32_t other = 0;
  collision::Hit hit;
};

// What one chunk of a parallel pass has found, and its working memory.
struct alignas(64) ChunkData {
  std::vector<FoundContact> foundContacts;
  std::vector<std::uint32_t> fast;
  std::vector<Impact> impacts;
  std::vector<PairList> pairLists;
  std::vector<std::uint32_t> pairedRanks;  // It has room for the worst case, and `pairCount` are in use.
  std::uint32_t pairCount = 0;
  std::vector<const StaticCollider*> nearby;
  float discreteStep = 0;
  bool hasListener = false;
  Slot invalid = kNoSlot;
};

struct PhysicsScratch {
  BroadPhase broadPhase;

  // In the order of their slots.
  std::vector<BodyGrid::Item> items;
  std::vector<NearbyCache> caches;
  BodyGrid grid;
  // In the grid's order.
  std::vector<BodyProxy> proxies;
  std::vector<BodyDetails> details;
  std::vector<Motion> motions;

  std::vector<ChunkData> chunks;
  float closingDistance = 0;  // The most by which two slow bodies can approach each other in this tick.
  bool hasListener = false;
  std::vector<std::uint8_t> hasImpact;
  std::vector<FoundContact> foundContacts;
  bool isPrepared = false;  // For this tick.
};

// Passes in the order of slots read the sorted arrays at random, so they prefetch this many bodies ahead.
inline constexpr std::size_t kPrefetchAhead = 12;

// Adds a contact with the older object first. `normal` points toward `a`.
inline void AddFoundContact(std::vector<FoundContact>& foundContacts, ObjectKey a, ObjectKey b,
                            const collision::Proximity& proximity, bool trigger) {
  foundContacts.push_back({a.id < b.id ? ContactPair{a, b, proximity.point, proximity.normal, trigger}
                                       : ContactPair{b, a, proximity.point, -proximity.normal, trigger},
                           proximity.distance});
}

// A body's collider if the body were at `position`.
inline collision::Shape BodyShapeAt(const World& world, Slot slot, Vec3 position) {
  const Transform& place = world.Pool<Transform>()[slot];
  return PlaceCollider(world.Pool<Collider>()[slot], {position, place.rotation, place.scale});
}

}  // namespace butai::detail
