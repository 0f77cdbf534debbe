#include "gather.hpp"

#include <algorithm>
#include <limits>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "scratch.hpp"
#include "simd/targets.hpp"
#include "world/component_list.hpp"
#include "world/engine.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gather.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

// A collider that is switched off counts as none: a point on no layer.
struct ShapeLanes {
  Floats radius;          // As GroundRadius,
  Floats boundingRadius;  // and as BoundingRadius.
  Floats halfHeight;      // Not yet right for one that is not round.
  Floats minHalfExtent;
  Words layer;
  Words meets;
  Mask exists;
  Mask isTrigger;
  Mask isBox;
  Mask isRound;
};

HWY_INLINE ShapeLanes ReadShapes(Collider* const* pointers, Floats scale, Mask isUpright) {
  const Records colliders(pointers);
  const Mask exists = colliders.Read(colliders->enabled);
  const Words kind = colliders.Read(colliders->kind);
  const Vec3s size = colliders.Read(colliders->size);
  const Mask isBox = kind == static_cast<std::uint32_t>(collision::ShapeKind::Box);
  const Mask isCapsule = kind == static_cast<std::uint32_t>(collision::ShapeKind::Capsule);
  const Vec3s half = size * (scale * 0.5f);
  Floats width = size.x;
  Floats longest = Select(isCapsule, Max(size.x, size.y), size.x);
  Floats least = half.x;
  if (Any(isBox)) {
    width = Select(isBox, Length(ToGround(size)), width);
    longest = Select(isBox, Sqrt(LengthSquared(size)), longest);
    least = Select(isBox, Min(Min(half.x, half.y), half.z), least);
  }
  return {Select(exists, width * scale * 0.5f, 0.0f),
          Select(exists, longest * scale * 0.5f, 0.0f),
          Select(exists, Select(isCapsule, Max(half.x, half.y), half.x), 0.0f),
          Select(exists, least, 0.0f),
          WordIf(exists, colliders.Read(colliders->layer)),
          WordIf(exists, colliders.Read(colliders->meets)),
          exists,
          colliders.Read(colliders->trigger),
          isBox,
          exists && !isBox && (!isCapsule || isUpright)};
}

// Fills the proxies of one chunk of bodies, and sums up what later passes need to know of them all.
class ChunkGatherer {
 public:
  ChunkGatherer(const World& world, PhysicsScratch& scratch, Motor* motor, std::size_t first, std::size_t last)
      : world_(world),
        chunk_(scratch.chunks[first / platform::JobSystem::kChunkSize]),
        motor_(motor),
        slots_(std::span(scratch.slots).subspan(first, last - first)),
        proxies_(&scratch.proxies[first]),
        items_(&scratch.items[first]),
        bodies_(world.Pool<Body>(), slots_, {.enabled = false}),
        transforms_(world.Pool<Transform>(), slots_),
        colliders_(world.Pool<Collider>(), slots_, {.enabled = false}),
        low_{kHuge, kHuge},
        high_{-kHuge, -kHuge},
        largestRadius_(0.0f),
        discreteStep_(0.0f),
        allFlags_(0U),
        movesFirst_(NoLanes()) {}

