#include "move_bodies.hpp"

#include <algorithm>
#include <utility>

#include "character_controller.hpp"
#include "open_ground.hpp"
#include "plain_moves.hpp"

namespace butai::detail {
namespace {

// A taller stack of bodies still moves, but its top lags.
constexpr int kMaxStackHeight = 32;
// A body that rises slower than this can land on another.
constexpr float kMaxLandingSpeed = 0.1f;

// One pass over the bodies. Those that may be in the way of others move first, and a body that stands on another moves
// after it.
class BodyPass {
 public:
  BodyPass(Engine& engine, PhysicsScratch& scratch, PhysicsState& state, bool isLate)
      : engine_(engine), scratch_(scratch), state_(state), isLate_(isLate) {
    const std::size_t slotCount = slots_.empty() ? 0 : slots_.back() + 1;
    scratch.caches.resize(slotCount);
    scratch.floorCaches.resize(slotCount);
    if (!isLate && scratch.hasListener) scratch.seeksContacts.assign(slots_.size(), 0);
    scratch.triangleCaches.resize(scratch.broadPhase.HasMeshes() ? slotCount : 0);
    scratch.chunks.resize(platform::JobSystem::ChunksFor(slots_.size()));
    for (ChunkData& chunk : scratch.chunks) {
      chunk.groundBodies.clear();
      chunk.crushed.clear();
      chunk.strays.clear();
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
    if (!isLate_) scratch_.queryIndex.OnStepped();
    engine_.Notify(&System::OnManyMoved);
    for (const ChunkData& chunk : scratch_.chunks) {
      for (const Slot slot : chunk.strays) scratch_.queryIndex.MarkDirty(slot);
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
      if (isLate_) return FollowRange(first, last, movesFirst, chunk);
      if (movesFirst && !chunk.hasFirstMovers) return;
      // Once for each body, before its move.
      const bool confines = scratch_.motor != nullptr && movesFirst == chunk.hasFirstMovers;
      PendingMoves pending;
      MakePlainMoves(world_, scratch_, first / platform::JobSystem::kChunkSize, movesFirst, confines, pending);
      for (const PendingMove& move : std::span(pending.moves).first(pending.count)) {
        if (scratch_.proxies[move.index].Is(BodyProxy::OnBody)) {
          chunk.riders.push_back(move);
        } else {
          MoveToTarget(move.index, move.rotation, chunk, nullptr);
        }
      }
    });
    MoveRiders();
  }

  void FollowRange(std::size_t first, std::size_t last, bool movesFirst, ChunkData& chunk) {
    for (std::size_t index = first; index < last; ++index) {
      const Slot slot = slots_[index];
      const Body& body = bodies_[slot];
      PrefetchElement(&body, kPrefetchAhead);
      const Collider* collider = world_.Pool<Collider>().Find(slot);
      if (collider == nullptr || !collider->enabled || collider->trigger || !IsDynamic(world_, slot) ||
          !world_.IsActive(slot) || IsKinematic(body, *collider) != movesFirst)
        continue;
      if (body.internal.isOnBody && body.IsGrounded()) {
        chunk.riders.push_back({static_cast<std::uint32_t>(index), kNoRotation});
      } else {
        FollowColliders(index, chunk, nullptr);
      }
    }
  }

