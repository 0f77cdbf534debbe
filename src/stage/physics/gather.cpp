#include "stage/physics/gather.hpp"

#include <algorithm>
#include <memory>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "stage/engine.hpp"
#include "stage/physics/movers.hpp"

namespace butai::detail {
namespace {

class Gatherer {
 public:
  explicit Gatherer(const World& world) : world_(world) {}

  // Left out unless the body moves in this tick. `isFaulty` is set if its numbers make no sense.
  [[nodiscard]] MoverGrid::Item Bound(Slot slot, bool& isFaulty) const {
    const Body& body = bodies_[slot];
    const Record& record = world_.records[slot];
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
    isFaulty = !(magnitude < 1e30f && body.mass > 0 && radius >= 0);
    return {place.position, radius};
  }

  void Fill(Slot slot, Mover& mover, Drive& drive) const {
    const Body& body = bodies_[slot];
    const Transform& place = transforms_[slot];
    // In place: a struct assigned whole goes by way of the stack, and stalls on reading back its own narrow stores.
    std::construct_at(&mover);
    std::construct_at(&drive);
    mover.position = place.position;
    mover.inverseMass = 1 / body.mass;
    mover.id = world_.records[slot].id;
    mover.listens = (world_.records[slot].layout->hooks & kContactHooks) != 0;
    drive.wallNormal = body.internal.wallNormal;
    drive.restitution = body.restitution;
    drive.slot = slot;
    if (const Collider* collider = ColliderOf(slot)) FillShape(*collider, place, mover, drive);
    if (const Agent* agent = agents_.Find(slot); agent != nullptr && agent->enabled) FillRoute(*agent, mover, drive);

    Vec3 velocity = body.velocity + body.internal.force * (mover.inverseMass * dt_);
    mover.velocity = ToGround(velocity);
    if (body.damping > 0) mover.velocity *= Exp(-body.damping * dt_);
    mover.isGrounded = body.IsGrounded() && velocity.y <= 0;
    // An agent that nothing can hold up would only fall through the floor.
    const bool hovers = mover.gait != Gait::NoAgent && (mover.layer == 0 || mover.trigger);
    const float fall = hovers || (mover.isGrounded && body.gravity > 0) ? 0 : body.gravity * dt_;
    drive.rise = velocity.y - fall;
    drive.climb = (velocity.y - fall / 2) * dt_;  // The mean speed, so that a jump is as high at any tick rate.
  }

 private:
  [[nodiscard]] const Collider* ColliderOf(Slot slot) const {
    const Collider* collider = colliders_.Find(slot);
    return collider != nullptr && collider->enabled ? collider : nullptr;
  }

  static void FillShape(const Collider& collider, const Transform& place, Mover& mover, Drive& drive) {
    const Vec3 half = collider.size * (place.scale / 2);
    mover.layer = collider.layer;
    mover.meets = collider.meets;
    mover.trigger = collider.trigger;
    mover.radius = GroundRadius(collider, place.scale);
    mover.halfHeight = drive.thickness = half.x;
    mover.isRound = collider.kind == collision::ShapeKind::Sphere;
    if (mover.isRound) return;
    if (collider.kind == collision::ShapeKind::Capsule && place.rotation.x == 0 && place.rotation.z == 0) {
      mover.isRound = true;
      mover.halfHeight = std::max(half.x, half.y);
      return;
    }
    const collision::Aabb bounds = collision::Bounds(PlaceCollider(collider, {{}, place.rotation, place.scale}));
    mover.halfHeight = bounds.high.y;
    if (collider.kind == collision::ShapeKind::Box) drive.thickness = std::min({half.x, half.y, half.z});
  }

  void FillRoute(const Agent& agent, Mover& mover, Drive& drive) const {
    // Easing off in proportion alone would never quite arrive.
    constexpr float kCreepSpeed = 0.4f;
    const AgentGuidance& guidance = agent.internal.guidance;
    drive.progress = agent.internal.progress;
    drive.maxSpeed = std::max(0.0f, agent.maxSpeed);
    drive.speedChange = std::max(0.0f, agent.acceleration) * dt_;
    mover.goalKey = guidance.goalKey;
    if (guidance.status != NavStatus::Moving) {
      mover.gait = guidance.status == NavStatus::Arrived ? Gait::Resting : Gait::Standing;
      return;
    }
    mover.gait = drive.progress.isPacked ? Gait::Resting : Gait::Walking;
    mover.insists = mover.gait == Gait::Walking && drive.progress.secondsInsisting > 0;
    mover.remaining = guidance.remaining;
    mover.heading = Normalize(guidance.steerAt - ToGround(mover.position));
    float speed = drive.maxSpeed;
    if (mover.remaining < agent.slowingDistance) {
      speed = std::min(speed, std::max(kCreepSpeed, speed * mover.remaining / agent.slowingDistance));
    }
    // No faster than lets it stop in time, or turn within the distance left, so it never circles its goal.
    const float limitSquared = drive.speedChange / dt_ * guidance.brakingRoom;
    if (speed * speed > limitSquared) speed = std::sqrt(limitSquared);
    // After a turn it stops its drift before it gathers speed, or it would swing wide of a doorway.
    if (const float drift = std::abs(Cross(mover.velocity, mover.heading)); drift > 2 * drive.speedChange) {
      speed = std::min(speed, std::max(Dot(mover.velocity, mover.heading), 0.0f) + drift / 2);
    }
    drive.wantedSpeed = std::min(speed, mover.remaining / dt_);
  }

