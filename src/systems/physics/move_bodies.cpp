#include "move_bodies.hpp"

#include <algorithm>
#include <utility>

#include "character_controller.hpp"
#include "open_ground.hpp"

namespace butai::detail {
namespace {

// A taller stack of bodies still moves, but its top lags.
constexpr int kMaxStackHeight = 32;
// A body that rises slower than this can land on another.
constexpr float kMaxLandingSpeed = 0.1f;

// Turns about Y by at most `step`. Half angles come from adding unit vectors, so it needs no trigonometry.
void TurnToward(Quat& rotation, Vec2 direction, float step) {
  constexpr float kMinTurningSpeed = 0.2f;
  const float length = Length(direction);
  if (length < kMinTurningSpeed) return;
  const Vec2 half = direction.y > 0 ? Vec2(length + direction.y, direction.x) : Vec2(direction.x, length - direction.y);
  // Neither needs to be of length 1.
  const Vec2 now{rotation.w, rotation.y};
  const Vec2 wanted = Dot(half, now) < 0 ? -half : half;
  const float sine = Cross(now, wanted);
  const float tangent = step / 2;
  const bool isInReach = std::abs(sine) <= tangent * Dot(now, wanted) || LengthSquared(now) < 1e-12f;
  const Vec2 turned = isInReach ? wanted : now + Vec2(-now.y, now.x) * std::copysign(tangent, sine);
  const Vec2 next = turned / Length(turned);
  rotation = {next.x, 0, next.y, 0};
}

// One pass over the bodies. Those that may be in the way of others move first, and a body that stands on another moves
// after it.
class BodyPass {
 public:
  BodyPass(Engine& engine, PhysicsScratch& scratch, PhysicsState& state, bool isLate)
      : engine_(engine), scratch_(scratch), state_(state), isLate_(isLate) {
    scratch.caches.resize(slots_.size());
    scratch.triangleCaches.resize(scratch.broadPhase.HasMeshes() ? slots_.size() : 0);
    scratch.chunks.resize(platform::JobSystem::ChunksFor(slots_.size()));
    for (ChunkData& chunk : scratch.chunks) {
      chunk.groundBodies.clear();
      chunk.crushed.clear();
      chunk.hasLateCarried = false;
    }
  }

  void Run() {
    if (isLate_ || std::ranges::any_of(scratch_.chunks, &ChunkData::hasFirstMovers)) {
      MoveGroup(true);
      scratch_.broadPhase.OnBodiesMoved(engine_);
    }
    MoveGroup(false);
    RecordPoses();
    scratch_.broadPhase.OnBodiesMoved(engine_);
    for (const ChunkData& chunk : scratch_.chunks) {
      for (const Slot slot : chunk.crushed) {
        const BodyState& body = bodies_[slot].internal;
        if (body.crusher.id != 0)
          engine_.stage.Post(Handle<>(world_.KeyAt(slot)), Body::Crushed{Handle<>(body.crusher), body.crushNormal});
      }
    }
  }

 private:
  void MoveGroup(bool movesFirst) {
    if (isLate_) movingTree_ = collision::AabbTree(scratch_.broadPhase.MovingBounds());
    engine_.jobs.ForEachRange(slots_.size(), [&](std::size_t first, std::size_t last) {
      ChunkData& chunk = scratch_.chunks[first / platform::JobSystem::kChunkSize];
      chunk.riders.clear();
      for (std::size_t index = first; index < last; ++index) {
        // Not a function of its own: GCC drops a call that only prefetches.
        const std::uint32_t ahead =
            isLate_ ? BodyGrid::kNoRank : scratch_.grid.RankOf(std::min(index + kPrefetchAhead, slots_.size() - 1));
        if (ahead != BodyGrid::kNoRank) {
          platform::Prefetch(&scratch_.proxies[ahead]);
          platform::Prefetch(&scratch_.motions[ahead]);
        }
        if (!IsInGroup(index, movesFirst)) continue;
        if (IsRider(index)) {
          chunk.riders.push_back(static_cast<std::uint32_t>(index));
        } else {
          MoveBody(index, chunk, nullptr);
        }
      }
    });
    MoveRiders();
  }

  [[nodiscard]] bool IsRider(std::size_t index) const {
    if (!isLate_) return scratch_.proxies[scratch_.grid.RankOf(index)].isOnBody;
    const Body& body = bodies_[slots_[index]];
    return body.internal.isOnBody && body.IsGrounded();
  }

