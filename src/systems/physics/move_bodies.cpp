#include "move_bodies.hpp"

#include "character_controller.hpp"

namespace butai::detail {
namespace {

// How far the static collider that a body stands on has taken it in this tick; nothing if that has not moved.
std::optional<Vec3> GroundDisplacement(const World& world, const PoolView<Transform>& transforms, ObjectKey ground,
                                       Vec3 position) {
  if (world.Find(ground) == nullptr) return {};
  const Slot root = world.RootOf(ground.slot);
  const Transform& previous = world.previousTransforms[root];
  // Other bodies are being moved by other threads, and carry nobody.
  if (IsDynamic(world, root) || world.records[root].isNew || transforms[root] == previous) return {};
  const Transform& now = transforms[root];
  return now.position + now.rotation * (Inverse(previous.rotation) * (position - previous.position)) - position;
}

// Turns about Y by at most `step`. Half angles come from adding unit vectors, so it needs no trigonometry.
void TurnToward(Quat& rotation, Vec2 direction, float step) {
  constexpr float kMinTurningSpeed = 0.2f;
  const float length = Length(direction);
  if (length < kMinTurningSpeed) return;
  const Vec2 half = direction.y > 0 ? Vec2(length + direction.y, direction.x) : Vec2(direction.x, length - direction.y);
  const Vec2 now = Normalize(Vec2(rotation.w, rotation.y));
  const Vec2 wanted = Normalize(Dot(half, now) < 0 ? -half : half);
  const float sine = Cross(now, wanted);
  const float tangent = step / 2;
  const bool isInReach = std::abs(sine) <= tangent * Dot(now, wanted) || now == Vec2(0);
  const Vec2 next = isInReach ? wanted : Normalize(now + Vec2(-now.y, now.x) * (sine < 0 ? -tangent : tangent));
  rotation = {next.x, 0, next.y, 0};
}

}  // namespace

void MoveBodies(Engine& engine, PhysicsScratch& scratch) {
  const World& world = engine.world;
  const auto transforms = world.Pool<Transform>();
  const auto bodies = world.Pool<Body>();
  const auto colliders = world.Pool<Collider>();
  const float dt = world.TickLength();
  engine.jobs.ForEachRange(scratch.items.size(), [&](std::size_t first, std::size_t last) {
    ChunkData& chunk = scratch.chunks[first / platform::JobSystem::kChunkSize];
    // Most stand on the same floor, which has seldom moved.
    ObjectKey unmovedGround;
    for (std::size_t index = first; index < last; ++index) {
      const std::uint32_t ahead = scratch.grid.RankOf(std::min(index + kPrefetchAhead, scratch.items.size() - 1));
      if (ahead != BodyGrid::kNoRank) {
        platform::Prefetch(&scratch.proxies[ahead]);
        platform::Prefetch(&scratch.details[ahead]);
        platform::Prefetch(&scratch.details[ahead].groundBody);
        platform::Prefetch(&scratch.motions[ahead]);
      }
      const std::uint32_t rank = scratch.grid.RankOf(index);
      if (rank == BodyGrid::kNoRank) continue;
      const BodyProxy& proxy = scratch.proxies[rank];
      const BodyDetails& details = scratch.details[rank];
      Motion& motion = scratch.motions[rank];
      Transform& place = transforms[details.slot];
      Body& body = bodies[details.slot];
      body.velocity = motion.velocity;
      body.internal.lastForce = std::exchange(body.internal.force, {});
      if (body.turnSpeed > 0 && !body.internal.isControlSuspended)
        TurnToward(place.rotation, ToGround(motion.velocity) + proxy.heading, body.turnSpeed * dt);

      if (proxy.layer == 0) {
        body.internal.ground = {};
      } else {
        Vec3 step = motion.target - proxy.position;
        if (body.internal.ground != unmovedGround) {
          const auto carried = GroundDisplacement(world, transforms, body.internal.ground, proxy.position);
          if (!carried) unmovedGround = body.internal.ground;
          step += carried.value_or(Vec3(0));
        }
        CharacterController controller(proxy, details, colliders[details.slot], place, body, chunk);
        motion.target = controller.Move(scratch.broadPhase, scratch.caches[index], step, dt);
        if (details.groundBody != kNoSlot && !body.IsGrounded() && body.velocity.y <= 0.1f) {
          body.internal.ground = world.KeyAt(details.groundBody);
        }
      }
      place.position = motion.target;
    }
  });
}

}  // namespace butai::detail
