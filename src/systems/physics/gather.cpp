#include "gather.hpp"

#include <algorithm>
#include <memory>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "scratch.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

class BodyReader {
 public:
  explicit BodyReader(const World& world) : world_(world) {}

  // It has no radius unless the body moves in this tick. `isInvalid` is set if its numbers are not usable.
  [[nodiscard]] BodyGrid::Item BoundingSphere(Slot slot, bool& isInvalid) const {
    const Body& body = bodies_[slot];
    const ObjectRecord& record = world_.records[slot];
    if (!body.enabled || !record.enabled || record.destroyed || record.parent != kNoSlot) return {};
    const Transform& place = transforms_[slot];
    float radius = 0;
    if (const Collider* collider = ColliderOf(slot)) {
      const Vec3 size = collider->size;
      const bool isBox = collider->kind == collision::ShapeKind::Box;
      const bool isCapsule = collider->kind == collision::ShapeKind::Capsule;
      radius = (isBox ? Length(size) : isCapsule ? std::max(size.x, size.y) : size.x) * place.scale / 2;
    }
    const float magnitude = LengthSquared(place.position) + LengthSquared(body.velocity) +
                            LengthSquared(body.internal.force) + radius + std::abs(body.gravity);
    isInvalid = !(magnitude < 1e30f && body.mass > 0 && radius >= 0);
    return {place.position, radius};
  }

  [[nodiscard]] bool IsKinematicBody(Slot slot) const {
    const Collider* collider = ColliderOf(slot);
    return collider != nullptr && IsKinematic(bodies_[slot], *collider);
  }

  void Fill(Slot slot, BodyProxy& proxy, BodyDetails& details) const {
    const Body& body = bodies_[slot];
    const Transform& place = transforms_[slot];
    // Built in place: assigning a whole struct goes through the stack, which stalls store forwarding.
    std::construct_at(&proxy);
    std::construct_at(&details);
    proxy.position = place.position;
    proxy.inverseMass = 1 / body.mass;
    proxy.id = world_.records[slot].id;
    proxy.listens = (world_.records[slot].archetype->hooks & kContactHooks) != 0;
    details.wallNormal = body.internal.wallNormal;
    if (ToGround(body.GroundVelocity()) != Vec2(0)) proxy.isCarried = true;
    details.restitution = body.restitution;
    details.slot = slot;
    if (const Collider* collider = ColliderOf(slot)) {
      FillShape(*collider, place, proxy, details);
      proxy.isKinematic = IsKinematic(body, *collider);
    }
    if (body.internal.isOnBody && body.IsGrounded()) {
      proxy.isOnBody = true;
      details.groundBody = body.internal.ground.slot;
    }

    const Vec3 velocity = VelocityOf(body, proxy);
    proxy.velocity = ToGround(velocity);
    if (body.damping > 0) proxy.velocity *= Exp(-body.damping * dt_);
    proxy.isGrounded = body.IsGrounded() && velocity.y <= 0;
    SetVerticalMotion(details, velocity.y, proxy.isGrounded && body.gravity > 0 ? 0 : body.gravity);
  }

  void CancelGravity(const BodyProxy& proxy, BodyDetails& details) const {
    SetVerticalMotion(details, VelocityOf(bodies_[details.slot], proxy).y, 0);
  }

 private:
  [[nodiscard]] Vec3 VelocityOf(const Body& body, const BodyProxy& proxy) const {
    return body.velocity + body.internal.force * (proxy.inverseMass * dt_);
  }

  void SetVerticalMotion(BodyDetails& details, float speed, float gravity) const {
    const float fall = gravity * dt_;
    details.verticalSpeed = speed - fall;
    // By the mean speed, so that a jump is as high at any tick rate.
    details.verticalStep = (speed - fall / 2) * dt_;
  }

  [[nodiscard]] const Collider* ColliderOf(Slot slot) const {
    const Collider* collider = colliders_.Find(slot);
    return collider != nullptr && collider->enabled ? collider : nullptr;
  }

  static void FillShape(const Collider& collider, const Transform& place, BodyProxy& proxy, BodyDetails& details) {
    const Vec3 half = collider.size * (place.scale / 2);
    proxy.layer = collider.layer;
    proxy.meets = collider.meets;
    proxy.trigger = collider.trigger;
    proxy.radius = GroundRadius(collider, place.scale);
    proxy.halfHeight = details.minHalfExtent = half.x;
    proxy.isRound = collider.kind == collision::ShapeKind::Sphere;
    if (proxy.isRound) return;
    if (collider.kind == collision::ShapeKind::Capsule && place.rotation.x == 0 && place.rotation.z == 0) {
      proxy.isRound = true;
      proxy.halfHeight = std::max(half.x, half.y);
      return;
    }
    const collision::Aabb bounds = collision::Bounds(PlaceCollider(collider, {{}, place.rotation, place.scale}));
    proxy.halfHeight = bounds.high.y;
    if (collider.kind == collision::ShapeKind::Box) details.minHalfExtent = std::min({half.x, half.y, half.z});
  }

  const World& world_;
  PoolView<Transform> transforms_ = world_.Pool<Transform>();
  PoolView<Body> bodies_ = world_.Pool<Body>();
  PoolView<Collider> colliders_ = world_.Pool<Collider>();
  float dt_ = world_.TickLength();
};

