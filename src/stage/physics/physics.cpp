#include "stage/physics/physics.hpp"

#include "stage/engine.hpp"
#include "stage/physics/avoidance.hpp"
#include "stage/physics/body_pairs.hpp"
#include "stage/physics/gather.hpp"
#include "stage/physics/movers.hpp"
#include "stage/physics/walker.hpp"

namespace butai::detail {
namespace {

// How far the fixed collider that a body stands on has taken it in this tick; nothing if that has not moved.
std::optional<Vec3> CarriedBy(const World& world, const PoolView<Transform>& transforms, ObjectKey ground,
                              Vec3 position) {
  if (world.Find(ground) == nullptr) return {};
  const Slot root = world.RootOf(ground.slot);
  const Transform& earlier = world.earlierTransforms[root];
  // Other bodies are being moved by other threads, and carry nobody.
  if (world.IsMoving(root) || world.records[root].isNew || transforms[root] == earlier) return {};
  const Transform& now = transforms[root];
  return now.position + now.rotation * (Inverse(earlier.rotation) * (position - earlier.position)) - position;
}

// Turns about Y by at most `step`. Half angles come from adding unit vectors, so it needs no trigonometry.
void TurnToward(Quat& rotation, Vec2 direction, float step) {
  constexpr float kSlowestTurnedFor = 0.2f;
  const float length = Length(direction);
  if (length < kSlowestTurnedFor) return;
  const Vec2 half = direction.y > 0 ? Vec2(length + direction.y, direction.x) : Vec2(direction.x, length - direction.y);
  const Vec2 now = Normalize(Vec2(rotation.w, rotation.y));
  const Vec2 wanted = Normalize(Dot(half, now) < 0 ? -half : half);
  const float sine = Cross(now, wanted);
  const float tangent = step / 2;
  const bool isInReach = std::abs(sine) <= tangent * Dot(now, wanted) || now == Vec2(0);
  const Vec2 next = isInReach ? wanted : Normalize(now + Vec2(-now.y, now.x) * (sine < 0 ? -tangent : tangent));
  rotation = {next.x, 0, next.y, 0};
}

void PlaceBodies(Engine& engine) {
  const World& world = engine.world;
  PhysicsScratch& scratch = *engine.physics;
  const auto transforms = world.Pool<Transform>();
  const auto bodies = world.Pool<Body>();
  const auto colliders = world.Pool<Collider>();
  const auto agents = world.Pool<Agent>();
  const float dt = world.TickLength();
  engine.jobs.ForEachRange(scratch.items.size(), [&](std::size_t first, std::size_t last) {
    ChunkNotes& notes = scratch.notes[first / platform::JobSystem::kChunkSize];
    // Most stand on the same floor, which has seldom moved.
    ObjectKey stillGround;
    for (std::size_t index = first; index < last; ++index) {
      const std::uint32_t soon = scratch.grid.RankOf(std::min(index + kPrefetchAhead, scratch.items.size() - 1));
      if (soon != MoverGrid::kLeftOut) {
        Prefetch(&scratch.movers[soon]);
        Prefetch(&scratch.drives[soon]);
        Prefetch(&scratch.drives[soon].standsOn);
        Prefetch(&scratch.motions[soon]);
      }
      const std::uint32_t rank = scratch.grid.RankOf(index);
      if (rank == MoverGrid::kLeftOut) continue;
      const Mover& mover = scratch.movers[rank];
      const Drive& drive = scratch.drives[rank];
      Motion& motion = scratch.motions[rank];
      Transform& place = transforms[drive.slot];
      Body& body = bodies[drive.slot];
      body.velocity = motion.velocity;
      body.internal.lastForce = std::exchange(body.internal.force, {});
      if (body.turnSpeed > 0)
        TurnToward(place.rotation, ToGround(motion.velocity) + mover.heading, body.turnSpeed * dt);

      if (mover.layer == 0) {
        body.internal.ground = {};
      } else {
        Vec3 step = motion.target - mover.position;
        if (body.internal.ground != stillGround) {
          const auto carried = CarriedBy(world, transforms, body.internal.ground, mover.position);
          if (!carried) stillGround = body.internal.ground;
          step += carried.value_or(Vec3(0));
        }
        Walker walker(mover, drive, colliders[drive.slot], place, body, notes);
        motion.target = walker.Move(engine.colliders, scratch.caches[index], step, dt);
        if (drive.standsOn != kNoSlot && !body.IsGrounded() && body.velocity.y <= 0.1f) {
          body.internal.ground = world.KeyAt(drive.standsOn);
        }
      }
      place.position = motion.target;
      if (mover.gait != Gait::NoAgent) agents[drive.slot].internal.progress = drive.progress;
    }
  });
}

}  // namespace

void SteerBodies(Engine& engine) {
  if (!engine.physics) engine.physics = std::make_shared<PhysicsScratch>();
  GatherMovers(engine);
  PhysicsScratch& scratch = *engine.physics;
  const float dt = engine.world.TickLength();
  engine.jobs.ForEachRange(scratch.movers.size(), [&](std::size_t first, std::size_t last) {
    ChunkNotes& notes = scratch.notes[first / platform::JobSystem::kChunkSize];
    for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) ChooseMotion(scratch, notes, rank, dt);
  });
}

void MoveBodies(Engine& engine) {
  engine.physics->touches.clear();
  engine.colliders.Refresh(engine);
  CatchFastBodies(engine);
  PartBodies(engine);
  PlaceBodies(engine);
  engine.colliders.NoteBodiesMoved(engine);
}

}  // namespace butai::detail
