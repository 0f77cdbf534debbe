// The packed arrays that the physics passes share. They are filled again in every tick.
#pragma once

#include <cstdint>
#include <vector>

#include "body_grid.hpp"
#include "broad_phase.hpp"
#include "butai/collision.hpp"
#include "obstacles.hpp"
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
  Slot groundBody = kNoSlot;  // The body that it stands on, or lands on in this tick.
};

// A body that may touch others in this tick. They are a range of its chunk's `pairedRanks`.
struct PairList {
  std::uint32_t rank = 0;
  std::uint32_t firstPair = 0;
  std::uint32_t lastPair = 0;
  Motion resolved;  // Applied after all bodies are solved, so that each reads the same motions.
  bool overlaps = false;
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
  // Bodies that lean on one that stands against a wall, and those that their motor has stopped at an edge.
  std::vector<HeldBody> pinned;
  std::vector<PairList> pairLists;
  std::vector<std::uint32_t> pairedRanks;  // It has room for the worst case, and `pairCount` are in use.
  std::uint32_t pairCount = 0;
  ObstacleScratch obstacles;
  std::vector<std::uint32_t> riders;  // Bodies that stand on bodies, by their index in the order of slots.
  std::vector<Slot> groundBodies;
  std::vector<Slot> staticBodies;
  std::vector<Slot> crushed;  // Newly.
  float discreteStep = 0;
  bool hasListener = false;
  bool hasFirstMovers = false;
  bool hasLateCarried = false;
  Slot invalid = kNoSlot;
};

struct PhysicsScratch {
  explicit PhysicsScratch(const std::vector<ColliderPose>& poses) : broadPhase(poses) {}

  BroadPhase broadPhase;

  // In the order of their slots.
  std::vector<BodyGrid::Item> items;
  std::vector<NearbyCache> caches;
  std::vector<TriangleCache> triangleCaches;  // Empty while there is no mesh.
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
  Motor* motor = nullptr;
  std::vector<Slot> staticBodies;    // See BroadPhase::UpdateForStep.
  std::uint64_t recordedUpdate = 0;  // The broad phase's update whose poses are in the state.
};

// Slower hits don't bounce, or nothing would come to rest.
inline constexpr float kRestitutionThreshold = 0.5f;

inline float EffectiveRestitution(float restitution, float speed) {
  return speed > kRestitutionThreshold ? restitution : 0;
}

// No other body is in the way of these, and they or their children may be in the way of the others.
inline bool MovesFirst(const BodyProxy& proxy) { return proxy.isKinematic || proxy.layer == 0 || proxy.trigger; }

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