  void Run() {
    for (std::size_t at = 0; at < slots_.size(); at += kLanes) GatherBatch(at);
    BodyGrid::Summary summary;
    chunk_.discreteStep = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      summary.Add({LaneOf(low_, lane), LaneOf(high_, lane), LaneOf(largestRadius_, lane), 0, 0});
      chunk_.discreteStep = std::max(chunk_.discreteStep, LaneOf(discreteStep_, lane));
    }
    // One by one, so that the rounding is the same at every width.
    for (const BodyGrid::Item& item : std::span(items_, slots_.size()))
      summary.totalRadius += std::max(item.radius, 0.0f);
    summary.count = count_;
    chunk_.summary = summary;
    chunk_.hasListener = Any(HasAny(allFlags_, BodyProxy::Listens));
    chunk_.hasFirstMovers = Any(movesFirst_);
  }

 private:
  static constexpr float kHuge = std::numeric_limits<float>::max();

  HWY_INLINE void GatherBatch(std::size_t at) {
    PerLane<const ObjectRecord*> recordPointers;
    const ObjectRecord* const allRecords = world_.records.data();
    const std::size_t last = slots_.size() - 1;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      batch_.slots[lane] = slots_[std::min(at + lane, last)];
      recordPointers[lane] = &allRecords[batch_.slots[lane]];
    }
    const Records records(recordPointers.data());
    const Records bodies(bodies_.From(at));
    const Records places(transforms_.From(at));
    bodies.PrefetchAhead(0, 2);
    const Vec3s position = places.Read(places->position);
    const Mask isUpright = places.Read(places->rotation.x) == 0.0f && places.Read(places->rotation.z) == 0.0f;
    const ShapeLanes shape = ReadShapes(colliders_.From(at), places.Read(places->scale), isUpright);
    bodies.PrefetchAhead(1, 2);
    const Floats mass = bodies.Read(bodies->mass);
    const Floats gravity = bodies.Read(bodies->gravity);
    const Vec3s force = bodies.Read(bodies->internal.force);
    const Floats magnitude = LengthSquared(position) + LengthSquared(bodies.Read(bodies->velocity)) +
                             LengthSquared(force) + shape.boundingRadius + Abs(gravity);
    const Mask isActive = bodies.Read(bodies->enabled) && records.Read(records->enabled) &&
                          !records.Read(records->destroyed) && records.Read(records->parent) == kNoSlot;
    const Mask moves = isActive && magnitude < 1e30f && mass > 0.0f && shape.boundingRadius >= 0.0f;

    places.PrefetchAhead();
    Records(colliders_.From(at)).PrefetchAhead();
    const Floats inverseMass = 1.0f / mass;
    const Vec3s velocity = bodies.Read(bodies->velocity) + force * (inverseMass * dt_);
    const Mask hasGround = bodies.Read(bodies->internal.ground.id) != 0U;
    const Mask isGrounded = hasGround && velocity.y <= 0.0f;
    const Mask isOnBody = hasGround && bodies.Read(bodies->internal.isOnBody);
    const Mask blocks = shape.exists && !shape.isTrigger;
    const Mask isSolid = blocks && shape.layer != 0U;
    const Mask isKinematic = blocks && mass == kInfiniteMass && (gravity == 0.0f || shape.isBox);  // As IsKinematic.
    Words flags = WordIf(shape.isRound, BodyProxy::Round) | WordIf(isSolid, BodyProxy::Solid) |
                  WordIf(isGrounded, BodyProxy::Grounded) | WordIf(isOnBody, BodyProxy::OnBody) |
                  WordIf(isKinematic, BodyProxy::Kinematic) |
                  WordIf(HasAny(records.Read(records->hooks), kContactHooks), BodyProxy::Listens) |
                  WordIf(!IsZero(ToGround(bodies.Read(bodies->internal.groundVelocity))), BodyProxy::Carried) |
                  WordIf(bodies.Read(bodies->restitution) != 0.0f, BodyProxy::Bounces);
    const Words id = records.Read(records->id);
    const Words groundBody = SelectWords(isOnBody, bodies.Read(bodies->internal.ground.slot), kNoSlot);
    const Vec2s wallNormal = bodies.Read(bodies->internal.wallNormal);
    const Mask isDamped = moves && bodies.Read(bodies->damping) > 0.0f;

    Store(WordIf(moves, flags | BodyProxy::Moves), batch_.flags.data());
    Store(position.x, batch_.positionX.data());
    Store(position.z, batch_.positionZ.data());
    Store(shape.radius, batch_.radius.data());
    Store(velocity.x, batch_.velocityX.data());
    Store(velocity.z, batch_.velocityZ.data());
    Store(inverseMass, batch_.inverseMass.data());
    for (const std::size_t lane : LanesOf(isDamped)) Damp(lane, bodies[lane].damping);
    records.PrefetchAhead();
    if (motor_ != nullptr) motor_->Load(batch_);
    flags = Load(batch_.flags.data());

    // Nothing can support a driven body with no solid collider, so it doesn't fall.
    const Mask isHeldUp = (isGrounded && gravity > 0.0f) || (HasAny(flags, BodyProxy::Driven) && !isSolid);
    const Floats fall = Select(isHeldUp, 0.0f, gravity) * dt_;
    // By the mean speed, so that a jump is as high at any tick rate.
    const Floats verticalStep = (velocity.y - fall * 0.5f) * dt_;
    const Vec2s levelVelocity{Load(batch_.velocityX.data()), Load(batch_.velocityZ.data())};
    const Floats maxSpeed = Load(batch_.maxSpeed.data());
    const Records proxies(Consecutive<BodyProxy>{&proxies_[at]});
    proxies.Write(proxies->position, {position.x, position.y, position.z, shape.radius});
    proxies.Write(proxies->halfHeight,
                  {shape.halfHeight, FromBits(shape.layer), FromBits(shape.meets), FromBits(flags)});
    proxies.Write(proxies->velocity,
                  {levelVelocity.x, levelVelocity.y, Load(batch_.headingX.data()), Load(batch_.headingZ.data())});
    proxies.Write(proxies->remaining, {Load(batch_.remaining.data()), FromBits(Load(batch_.goalKey.data())),
                                       Load(batch_.urgency.data()), FromBits(id)});
    proxies.PrefetchAhead(0, 2);
    proxies.Write(proxies->target, {0.0f, verticalStep, 0.0f, Load(batch_.inverseMass.data())});
    proxies.Write(proxies->nextVelocity, {0.0f, velocity.y - fall, 0.0f, FromBits(groundBody)});
    proxies.Write(proxies->maxSpeed, {maxSpeed, Load(batch_.lookAhead.data()), Load(batch_.desiredSpeed.data()),
                                      Load(batch_.maxSpeedChange.data())});
    proxies.Write(proxies->wallNormal,
                  {wallNormal.x, wallNormal.y, shape.minHalfExtent, FromBits(Load(batch_.slots.data()))});
    const Records items(Consecutive<BodyGrid::Item>{&items_[at]});
    items.Write(items->center, {position.x, position.y, position.z, Select(moves, shape.boundingRadius, -1.0f)});

    const Floats step = Max(Length(levelVelocity), maxSpeed) * dt_ + Abs(verticalStep);
    SumUp(moves, ToGround(position), shape.boundingRadius, Min(step, kMaxDiscreteStep * shape.minHalfExtent));
    proxies.PrefetchAhead(1, 2);
    allFlags_ = allFlags_ | flags;
    movesFirst_ = movesFirst_ || (moves && (isKinematic || !isSolid));
    for (const std::size_t lane : LanesOf(moves && shape.exists && !shape.isRound)) MeasureHeight(at + lane);
    for (const std::size_t lane : LanesOf(isActive && !moves)) chunk_.invalid = batch_.slots[lane];
    for (const std::size_t lane : LanesOf((!moves || isKinematic) && FirstLanes(std::min(slots_.size() - at, kLanes))))
      chunk_.staticBodies.push_back(batch_.slots[lane]);
  }

  HWY_INLINE void SumUp(Mask moves, Vec2s position, Floats radius, Floats discreteStep) {
    low_ = Select(moves, Vec2s{Min(low_.x, position.x), Min(low_.y, position.y)}, low_);
    high_ = Select(moves, Vec2s{Max(high_.x, position.x), Max(high_.y, position.y)}, high_);
    largestRadius_ = Max(largestRadius_, Select(moves, radius, 0.0f));
    discreteStep_ = Max(discreteStep_, Select(moves, discreteStep, 0.0f));
    count_ += LanesOf(moves).Count();
  }

  void Damp(std::size_t lane, float damping) {
    const float kept = Exp(-damping * dt_);
    batch_.velocityX[lane] *= kept;
    batch_.velocityZ[lane] *= kept;
  }

  void MeasureHeight(std::size_t at) {
    const Transform& place = transforms_[at];
    proxies_[at].halfHeight =
        collision::Bounds(PlaceCollider(colliders_[at], {{}, place.rotation, place.scale})).high.y;
  }

  const World& world_;
  ChunkData& chunk_;
  Motor* motor_;
  std::span<const Slot> slots_;
  BodyProxy* proxies_;
  BodyGrid::Item* items_;
  ComponentList<Body> bodies_;
  ComponentList<Transform> transforms_;
  ComponentList<Collider> colliders_;
  float dt_ = world_.StepLength();
  LoadBatch batch_{};

  Vec2s low_;
  Vec2s high_;
  Floats largestRadius_;
  Floats discreteStep_;
  Words allFlags_;
  Mask movesFirst_;
  std::uint32_t count_ = 0;
};

}  // namespace