  const World& world_;
  PoolView<Transform> transforms_ = world_.Pool<Transform>();
  PoolView<Body> bodies_ = world_.Pool<Body>();
  PoolView<Collider> colliders_ = world_.Pool<Collider>();
  PoolView<Agent> agents_ = world_.Pool<Agent>();
  float dt_ = world_.TickLength();
};

void RefuseFaultyBodies(const Engine& engine) {
  for (const ChunkNotes& notes : engine.physics->notes) {
    if (notes.faulty == kNoSlot) continue;
    ReportMisuse("The body of " + Mention(*engine.world.records[notes.faulty].object) +
                 " needs a mass above 0, a size of 0 or more, and a finite position, velocity, force and gravity. "
                 "Look for a division by 0.");
  }
}

}  // namespace

void GatherMovers(Engine& engine) {
  PhysicsScratch& scratch = *engine.physics;
  const std::vector<Slot>& roster = engine.GetRosters().bodies;
  const Gatherer gatherer(engine.world);
  scratch.items.resize(roster.size());
  scratch.caches.resize(roster.size());
  scratch.notes.resize(platform::JobSystem::ChunksFor(roster.size()));

  engine.jobs.ForEachRange(roster.size(), [&](std::size_t first, std::size_t last) {
    ChunkNotes& notes = scratch.notes[first / platform::JobSystem::kChunkSize];
    // Room for the most there can be, so that a crowd that thickens allocates nothing.
    notes.crowded.reserve(platform::JobSystem::kChunkSize);
    notes.partners.reserve(platform::JobSystem::kChunkSize * kMostPartners);
    notes.touches.clear();
    notes.fast.clear();
    notes.impacts.clear();
    notes.crowded.clear();
    notes.partners.clear();
    notes.faulty = kNoSlot;
    for (std::size_t index = first; index < last; ++index) {
      bool isFaulty = false;
      scratch.items[index] = gatherer.Bound(roster[index], isFaulty);
      if (isFaulty) notes.faulty = roster[index];
    }
  });
  RefuseFaultyBodies(engine);

  scratch.grid.Sort(scratch.items);
  const std::size_t count = scratch.grid.size();
  scratch.movers.resize(count);
  scratch.drives.resize(count);
  scratch.motions.resize(count);

  const float dt = engine.world.TickLength();
  engine.jobs.ForEachRange(roster.size(), [&](std::size_t first, std::size_t last) {
    float slowStep = 0;
    bool hasListener = false;
    for (std::size_t index = first; index < last; ++index) {
      if (const std::uint32_t soon = scratch.grid.RankOf(std::min(index + kPrefetchAhead, roster.size() - 1));
          soon < count) {
        Prefetch(&scratch.movers[soon]);
        Prefetch(&scratch.drives[soon]);
        Prefetch(&scratch.drives[soon].standsOn);
      }
      const std::uint32_t rank = scratch.grid.RankOf(index);
      if (rank == MoverGrid::kLeftOut) continue;
      Mover& mover = scratch.movers[rank];
      Drive& drive = scratch.drives[rank];
      gatherer.Fill(roster[index], mover, drive);
      drive.bound = scratch.items[index].radius;
      const float step = std::max(Length(mover.velocity), drive.maxSpeed) * dt + std::abs(drive.climb);
      slowStep = std::max(slowStep, std::min(step, kSlowStep * drive.thickness));
      hasListener = hasListener || mover.listens;
    }
    scratch.notes[first / platform::JobSystem::kChunkSize].slowStep = slowStep;
    scratch.notes[first / platform::JobSystem::kChunkSize].hasListener = hasListener;
  });
  engine.jobs.ForEachRange(count, [&](std::size_t first, std::size_t last) {
    for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) {
      scratch.grid.Place(rank, {scratch.movers[rank].position, scratch.drives[rank].bound});
    }
  });
  scratch.closing = kContactEnds;
  scratch.hasListener = false;
  for (const ChunkNotes& notes : scratch.notes) {
    scratch.closing = std::max(scratch.closing, 2 * notes.slowStep + kContactEnds);
    scratch.hasListener = scratch.hasListener || notes.hasListener;
  }
}

}  // namespace butai::detail
