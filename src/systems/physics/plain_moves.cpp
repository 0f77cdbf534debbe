#include "plain_moves.hpp"

#include <algorithm>

#include "open_ground.hpp"
#include "simd/targets.hpp"
#include "world/component_list.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plain_moves.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

// Turns about Y by at most `step`. Half angles come from adding unit vectors, so it needs no trigonometry.
HWY_INLINE Quad TurnToward(const Quad& rotation, Vec2s direction, Floats step, Mask turns) {
  constexpr float kMinTurningSpeed = 0.2f;
  const auto [x, y, z, w] = rotation;
  const Floats length = Length(direction);
  const Vec2s half =
      Select(direction.y > 0.0f, Vec2s{length + direction.y, direction.x}, Vec2s{direction.x, length - direction.y});
  // Neither needs to be of length 1.
  const Vec2s now{w, y};
  const Vec2s wanted = Select(Dot(half, now) < 0.0f, -half, half);
  const Floats sine = Cross(now, wanted);
  const Floats tangent = step * 0.5f;
  const Mask isInReach = Abs(sine) <= tangent * Dot(now, wanted) || LengthSquared(now) < 1e-12f;
  const Vec2s turned = Select(isInReach, wanted, now + Vec2s{-now.y, now.x} * CopySign(tangent, sine));
  const Vec2s next = turned / Length(turned);
  turns = turns && length >= kMinTurningSpeed;
  return {Select(turns, 0.0f, x), Select(turns, next.y, y), Select(turns, 0.0f, z), Select(turns, next.x, w)};
}

struct BoxLanes {
  Vec3s low;
  Vec3s high;
};

// Colliders that have changed lately are in no cache.
HWY_INLINE Mask IsNearRecent(const BroadPhase& broadPhase, const BoxLanes& box, Mask needed) {
  constexpr std::size_t kMaxTestedTogether = 32;
  Mask isNear = NoLanes();
  if (broadPhase.Recent().size() <= kMaxTestedTogether) {
    for (const StaticCollider& collider : broadPhase.Recent()) {
      const auto& [low, high] = collider.bounds;
      isNear = isNear || (box.low.x <= high.x && box.high.x >= low.x && box.low.z <= high.z && box.high.z >= low.z &&
                          box.low.y <= high.y && box.high.y >= low.y);
    }
    return isNear;
  }
  LaneSet lanes;
  for (const std::size_t lane : LanesOf(needed)) {
    if (broadPhase.IsAnyRecentIn({LaneOf(box.low, lane), LaneOf(box.high, lane)})) lanes.Add(lane);
  }
  return MaskOf(lanes);
}

// Where TryMoveInOpenGround would find the cached floor and nothing else.
HWY_INLINE Mask StaysOnCachedFloor(const BroadPhase& broadPhase, const BodyProxy* first,
                                   const FloorCache* const* cachePointers, Words ground, Mask needed) {
  const Records proxies(Consecutive<const BodyProxy>{first});
  const Records caches(cachePointers);
  const Vec3s target = proxies.Read(proxies->target);
  const Vec3s motion = target - proxies.Read(proxies->position);
  const Floats halfHeight = proxies.Read(proxies->halfHeight);
  // It holds the box that is tested there.
  const Floats across = proxies.Read(proxies->radius) + (Abs(motion.x) + Abs(motion.z) + 2 * OpenMove::kMargin);
  const Vec3s half{across, halfHeight + 2 * OpenMove::kMargin, across};
  const BoxLanes box{target - half, target + half};
  const Vec2s low = caches.Read(caches->low);
  const Vec2s high = caches.Read(caches->high);
  const Mask stays = needed && motion.y == 0.0f && LengthSquared(motion) <= kMinWalkingSubstep * kMinWalkingSubstep &&
                     caches.Read(caches->version) == broadPhase.StableVersion() &&
                     caches.Read(caches->floorId) == ground &&
                     caches.Read(caches->layer) == proxies.Read(proxies->layer) &&
                     caches.Read(caches->meets) == proxies.Read(proxies->meets) &&
                     caches.Read(caches->height) == target.y && caches.Read(caches->halfHeight) == halfHeight &&
                     box.low.x > low.x && box.low.z > low.y && box.high.x < high.x && box.high.z < high.y;
  return stays && !IsNearRecent(broadPhase, box, stays);
}

// Whether such a move would change nothing of the body but its velocity.
HWY_INLINE Mask IsSteady(Body* const* pointers) {
  const Records bodies(pointers);
  const BodyState& state = bodies->internal;
  return bodies.Read(bodies->gravity) > 0.0f && IsZero(bodies.Read(state.force)) &&
         IsZero(bodies.Read(state.lastForce)) && IsZero(bodies.Read(state.wallNormal)) &&
         IsZero(bodies.Read(state.groundVelocity)) && bodies.Read(state.crusher.id) == 0U &&
         !(bodies.Read(state.isOnBody) || bodies.Read(state.isSliding) || bodies.Read(state.isCarriedLate) ||
           bodies.Read(state.wasJolted));
}