void GatherChunk(const World& world, PhysicsScratch& scratch, Motor* motor, std::size_t first, std::size_t last) {
  ChunkGatherer(world, scratch, motor, first, last).Run();
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {
namespace {

HWY_EXPORT(GatherChunk);

void ResetChunk(ChunkData& chunk) {
  constexpr std::size_t kUsualPushed = 32;
  chunk.resolved.reserve(kUsualPushed);
  chunk.foundContacts.clear();
  chunk.fast.clear();
  chunk.staticBodies.clear();
  chunk.impacts.clear();
  chunk.pinned.clear();
  chunk.pairBatches.clear();
  chunk.landings.clear();
  chunk.invalid = kNoSlot;
}

}  // namespace

void GatherBodies(Engine& engine, PhysicsScratch& scratch, Motor* motor) {
  const std::vector<Slot>& slots = engine.SlotsWith<Body>();
  scratch.queryIndex.Invalidate();
  if (std::exchange(scratch.structureVersion, engine.StructureVersion()) != engine.StructureVersion()) {
    scratch.slots = slots;
    scratch.indexOfSlot.resize(engine.world.records.size());
    for (std::uint32_t index = 0; index < slots.size(); ++index) scratch.indexOfSlot[slots[index]] = index;
  }
  scratch.proxies.resize(FillingVectors(slots.size()));
  scratch.items.resize(scratch.proxies.size());
  for (BodyProxy& spare : std::span(scratch.proxies).subspan(slots.size())) spare.flags = 0;
  scratch.chunks.resize(platform::JobSystem::ChunksFor(slots.size()));

  engine.jobs.ForEachRange(slots.size(), [&](std::size_t first, std::size_t last) {
    ResetChunk(scratch.chunks[first / platform::JobSystem::kChunkSize]);
    HWY_DYNAMIC_DISPATCH(GatherChunk)(engine.world, scratch, motor, first, last);
  });

  BodyGrid::Summary summary;
  scratch.staticBodies.clear();
  scratch.closingDistance = kContactExitDistance;
  scratch.hasListener = false;
  for (const ChunkData& chunk : scratch.chunks) {
    if (chunk.invalid != kNoSlot) {
      ReportMisuse("The body of " + LabelOf(*engine.world.records[chunk.invalid].object) +
                   " needs a mass above 0, a size of 0 or more, and a finite position, velocity, force and gravity. "
                   "Look for a division by 0.");
    }
    summary.Add(chunk.summary);
    scratch.staticBodies.insert(scratch.staticBodies.end(), chunk.staticBodies.begin(), chunk.staticBodies.end());
    scratch.closingDistance = std::max(scratch.closingDistance, 2 * chunk.discreteStep + kContactExitDistance);
    scratch.hasListener = scratch.hasListener || chunk.hasListener;
  }
  scratch.grid.Sort(engine.jobs, std::span(scratch.items).first(slots.size()), summary);
  scratch.ends.resize(scratch.grid.size());
}

}  // namespace butai::detail
#endif