  [[nodiscard]] bool IsInGroup(std::size_t index, bool movesFirst) const {
    if (!isLate_) {
      const std::uint32_t rank = scratch_.grid.RankOf(index);
      return rank != BodyGrid::kNoRank && MovesFirst(scratch_.proxies[rank]) == movesFirst;
    }
    const Slot slot = slots_[index];
    const Collider* collider = world_.Pool<Collider>().Find(slot);
    return collider != nullptr && collider->enabled && !collider->trigger && IsDynamic(world_, slot) &&
           world_.IsActive(slot) && IsKinematic(bodies_[slot], *collider) == movesFirst;
  }

  // On one thread, from the bottom of each stack up.
  void MoveRiders() {
    std::vector<std::pair<int, std::uint32_t>> order;
    for (const ChunkData& chunk : scratch_.chunks) {
      for (const std::uint32_t index : chunk.riders) order.emplace_back(StackHeight(slots_[index]), index);
    }
    std::ranges::sort(order);
    for (const auto& [height, index] : order) {
      const std::optional<StaticCollider> ground = GroundBodyOf(slots_[index]);
      MoveBody(index, scratch_.chunks[index / platform::JobSystem::kChunkSize], ground ? &*ground : nullptr);
    }
  }

  [[nodiscard]] int StackHeight(Slot slot) const {
    int height = 0;
    for (const Body* body = bodies_.Find(slot); body != nullptr && body->internal.isOnBody && height < kMaxStackHeight;
         body = bodies_.Find(body->internal.ground.slot)) {
      if (world_.Find(body->internal.ground) == nullptr) break;
      ++height;
    }
    return height;
  }

  // The body that a rider stands on, as a collider that has moved from where the rider last met it.
  [[nodiscard]] std::optional<StaticCollider> GroundBodyOf(Slot rider) const {
    const ObjectKey ground = bodies_[rider].internal.ground;
    const Collider* own = world_.Pool<Collider>().Find(rider);
    if (own == nullptr || world_.Find(ground) == nullptr || !IsDynamic(world_, ground.slot)) return std::nullopt;
    const auto previous = std::ranges::lower_bound(state_.groundBodies, ground.slot, {},
                                                   [](const ColliderPose& pose) { return pose.object.slot; });
    const auto source =
        ReadColliderSource(world_, ground.slot, previous != state_.groundBodies.end() ? &*previous : nullptr);
    if (!source || !source->isBody || source->collider.trigger ||
        IsKinematic(bodies_[ground.slot], source->collider) != IsKinematic(bodies_[rider], *own))
      return std::nullopt;
    StaticCollider collider = MakeStaticCollider(world_, *source);
    collider.hasEverMoved = true;
    return ColliderFilter{rider, own->layer, own->meets}.Accepts(collider) ? std::optional(collider) : std::nullopt;
  }

  void MoveBody(std::size_t index, ChunkData& chunk, const StaticCollider* groundBody) {
    isLate_ ? FollowColliders(index, chunk, groundBody) : MoveToTarget(index, chunk, groundBody);
    const BodyState& body = bodies_[slots_[index]].internal;
    if (body.isOnBody) chunk.groundBodies.push_back(body.ground.slot);
    chunk.hasLateCarried = chunk.hasLateCarried || body.isCarriedLate;
  }

  void MoveToTarget(std::size_t index, ChunkData& chunk, const StaticCollider* groundBody) {
    const Slot slot = slots_[index];
    const std::uint32_t rank = scratch_.grid.RankOf(index);
    const BodyProxy& proxy = scratch_.proxies[rank];
    Motion& motion = scratch_.motions[rank];
    Transform& place = transforms_[slot];
    Body& body = bodies_[slot];
    body.velocity = motion.velocity;
    body.internal.lastForce = std::exchange(body.internal.force, {});
    MoveRequest request{motion.target - proxy.position, place.rotation, proxy.isGrounded};
    if (body.turnSpeed > 0 && !body.internal.isControlSuspended)
      TurnToward(request.rotation, ToGround(motion.velocity) + proxy.heading, body.turnSpeed * dt_);

    if (proxy.layer == 0) {
      body.internal.ground = body.internal.crusher = {};
      body.internal.isOnBody = false;
    } else if (!TryMoveInOpenGround(SourcesOf(index, chunk, groundBody), proxy, slot, motion.target, body)) {
      RunController(index, request, chunk, groundBody);
      motion.target = place.position;
      request.rotation = place.rotation;
    }
    place.position = motion.target;
    place.rotation = request.rotation;
    if (body.IsGrounded() || proxy.isOnBody || body.velocity.y > kMaxLandingSpeed) return;
    if (const Slot landedOn = scratch_.details[rank].groundBody; landedOn != kNoSlot) {
      body.internal.ground = world_.KeyAt(landedOn);
      body.internal.isOnBody = true;
    }
  }