void RefuseInvalidBodies(const World& world, const PhysicsScratch& scratch) {
  for (const ChunkData& chunk : scratch.chunks) {
    if (chunk.invalid == kNoSlot) continue;
    ReportMisuse("The body of " + LabelOf(*world.records[chunk.invalid].object) +
                 " needs a mass above 0, a size of 0 or more, and a finite position, velocity, force and gravity. "
                 "Look for a division by 0.");
  }
}

}  // namespace

void GatherBodies(Engine& engine, PhysicsScratch& scratch, Motor* motor) {
  const std::vector<Slot>& slots = engine.SlotsWith<Body>();
  const BodyReader reader(engine.world);
  scratch.items.resize(slots.size());
  scratch.chunks.resize(platform::JobSystem::ChunksFor(slots.size()));

  engine.jobs.ForEachRange(slots.size(), [&](std::size_t first, std::size_t last) {
    ChunkData& chunk = scratch.chunks[first / platform::JobSystem::kChunkSize];
    // Room for the worst case, so that a crowd that gets denser allocates nothing.
    chunk.pairLists.reserve(platform::JobSystem::kChunkSize);
    chunk.pairedRanks.resize(platform::JobSystem::kChunkSize * kMaxPairsPerBody + 1);
    chunk.foundContacts.clear();
    chunk.fast.clear();
    chunk.staticBodies.clear();
    chunk.impacts.clear();
    chunk.pinned.clear();
    chunk.pairLists.clear();
    chunk.pairCount = 0;
    chunk.discreteStep = 0;
    chunk.hasListener = chunk.hasFirstMovers = false;
    chunk.invalid = kNoSlot;
    for (std::size_t index = first; index < last; ++index) {
      bool isInvalid = false;
      scratch.items[index] = reader.BoundingSphere(slots[index], isInvalid);
      if (isInvalid) chunk.invalid = slots[index];
      if (scratch.items[index].radius < 0 || reader.IsKinematicBody(slots[index]))
        chunk.staticBodies.push_back(slots[index]);
    }
  });
  RefuseInvalidBodies(engine.world, scratch);
  scratch.staticBodies.clear();
  for (const ChunkData& chunk : scratch.chunks)
    scratch.staticBodies.insert(scratch.staticBodies.end(), chunk.staticBodies.begin(), chunk.staticBodies.end());

  scratch.grid.Sort(scratch.items);
  const std::size_t count = scratch.grid.size();
  scratch.proxies.resize(count);
  scratch.details.resize(count);
  scratch.motions.resize(count);
  if (motor != nullptr) motor->Resize(count);

  engine.jobs.ForEachRange(slots.size(), [&](std::size_t first, std::size_t last) {
    std::array<RankedBody, platform::JobSystem::kChunkSize> filled;
    std::size_t filledCount = 0;
    for (std::size_t index = first; index < last; ++index) {
      if (const std::uint32_t ahead = scratch.grid.RankOf(std::min(index + kPrefetchAhead, slots.size() - 1));
          ahead < count) {
        platform::Prefetch(&scratch.proxies[ahead]);
        platform::Prefetch(&scratch.details[ahead]);
        platform::Prefetch(&scratch.details[ahead].groundBody);
      }
      const std::uint32_t rank = scratch.grid.RankOf(index);
      if (rank == BodyGrid::kNoRank) continue;
      reader.Fill(slots[index], scratch.proxies[rank], scratch.details[rank]);
      scratch.details[rank].boundingRadius = scratch.items[index].radius;
      filled[filledCount++] = {slots[index], rank};
    }
    if (motor != nullptr) motor->Load({filled.data(), filledCount}, scratch.proxies);
  });

  const float dt = engine.world.TickLength();
  engine.jobs.ForEachRange(count, [&](std::size_t first, std::size_t last) {
    float discreteStep = 0;
    bool hasListener = false;
    bool hasFirstMovers = false;
    for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) {
      const BodyProxy& proxy = scratch.proxies[rank];
      BodyDetails& details = scratch.details[rank];
      scratch.grid.Place(rank, {proxy.position, details.boundingRadius});
      // Nothing can support a driven body with no solid collider, so it doesn't fall.
      if (proxy.hasMotor && (proxy.layer == 0 || proxy.trigger)) reader.CancelGravity(proxy, details);
      const float step = std::max(Length(proxy.velocity), proxy.maxSpeed) * dt + std::abs(details.verticalStep);
      discreteStep = std::max(discreteStep, std::min(step, kMaxDiscreteStep * details.minHalfExtent));
      hasListener = hasListener || proxy.listens;
      hasFirstMovers = hasFirstMovers || MovesFirst(proxy);
    }
    ChunkData& chunk = scratch.chunks[first / platform::JobSystem::kChunkSize];
    chunk.discreteStep = discreteStep;
    chunk.hasListener = hasListener;
    chunk.hasFirstMovers = hasFirstMovers;
  });
  scratch.closingDistance = kContactExitDistance;
  scratch.hasListener = false;
  for (const ChunkData& chunk : scratch.chunks) {
    scratch.closingDistance = std::max(scratch.closingDistance, 2 * chunk.discreteStep + kContactExitDistance);
    scratch.hasListener = scratch.hasListener || chunk.hasListener;
  }
}

}  // namespace butai::detail
