#include "stage/physics/body_pairs.hpp"

#include <algorithm>
#include <optional>

#include "stage/engine.hpp"
#include "stage/physics/movers.hpp"
#include "stage/physics/walker.hpp"

namespace butai::detail {
namespace {

constexpr int kPartingRounds = 3;
// Overlaps this shallow are left alone, so that a packed crowd is still.
constexpr float kSlop = 0.002f;
// Of its radius in one round, so that a heap spreads out rather than bursts.
constexpr float kMostPush = 0.4f;
constexpr float kStandingNormal = 0.7f;

struct Penetration {
  float depth = 0;  // 0 or less if they are apart.
  Vec3 normal{};    // Toward the first.
};

// Opposite for the two of a pair, and different for each pair, so that bodies on one spot scatter.
Vec3 ScatterDirection(std::uint32_t self, std::uint32_t other) {
  const Vec3 direction = Yaw(Random(std::min(self, other), std::max(self, other)).Float(-kPi, kPi)) * Vec3(1, 0, 0);
  return self < other ? direction : -direction;
}

// Walkers part sideways only: a small one is not trodden into the floor, and a crowd doesn't climb on itself.
bool PartSideways(const Mover& a, const Mover& b) {
  return (a.isGrounded || a.gait != Gait::NoAgent) && (b.isGrounded || b.gait != Gait::NoAgent) &&
         std::abs(a.position.y - b.position.y) < 0.7f * (a.halfHeight + b.halfHeight);
}

Penetration RoundPenetration(const Mover& a, const Mover& b, Vec3 offset) {
  const float touching = a.radius + b.radius;
  const float apart = std::max(0.0f, std::abs(offset.y) - (a.halfHeight + b.halfHeight - touching));
  const float across = LengthSquared(ToGround(offset));
  if (across + apart * apart >= touching * touching) return {};
  if (PartSideways(a, b) || apart == 0) {
    const float distance = std::sqrt(across);
    return {std::sqrt(touching * touching - apart * apart) - distance,
            distance > 1e-6f ? Flatten(offset) / distance : ScatterDirection(a.id, b.id)};
  }
  offset.y = offset.y < 0 ? -apart : apart;
  const float distance = Length(offset);
  return {touching - distance, distance > 1e-6f ? offset / distance : ScatterDirection(a.id, b.id)};
}

Penetration ShapePenetration(const World& world, const PhysicsScratch& scratch, std::uint32_t self,
                             std::uint32_t other) {
  const Mover& a = scratch.movers[self];
  const Mover& b = scratch.movers[other];
  const collision::Shape own = ShapeAt(world, scratch.drives[self].slot, scratch.motions[self].target);
  const collision::Shape theirs = ShapeAt(world, scratch.drives[other].slot, scratch.motions[other].target);
  // Always the older first, so that both get the same answer.
  const collision::Proximity how = a.id < b.id ? collision::Measure(own, theirs) : collision::Measure(theirs, own);
  const Vec3 normal = a.id < b.id ? how.normal : -how.normal;
  if (how.distance >= 0 || !PartSideways(a, b)) return {-how.distance, normal};
  if (std::abs(normal.y) < kStandingNormal) return {-how.distance, Normalize(Flatten(normal))};
  const Vec3 outward = Normalize(Flatten(own.center - theirs.center));
  return {-how.distance, outward != Vec3(0) ? outward : ScatterDirection(a.id, b.id)};
}

// The part of a push that `self` takes. What stands on the ground gives no way downward.
float ShareOf(const Mover& self, const Mover& other, Vec3 normal) {
  if (normal.y > kStandingNormal && other.isGrounded) return 1;
  if (normal.y < -kStandingNormal && self.isGrounded) return 0;
  const float total = self.inverseMass + other.inverseMass;
  return total > 0 ? self.inverseMass / total : 0.5f;
}

// The change in the pair's relative speed along the normal.
float Rebound(const Drive& a, const Drive& b, float speed) {
  return speed < 0 ? -speed * (1 + BounceOf(std::max(a.restitution, b.restitution), -speed)) : 0;
}

void PartOne(const World& world, PhysicsScratch& scratch, const ChunkNotes& notes, Crowded& crowded,
             bool tradesMomentum) {
  const std::uint32_t rank = crowded.rank;
  const Mover& self = scratch.movers[rank];
  const Motion& motion = scratch.motions[rank];
  Vec3 push{};
  Vec3 kick{};
  float pushes = 0;
  float kicks = 0;
  for (std::uint32_t at = crowded.firstPartner; at < crowded.lastPartner; ++at) {
    const std::uint32_t index = notes.partners[at];
    const Mover& other = scratch.movers[index];
    const Penetration in = self.isRound && other.isRound
                               ? RoundPenetration(self, other, motion.target - scratch.motions[index].target)
                               : ShapePenetration(world, scratch, rank, index);
    if (in.depth <= 0) continue;
    const float share = ShareOf(self, other, in.normal);
    if (in.depth > kSlop) {
      push += in.normal * ((in.depth - kSlop / 2) * share);
      ++pushes;
    }
    if (!tradesMomentum) continue;
    const float speed = Dot(motion.velocity - scratch.motions[index].velocity, in.normal);
    if (speed < 0) {
      kick += in.normal * (Rebound(scratch.drives[rank], scratch.drives[index], speed) * share);
      ++kicks;
    }
    if (in.normal.y > kStandingNormal) scratch.drives[rank].standsOn = scratch.drives[index].slot;
  }
  crowded.overlaps = pushes + kicks > 0;
  if (!crowded.overlaps) return;
  // Each of several contacts would undo much the same error, so together they count for less.
  crowded.parted = {motion.target + ClampLength(push / std::max(1.0f, pushes / 2), kMostPush * self.radius),
                    motion.velocity + kick / std::max(1.0f, kicks)};
}

std::optional<Impact> FindImpact(const Engine& engine, std::uint32_t rank) {
  const PhysicsScratch& scratch = *engine.physics;
  const Mover& self = scratch.movers[rank];
  const Vec3 step = scratch.motions[rank].target - self.position;
  const collision::Shape shape = ShapeAt(engine.world, scratch.drives[rank].slot, self.position);
  const float radius = scratch.grid.RadiusAt(rank);
  // A body that is faster still will find this one.
  const float reach = radius + std::max(Length(step), scratch.closing);
  const Vec2 middle = ToGround(self.position + step / 2.0f);
  const Vec2 half = Vec2(std::abs(step.x), std::abs(step.z)) / 2.0f + reach;
  std::optional<Impact> first;
  scratch.grid.ForEachRun(middle - half, middle + half, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
      const Mover& other = scratch.movers[index];
      if (index == rank || !self.Blocks(other)) continue;
      const Vec3 motion = step - (scratch.motions[index].target - other.position);
      if (Distance(self.position, other.position) > Length(motion) + radius + scratch.grid.RadiusAt(index)) continue;
      const auto hit =
          collision::Sweep(shape, motion, ShapeAt(engine.world, scratch.drives[index].slot, other.position));
      if (hit && (!first || hit->fraction < first->hit.fraction)) first = {rank, index, *hit};
    }
  });
  if (first && IsWallInWay(engine.colliders, self, scratch.drives[rank].slot, shape, step * first->hit.fraction))
    return {};
  return first;
}

