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
#include "platform/large_vector.hpp"
#include "query_index.hpp"
#include "slowed_bodies.hpp"

namespace butai::detail {

// Bodies that each move less than this part of their smallest half extent can't pass through one another.
inline constexpr float kMaxDiscreteStep = 0.9f;

inline constexpr std::uint32_t kMaxPairsPerBody = 14;

// Where a body's motion ends, seen from above. One that is not round has an infinite radius.
struct EndCircle {
  Vec2 center{};
  float radius = 0;
  float unused = 0;  // Vector code stores four fields at once.
};

// Bodies that may touch others in this tick, one a lane. They are some rows of its chunk's `pairRows`: the first has
// their ranks, and each later one has for every body the rank of another, or its own for none.
struct PairBatch {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint32_t lanes = 0;  // A bit for each body that may still overlap another.
};

// Applied after all bodies are solved, so that each reads the same motions.
struct ResolvedMotion {
  std::uint32_t index = 0;
  Motion motion;
};
struct Landing {
  std::uint32_t index = 0;
  Slot groundBody = kNoSlot;
};

struct FoundContact {
  ContactPair pair;
  float distance = 0;
  std::uint32_t sequence = 0;
};

// A fast body's first hit on another. Both are ranks.
struct Impact {
  std::uint32_t self = 0;
  std::uint32_t other = 0;
  collision::Hit hit;
};

// A body whose move is not a plain one.
struct PendingMove {
  std::uint32_t index;
  Quat rotation;  // After it has turned toward where it goes.
};

// What one chunk of a parallel pass has found, and its working memory.
struct alignas(64) ChunkData {
  std::vector<FoundContact> foundContacts;
  std::vector<std::uint32_t> fast;  // Ranks.
  std::vector<Impact> impacts;
  // Bodies that lean on one that stands against a wall, and those that their motor has stopped at an edge.
  std::vector<HeldBody> pinned;
  std::vector<PairBatch> pairBatches;
  std::vector<std::uint32_t> pairRows;
  std::vector<ResolvedMotion> resolved;
  std::vector<Landing> landings;
  ObstacleScratch obstacles;
  std::vector<PendingMove> riders;  // Bodies that stand on bodies.
  std::vector<Slot> groundBodies;
  std::vector<Slot> staticBodies;
  std::vector<Slot> crushed;  // Newly.
  std::vector<Slot> strays;   // Bodies that have ended further than the closing distance from their place in the grid.
  BodyGrid::Summary summary;
  float discreteStep = 0;
  bool hasListener = false;
  bool hasFirstMovers = false;
  bool hasLateCarried = false;
  Slot invalid = kNoSlot;
};

struct PhysicsScratch {
  explicit PhysicsScratch(const std::vector<ColliderPose>& poses) : broadPhase(poses) {}

  [[nodiscard]] BodyProxy& AtRank(std::uint32_t rank) { return proxies[grid.IndexAt(rank)]; }
  [[nodiscard]] const BodyProxy& AtRank(std::uint32_t rank) const { return proxies[grid.IndexAt(rank)]; }

  BroadPhase broadPhase;
  QueryIndex queryIndex;
  SlowedBodies slowed;
  std::vector<std::vector<ObjectKey>> spareLists;  // For the results of overlaps.

  // For every Body, in the order of their slots, with spares to fill the last vector.
  // A body's place in these is its "index". They are not sorted by cell,
  // because then each pass over the components would reach them at random, and those passes are more.
  std::vector<Slot> slots;
  std::vector<std::uint32_t> indexOfSlot;  // It counts only where `slots` agrees.
  platform::LargeVector<BodyProxy> proxies;
  std::vector<BodyGrid::Item> items;
  std::vector<std::uint8_t> seeksContacts;  // Filled in only while `hasListener`.
  BodyGrid grid;
  std::vector<EndCircle> ends;  // By rank.

  // By slot, so that they outlast the coming and going of other bodies.
  platform::LargeVector<FloorCache> floorCaches;
  platform::LargeVector<NearbyCache> caches;
  std::vector<TriangleCache> triangleCaches;  // Empty while there is no mesh.

  std::vector<ChunkData> chunks;
  float closingDistance = 0;  // The most by which two slow bodies can approach each other in this tick.
  bool hasListener = false;
  std::vector<std::uint8_t> hasImpact;
  std::vector<FoundContact> foundContacts;
  std::uint64_t structureVersion = 0;  // Of `slots`.
  bool isPrepared = false;             // For this tick.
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
inline bool MovesFirst(const BodyProxy& proxy) { return proxy.Is(BodyProxy::Kinematic) || !proxy.IsSolid(); }

inline std::size_t FillingVectors(std::size_t count) {
  return (count + simd::kMaxLanes - 1) / simd::kMaxLanes * simd::kMaxLanes;
}

// A pass prefetches what it needs this many bodies ahead.
inline constexpr std::size_t kPrefetchAhead = 12;

// A body that moves less than this in a tick is found by any listener that it touches.
inline float SlowTravel(const PhysicsScratch& scratch, const BodyProxy& proxy) {
  return std::min(kMaxDiscreteStep * proxy.minHalfExtent, scratch.closingDistance);
}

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