  // On one thread, from the bottom of each stack up.
  void MoveRiders() {
    std::vector<std::pair<int, const PendingMove*>> order;
    for (const ChunkData& chunk : scratch_.chunks) {
      for (const PendingMove& move : chunk.riders) order.emplace_back(StackHeight(slots_[move.index]), &move);
    }
    std::ranges::sort(order, {}, [](const auto& entry) { return std::pair(entry.first, entry.second->index); });
    for (const auto& [height, move] : order) {
      const std::optional<StaticCollider> ground = GroundBodyOf(slots_[move->index]);
      ChunkData& chunk = scratch_.chunks[move->index / platform::JobSystem::kChunkSize];
      isLate_ ? FollowColliders(move->index, chunk, ground ? &*ground : nullptr)
              : MoveToTarget(move->index, move->rotation, chunk, ground ? &*ground : nullptr);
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

  static void NoteGround(const BodyState& body, ChunkData& chunk) {
    if (body.isOnBody) chunk.groundBodies.push_back(body.ground.slot);
    if (body.isCarriedLate) chunk.hasLateCarried = true;
  }

  void MoveToTarget(std::size_t index, const Quat& rotation, ChunkData& chunk, const StaticCollider* groundBody) {
    BodyProxy& proxy = scratch_.proxies[index];
    Transform& place = transforms_[proxy.slot];
    Body& body = bodies_[proxy.slot];
    body.velocity = proxy.nextVelocity;
    body.internal.lastForce = std::exchange(body.internal.force, {});
    if (proxy.layer == 0) {
      body.internal.ground = body.internal.crusher = {};
      body.internal.isOnBody = false;
    }
    const std::optional<float> rise = proxy.layer == 0 ? 0
                                                       : TryMoveInOpenGround(SourcesOf(index, chunk, groundBody), proxy,
                                                                             body, scratch_.floorCaches[proxy.slot]);
    if (rise) {
      if (*rise != 0) proxy.target.y += *rise;
      place.position = proxy.target;
      place.rotation = rotation;
    } else {
      RunController(index, {proxy.target - proxy.position, rotation, proxy.Is(BodyProxy::Grounded)}, chunk, groundBody);
      proxy.target = place.position;
    }
    if (proxy.groundBody != kNoSlot && !body.IsGrounded() && !proxy.Is(BodyProxy::OnBody) &&
        body.velocity.y <= kMaxLandingSpeed) {
      body.internal.ground = world_.KeyAt(proxy.groundBody);
      body.internal.isOnBody = true;
    }
    NoteGround(body.internal, chunk);

    const float squared = LengthSquared(proxy.target - proxy.position);
    if (squared > scratch_.closingDistance * scratch_.closingDistance) chunk.strays.push_back(proxy.slot);
    if (!scratch_.hasListener) return;
    const bool seeks = proxy.Is(BodyProxy::Listens) || std::sqrt(squared) > SlowTravel(scratch_, proxy);
    scratch_.seeksContacts[index] = seeks && proxy.layer != 0 ? 1 : 0;
  }

  void FollowColliders(std::size_t index, ChunkData& chunk, const StaticCollider* groundBody) {
    const Slot slot = slots_[index];
    const Body& body = bodies_[slot];
    const Transform& place = transforms_[slot];
    const collision::Aabb bounds = collision::Bounds(BodyShapeAt(world_, slot, place.position));
    bool isAffected = body.internal.isCarriedLate || (groundBody != nullptr && groundBody->isMoving);
    movingTree_.Query(collision::Expand(bounds, kContactExitDistance), [&](std::uint32_t) { isAffected = true; });
    // Numbers that are not usable are reported in the next step.
    if (isAffected && IsFinite(bounds.low) && IsFinite(bounds.high) && IsFinite(body.velocity)) {
      RunController(index, {{}, place.rotation, body.IsGrounded() && body.velocity.y <= 0, true}, chunk, groundBody);
      chunk.strays.push_back(slot);
    }
    NoteGround(body.internal, chunk);
  }

  [[nodiscard]] ObstacleSources SourcesOf(std::size_t index, ChunkData& chunk, const StaticCollider* groundBody) const {
    TriangleCache* triangles = scratch_.triangleCaches.empty() ? nullptr : &scratch_.triangleCaches[slots_[index]];
    return {scratch_.broadPhase, scratch_.caches[slots_[index]], triangles, groundBody, chunk.obstacles};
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
  const bool mayHaveChanged = scratch.broadPhase.MayHaveChanged(world);
  const auto update = [&] {
    scratch.broadPhase.Update(engine);
    // The game may have switched on the Body of one, which is then neither in a tree nor in the grid.
    for (const Slot slot : scratch.staticBodies) scratch.queryIndex.MarkDirty(slot);
  };
  if (mayHaveChanged) update();
  const auto hasMoved = [&](const ColliderPose& pose) {
    return world.Find(pose.object) != nullptr && world.Pool<Transform>()[pose.object.slot] != pose.place;
  };
  const bool isNeeded =
      (scratch.recordedUpdate != scratch.broadPhase.UpdateCount() && !scratch.broadPhase.MovingBounds().empty()) ||
      std::ranges::any_of(state.groundBodies, hasMoved) ||
      std::ranges::any_of(scratch.chunks, &ChunkData::hasLateCarried);
  if (!isNeeded) return;
  // Else the colliders would still have the motion that the step has used.
  if (!mayHaveChanged) update();
  BodyPass(engine, scratch, state, true).Run();
}

}  // namespace butai::detail