  void FollowColliders(std::size_t index, ChunkData& chunk, const StaticCollider* groundBody) {
    const Slot slot = slots_[index];
    const Body& body = bodies_[slot];
    const Transform& place = transforms_[slot];
    const collision::Aabb bounds = collision::Bounds(BodyShapeAt(world_, slot, place.position));
    // Numbers that are not usable are reported in the next step.
    if (!IsFinite(bounds.low) || !IsFinite(bounds.high) || !IsFinite(body.velocity)) return;
    bool isAffected = body.internal.isCarriedLate || (groundBody != nullptr && groundBody->isMoving);
    movingTree_.Query(collision::Expand(bounds, kContactExitDistance), [&](std::uint32_t) { isAffected = true; });
    if (isAffected)
      RunController(index, {{}, place.rotation, body.IsGrounded() && body.velocity.y <= 0, true}, chunk, groundBody);
  }

  [[nodiscard]] ObstacleSources SourcesOf(std::size_t index, ChunkData& chunk, const StaticCollider* groundBody) const {
    TriangleCache* triangles = scratch_.triangleCaches.empty() ? nullptr : &scratch_.triangleCaches[index];
    return {scratch_.broadPhase, scratch_.caches[index], triangles, groundBody, chunk.obstacles};
  }

  void RunController(std::size_t index, const MoveRequest& request, ChunkData& chunk,
                     const StaticCollider* groundBody) {
    CharacterController(world_, slots_[index], request, SourcesOf(index, chunk, groundBody), chunk).Move();
  }

  void RecordPoses() {
    const BroadPhase& broadPhase = scratch_.broadPhase;
    if (std::exchange(scratch_.recordedUpdate, broadPhase.UpdateCount()) != broadPhase.UpdateCount())
      state_.colliders = broadPhase.Poses();
    state_.groundBodies.clear();
    for (const ChunkData& chunk : scratch_.chunks) {
      for (const Slot slot : chunk.groundBodies) {
        if (slot != kNoSlot)
          state_.groundBodies.push_back({world_.KeyAt(slot), transforms_[slot], world_.CountTeleports(slot), true});
      }
    }
    std::ranges::sort(state_.groundBodies, {}, [](const ColliderPose& pose) { return pose.object.slot; });
    const auto repeats = std::ranges::unique(state_.groundBodies);
    state_.groundBodies.erase(repeats.begin(), repeats.end());
  }

  Engine& engine_;
  PhysicsScratch& scratch_;
  PhysicsState& state_;
  const bool isLate_;
  const World& world_ = engine_.world;
  const std::vector<Slot>& slots_ = engine_.SlotsWith<Body>();
  const PoolView<Transform> transforms_ = world_.Pool<Transform>();
  const PoolView<Body> bodies_ = world_.Pool<Body>();
  const float dt_ = world_.TickLength();
  collision::AabbTree movingTree_;
};

}  // namespace

void MoveBodies(Engine& engine, PhysicsScratch& scratch, PhysicsState& state) {
  BodyPass(engine, scratch, state, false).Run();
  for (const ChunkData& chunk : scratch.chunks) {
    for (const HeldBody& pinned : chunk.pinned) {
      Vec2& wallNormal = engine.world.Pool<Body>()[pinned.slot].internal.wallNormal;
      if (wallNormal == Vec2(0)) wallNormal = pinned.wallNormal;
    }
  }
}

void FollowLateMoves(Engine& engine, PhysicsScratch& scratch, PhysicsState& state) {
  const World& world = engine.world;
  const bool mayHaveChanged = scratch.broadPhase.MayHaveChanged();
  if (mayHaveChanged) scratch.broadPhase.Update(engine);
  const auto hasMoved = [&](const ColliderPose& pose) {
    return world.Find(pose.object) != nullptr && world.Pool<Transform>()[pose.object.slot] != pose.place;
  };
  const bool isNeeded =
      (scratch.recordedUpdate != scratch.broadPhase.UpdateCount() && !scratch.broadPhase.MovingBounds().empty()) ||
      std::ranges::any_of(state.groundBodies, hasMoved) ||
      std::ranges::any_of(scratch.chunks, &ChunkData::hasLateCarried);
  if (!isNeeded) return;
  // Else the colliders would still have the motion that the step has used.
  if (!mayHaveChanged) scratch.broadPhase.Update(engine);
  BodyPass(engine, scratch, state, true).Run();
}

}  // namespace butai::detail