void ApplyImpact(PhysicsScratch& scratch, const Impact& impact, float dt) {
  const Mover& a = scratch.movers[impact.mover];
  const Mover& b = scratch.movers[impact.other];
  Vec3 normal = impact.hit.normal;
  if (PartSideways(a, b) && std::abs(normal.y) < kStandingNormal) normal = Normalize(Flatten(normal));
  const float speed = Dot(scratch.motions[impact.mover].velocity - scratch.motions[impact.other].velocity, normal);
  const float rebound = Rebound(scratch.drives[impact.mover], scratch.drives[impact.other], speed);
  const auto deflect = [&](std::uint32_t rank, const Mover& other, Vec3 outward) {
    const Mover& mover = scratch.movers[rank];
    Motion& motion = scratch.motions[rank];
    motion.velocity += outward * (rebound * ShareOf(mover, other, outward));
    // A body that has crashed already in this tick is stopped where it did.
    if (std::exchange(scratch.hasCrashed[rank], 1) != 0) return;
    // The rest of the tick is not swept, so it is kept short.
    const Vec3 rest = motion.velocity * (dt * (1 - impact.hit.fraction));
    const float thickness = std::min(scratch.drives[impact.mover].thickness, scratch.drives[impact.other].thickness);
    motion.target = Lerp(mover.position, motion.target, impact.hit.fraction) + ClampLength(rest, kSlowStep * thickness);
  };
  deflect(impact.mover, b, normal);
  deflect(impact.other, a, -normal);
  if (a.listens || b.listens) {
    NoteTouch(scratch.touches, {a.id, scratch.drives[impact.mover].slot}, {b.id, scratch.drives[impact.other].slot},
              {0, normal, impact.hit.point}, false);
  }
}

}  // namespace

void CatchFastBodies(Engine& engine) {
  PhysicsScratch& scratch = *engine.physics;
  const auto hasFast = [](const ChunkNotes& notes) { return !notes.fast.empty(); };
  if (std::none_of(scratch.notes.begin(), scratch.notes.end(), hasFast)) return;
  engine.jobs.ForEachRange(scratch.movers.size(), [&](std::size_t first, std::size_t /*last*/) {
    ChunkNotes& notes = scratch.notes[first / platform::JobSystem::kChunkSize];
    for (const std::uint32_t rank : notes.fast) {
      if (const auto impact = FindImpact(engine, rank)) notes.impacts.push_back(*impact);
    }
  });
  scratch.hasCrashed.assign(scratch.movers.size(), 0);
  for (const ChunkNotes& notes : scratch.notes) {
    for (const Impact& impact : notes.impacts) ApplyImpact(scratch, impact, engine.world.TickLength());
  }
}

void PartBodies(Engine& engine) {
  PhysicsScratch& scratch = *engine.physics;
  bool anyOverlap = true;
  for (int round = 0; round < kPartingRounds && anyOverlap; ++round) {
    engine.jobs.ForEachRange(scratch.movers.size(), [&](std::size_t first, std::size_t /*last*/) {
      ChunkNotes& notes = scratch.notes[first / platform::JobSystem::kChunkSize];
      for (Crowded& crowded : notes.crowded) PartOne(engine.world, scratch, notes, crowded, round == 0);
      std::erase_if(notes.crowded, [](const Crowded& crowded) { return !crowded.overlaps; });
    });
    anyOverlap = false;
    for (const ChunkNotes& notes : scratch.notes) {
      for (const Crowded& crowded : notes.crowded) scratch.motions[crowded.rank] = crowded.parted;
      anyOverlap = anyOverlap || !notes.crowded.empty();
    }
  }
}

}  // namespace butai::detail