HWY_INLINE void MoveBatch(PhysicsScratch& scratch, std::size_t index, Body* const* bodyPointers,
                          Transform* const* transformPointers, const FloorCache* const* cachePointers, bool movesFirst,
                          float dt, PendingMoves& pending) {
  static_assert(offsetof(Transform, rotation) == 12 && offsetof(Quat, w) == 12 && offsetof(Body, mass) == 12);
  constexpr std::uint32_t kPlainFlags = BodyProxy::Round | BodyProxy::Solid | BodyProxy::Grounded;
  const Records proxies(Consecutive<const BodyProxy>{&scratch.proxies[index]});
  const Words flags = proxies.Read(proxies->flags);
  const Mask isOrdinary = (flags & (BodyProxy::Solid | BodyProxy::Kinematic)) == BodyProxy::Solid;
  const Mask isInGroup = movesFirst ? flags != 0U && !isOrdinary : isOrdinary;
  proxies.PrefetchAhead();
  if (!Any(isInGroup)) return;

  const Records bodies(bodyPointers);
  const Records places(transformPointers);
  const Vec3s velocity = proxies.Read(proxies->nextVelocity);
  const Floats turnSpeed = bodies.Read(bodies->turnSpeed);
  const Quat& before = places->rotation;
  const Quad rotation =
      TurnToward({places.Read(before.x), places.Read(before.y), places.Read(before.z), places.Read(before.w)},
                 ToGround(velocity) + proxies.Read(proxies->heading), turnSpeed * dt,
                 turnSpeed > 0.0f && !bodies.Read(bodies->internal.isControlSuspended));
  bodies.PrefetchAhead();
  const Vec3s target = proxies.Read(proxies->target);
  const Floats squared = LengthSquared(target - proxies.Read(proxies->position));
  // A longer move must be made known to queries, and to listeners.
  const Floats slow = Min(kMaxDiscreteStep * proxies.Read(proxies->minHalfExtent), scratch.closingDistance);
  const Mask mayBePlain = ShortcutLanes() && isInGroup && isOrdinary &&
                          (flags & (kPlainFlags | BodyProxy::Listens | BodyProxy::OnBody)) == kPlainFlags &&
                          velocity.y <= 0.0f && squared < 0.99f * slow * slow && IsSteady(bodyPointers);
  const Mask isPlain = StaysOnCachedFloor(scratch.broadPhase, &scratch.proxies[index], cachePointers,
                                          bodies.Read(bodies->internal.ground.id), mayBePlain);
  const Floats mass = bodies.Read(bodies->mass);
  const Floats scale = places.Read(places->scale);

  places.PrefetchAhead();
  Records(cachePointers).PrefetchAhead();
  alignas(Body) std::array<std::byte, sizeof(Transform)> unused;
  PerLane<void*> movedBodies;
  PerLane<void*> movedPlaces;
  std::copy_n(bodyPointers, kLanes, movedBodies.begin());
  std::copy_n(transformPointers, kLanes, movedPlaces.begin());
  for (const std::size_t lane : LanesOf(!isPlain)) movedBodies[lane] = movedPlaces[lane] = unused.data();
  StoreQuad({velocity.x, 0.0f, velocity.z, mass}, movedBodies, 0);
  StoreQuad({target.x, target.y, target.z, rotation.a}, movedPlaces, 0);
  StoreQuad({rotation.b, rotation.c, rotation.d, scale}, movedPlaces, 16);
  for (const std::size_t lane : LanesOf(isInGroup && !isPlain)) {
    pending.moves[pending.count++] = {
        static_cast<std::uint32_t>(index + lane),
        {LaneOf(rotation.d, lane), LaneOf(rotation.a, lane), LaneOf(rotation.b, lane), LaneOf(rotation.c, lane)}};
    PrefetchElement(&scratch.caches[scratch.slots[index + lane]]);
  }
}

}  // namespace

void MoveChunk(const World& world, PhysicsScratch& scratch, std::size_t chunk, bool movesFirst, bool confines,
               PendingMoves& pending) {
  const std::size_t first = chunk * platform::JobSystem::kChunkSize;
  const std::size_t count = std::min(platform::JobSystem::kChunkSize, scratch.slots.size() - first);
  const ComponentList<Body> bodies(world.Pool<Body>(), std::span(scratch.slots).subspan(first, count));
  const ComponentList<Transform> transforms(world.Pool<Transform>(), std::span(scratch.slots).subspan(first, count));
  for (std::size_t at = 0; at < count; at += kLanes) {
    PerLane<const FloorCache*> caches;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      caches[lane] = &scratch.floorCaches[scratch.slots[first + std::min(at + lane, count - 1)]];
    }
    if (confines)
      scratch.motor->Confine(std::span(scratch.proxies).subspan(first + at, kLanes), scratch.chunks[chunk].pinned);
    MoveBatch(scratch, first + at, bodies.From(at), transforms.From(at), caches.data(), movesFirst, world.StepLength(),
              pending);
  }
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {

HWY_EXPORT(MoveChunk);

void MakePlainMoves(const World& world, PhysicsScratch& scratch, std::size_t chunk, bool movesFirst, bool confines,
                    PendingMoves& pending) {
  HWY_DYNAMIC_DISPATCH(MoveChunk)(world, scratch, chunk, movesFirst, confines, pending);
}

}  // namespace butai::detail
#endif
