#include "body_pairs.hpp"

#include <algorithm>
#include <optional>

#include "scratch.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

constexpr int kSolverIterations = 3;
// Overlaps this shallow are left alone, so that a packed crowd is still.
constexpr float kLinearSlop = 0.002f;
// The part of its radius that a body moves in one iteration at most, so that a pile spreads out and doesn't explode.
constexpr float kMaxCorrection = 0.4f;
// A contact whose normal points up more than this supports the upper body.
constexpr float kSupportNormalY = 0.7f;
// Two bodies are side by side if their heights differ by less than this part of their half heights together.
constexpr float kSideBySideHeight = 0.7f;

// A body is pinned if it is pushed within 25 degrees of straight into its wall. It then only presses on the wall
// by a tiny distance, which tells in each tick whether the wall is still there.
constexpr float kPinnedAlignment = 0.9f;
constexpr float kPinnedPress = 0.0002f;

struct Penetration {
  float depth = 0;  // 0 or less if they are apart.
  Vec3 normal{};    // Toward the first.
};

// Opposite for the two of a pair, and different for each pair, so that bodies at one point separate.
Vec3 FallbackNormal(std::uint32_t self, std::uint32_t other) {
  const Vec3 direction = Yaw(Random(std::min(self, other), std::max(self, other)).Float(-kPi, kPi)) * Vec3(1, 0, 0);
  return self < other ? direction : -direction;
}

// Characters are pushed apart only sideways, so a small one is not pressed into the floor and a crowd doesn't pile up.
bool SeparatesHorizontally(const BodyProxy& a, const BodyProxy& b) {
  // On a steep stair, one that comes down would ride over the head of one that goes up.
  if (a.hasMotor && b.hasMotor && a.isGrounded && b.isGrounded && !a.isOnBody && !b.isOnBody) return true;
  return (a.isGrounded || a.hasMotor) && (b.isGrounded || b.hasMotor) &&
         std::abs(a.position.y - b.position.y) < kSideBySideHeight * (a.halfHeight + b.halfHeight);
}

Penetration RoundPenetration(const BodyProxy& a, const BodyProxy& b, Vec3 offset) {
  const float touching = a.radius + b.radius;
  const float apart = std::max(0.0f, std::abs(offset.y) - (a.halfHeight + b.halfHeight - touching));
  const float across = LengthSquared(ToGround(offset));
  if (across + apart * apart >= touching * touching) return {};
  if (SeparatesHorizontally(a, b) || apart == 0) {
    const float distance = std::sqrt(across);
    return {std::sqrt(touching * touching - apart * apart) - distance,
            distance > 1e-6f ? Flatten(offset) / distance : FallbackNormal(a.id, b.id)};
  }
  offset.y = offset.y < 0 ? -apart : apart;
  const float distance = Length(offset);
  return {touching - distance, distance > 1e-6f ? offset / distance : FallbackNormal(a.id, b.id)};
}

Penetration ShapePenetration(const World& world, const PhysicsScratch& scratch, std::uint32_t self,
                             std::uint32_t other) {
  const BodyProxy& a = scratch.proxies[self];
  const BodyProxy& b = scratch.proxies[other];
  const collision::Shape own = BodyShapeAt(world, scratch.details[self].slot, scratch.motions[self].target);
  const collision::Shape theirs = BodyShapeAt(world, scratch.details[other].slot, scratch.motions[other].target);
  // Always the older first, so that both get the same answer.
  const collision::Proximity proximity =
      a.id < b.id ? collision::Measure(own, theirs) : collision::Measure(theirs, own);
  const Vec3 normal = a.id < b.id ? proximity.normal : -proximity.normal;
  if (proximity.distance >= 0 || !SeparatesHorizontally(a, b)) return {-proximity.distance, normal};
  if (std::abs(normal.y) < kSupportNormalY) return {-proximity.distance, Normalize(Flatten(normal))};
  const Vec3 outward = Normalize(Flatten(own.center - theirs.center));
  return {-proximity.distance, outward != Vec3(0) ? outward : FallbackNormal(a.id, b.id)};
}

// A body meets a kinematic body, and the body that it stands on, in its character controller and not here.
bool IsLeftToController(const PhysicsScratch& scratch, std::uint32_t first, std::uint32_t second) {
  const auto standsOn = [&](std::uint32_t rider, std::uint32_t ground) {
    return scratch.proxies[rider].isOnBody && scratch.details[rider].groundBody == scratch.details[ground].slot;
  };
  return scratch.proxies[first].isKinematic != scratch.proxies[second].isKinematic || standsOn(first, second) ||
         standsOn(second, first);
}

// Two bodies on either side of a mesh's wall, which has no thickness, seem to overlap if one of them walks into it.
bool HasWallBetween(const PhysicsScratch& scratch, std::uint32_t self, std::uint32_t other) {
  if (!scratch.broadPhase.HasMeshes()) return false;
  const BodyProxy& a = scratch.proxies[std::min(self, other)];
  const BodyProxy& b = scratch.proxies[std::max(self, other)];
  // No wall is between two that overlap already, as most in a crowd do.
  if (a.isRound && b.isRound && RoundPenetration(a, b, a.position - b.position).depth > kLinearSlop / 4) return false;
  const ColliderFilter filter{scratch.details[self].slot, scratch.proxies[self].layer, scratch.proxies[self].meets,
                              true};
  return scratch.broadPhase.IsBlocked(filter, a.position, b.position, scratch.details[other].slot);
}

// Whether `other` stands against a wall, and `self` pushes it that way. Avoidance keeps two agents from doing this.
bool IsPinned(const PhysicsScratch& scratch, std::uint32_t self, std::uint32_t other, Vec3 normal) {
  const BodyProxy& pusher = scratch.proxies[self];
  return !(pusher.hasMotor && scratch.proxies[other].hasMotor) && pusher.inverseMass > 0 &&
         Dot(scratch.details[other].wallNormal, ToGround(normal)) > kPinnedAlignment;
}

// The part of a correction that `self` takes. A body can't be pushed down into the ground, or into a wall.
float ShareOf(const PhysicsScratch& scratch, std::uint32_t selfRank, std::uint32_t otherRank, Vec3 normal) {
  const BodyProxy& self = scratch.proxies[selfRank];
  const BodyProxy& other = scratch.proxies[otherRank];
  if (normal.y > kSupportNormalY && other.isGrounded) return 1;
  if (normal.y < -kSupportNormalY && self.isGrounded) return 0;
  const bool isOtherPinned = IsPinned(scratch, selfRank, otherRank, normal);
  if (isOtherPinned != IsPinned(scratch, otherRank, selfRank, -normal)) return isOtherPinned ? 1 : 0;
  const float total = self.inverseMass + other.inverseMass;
  return total > 0 ? self.inverseMass / total : 0.5f;
}

// The change in the pair's relative speed along the normal.
float BounceSpeed(const BodyDetails& a, const BodyDetails& b, float speed) {
  return speed < 0 ? -speed * (1 + EffectiveRestitution(std::max(a.restitution, b.restitution), -speed)) : 0;
}

void ResolveBody(const World& world, PhysicsScratch& scratch, ChunkData& chunk, PairList& pairList,
                 bool appliesImpulses) {
  const std::uint32_t rank = pairList.rank;
  const BodyProxy& self = scratch.proxies[rank];
  const Motion& motion = scratch.motions[rank];
  Vec3 correction{};
  Vec3 impulse{};
  float corrections = 0;
  float impulses = 0;
  for (std::uint32_t at = pairList.firstPair; at < pairList.lastPair; ++at) {
    const std::uint32_t index = chunk.pairedRanks[at];
    const BodyProxy& other = scratch.proxies[index];
    const Penetration penetration = self.isRound && other.isRound
                                        ? RoundPenetration(self, other, motion.target - scratch.motions[index].target)
                                        : ShapePenetration(world, scratch, rank, index);
    if (penetration.depth <= 0 || IsLeftToController(scratch, rank, index) || HasWallBetween(scratch, rank, index))
      continue;
    const float share = ShareOf(scratch, rank, index, penetration.normal);
    if (penetration.depth > kLinearSlop) {
      correction += penetration.normal * ((penetration.depth - kLinearSlop / 2) * share);
      ++corrections;
    }
    if (!appliesImpulses) continue;
    if (IsPinned(scratch, index, rank, -penetration.normal)) {
      correction += penetration.normal * kPinnedPress;
      corrections = std::max(corrections, 1.0f);
    }
    if (!self.hasMotor && IsPinned(scratch, rank, index, penetration.normal))
      chunk.pinned.push_back({scratch.details[rank].slot, scratch.details[index].wallNormal});
    const float speed = Dot(motion.velocity - scratch.motions[index].velocity, penetration.normal);
    if (speed < 0 && !(other.givesNoImpulse && self.hasMotor)) {
      impulse += penetration.normal * (BounceSpeed(scratch.details[rank], scratch.details[index], speed) * share);
      ++impulses;
    }
    if (penetration.normal.y > kSupportNormalY && !self.isOnBody)
      scratch.details[rank].groundBody = scratch.details[index].slot;
  }
  pairList.overlaps = corrections + impulses > 0;
  if (!pairList.overlaps) return;
  // Each of several contacts corrects much the same error, so their sum is scaled down.
  pairList.resolved = {
      motion.target + ClampLength(correction / std::max(1.0f, corrections / 2), kMaxCorrection * self.radius),
      motion.velocity + impulse / std::max(1.0f, impulses)};
}

std::optional<Impact> FindImpact(const World& world, const PhysicsScratch& scratch, std::uint32_t rank) {
  const BodyProxy& self = scratch.proxies[rank];
  const Vec3 step = scratch.motions[rank].target - self.position;
  const collision::Shape shape = BodyShapeAt(world, scratch.details[rank].slot, self.position);
  const float radius = scratch.grid.RadiusAt(rank);
  // A body that is even faster will find this one.
  const float reach = radius + std::max(Length(step), scratch.closingDistance);
  const Vec2 middle = ToGround(self.position + step / 2.0f);
  const Vec2 half = Vec2(std::abs(step.x), std::abs(step.z)) / 2.0f + reach;
  std::optional<Impact> first;
  scratch.grid.ForEachRun(middle - half, middle + half, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
      const BodyProxy& other = scratch.proxies[index];
      if (index == rank || !self.Blocks(other) || IsLeftToController(scratch, rank, index)) continue;
      const Vec3 motion = step - (scratch.motions[index].target - other.position);
      if (Distance(self.position, other.position) > Length(motion) + radius + scratch.grid.RadiusAt(index)) continue;
      const auto hit = collision::Sweep(shape, motion, BodyShapeAt(world, scratch.details[index].slot, other.position));
      if (hit && (!first || hit->fraction < first->hit.fraction)) first = {rank, index, *hit};
    }
  });
  if (!first) return {};
  const ColliderFilter filter{scratch.details[rank].slot, self.layer, self.meets, self.isKinematic};
  // A floor that it only skims is no wall, so the test follows its centre, and then goes to the point of contact.
  const Vec3 center = self.position + step * first->hit.fraction;
  const Vec3 otherStep = scratch.motions[first->other].target - scratch.proxies[first->other].position;
  const Vec3 point = first->hit.point + otherStep * first->hit.fraction;
  const BroadPhase& broadPhase = scratch.broadPhase;
  const Slot other = scratch.details[first->other].slot;
  if (broadPhase.IsBlocked(filter, self.position, center, kNoSlot) ||
      broadPhase.IsBlocked(filter, center, point, other))
    return {};
  return first;
}

void ApplyImpact(PhysicsScratch& scratch, const Impact& impact, float dt) {
  const BodyProxy& a = scratch.proxies[impact.self];
  const BodyProxy& b = scratch.proxies[impact.other];
  Vec3 normal = impact.hit.normal;
  if (SeparatesHorizontally(a, b) && std::abs(normal.y) < kSupportNormalY) normal = Normalize(Flatten(normal));
  const float speed = Dot(scratch.motions[impact.self].velocity - scratch.motions[impact.other].velocity, normal);
  const float rebound = BounceSpeed(scratch.details[impact.self], scratch.details[impact.other], speed);
  const auto deflect = [&](std::uint32_t rank, std::uint32_t other, Vec3 outward) {
    const BodyProxy& proxy = scratch.proxies[rank];
    Motion& motion = scratch.motions[rank];
    if (!(scratch.proxies[other].givesNoImpulse && proxy.hasMotor))
      motion.velocity += outward * (rebound * ShareOf(scratch, rank, other, outward));
    // A body that has had an impact in this tick already stays where that stopped it.
    if (std::exchange(scratch.hasImpact[rank], 1) != 0) return;
    // The rest of the tick is not swept, so it is kept short.
    const Vec3 rest = motion.velocity * (dt * (1 - impact.hit.fraction));
    const float minHalfExtent =
        std::min(scratch.details[impact.self].minHalfExtent, scratch.details[impact.other].minHalfExtent);
    motion.target =
        Lerp(proxy.position, motion.target, impact.hit.fraction) + ClampLength(rest, kMaxDiscreteStep * minHalfExtent);
  };
  deflect(impact.self, impact.other, normal);
  deflect(impact.other, impact.self, -normal);
  if (a.listens || b.listens) {
    AddFoundContact(scratch.foundContacts, {a.id, scratch.details[impact.self].slot},
                    {b.id, scratch.details[impact.other].slot}, {0, normal, impact.hit.point}, false);
  }
}

}  // namespace

void SolveContinuous(Engine& engine, PhysicsScratch& scratch) {
  const auto hasFast = [](const ChunkData& chunk) { return !chunk.fast.empty(); };
  if (std::none_of(scratch.chunks.begin(), scratch.chunks.end(), hasFast)) return;
  engine.jobs.ForEachRange(scratch.proxies.size(), [&](std::size_t first, std::size_t /*last*/) {
    ChunkData& chunk = scratch.chunks[first / platform::JobSystem::kChunkSize];
    for (const std::uint32_t rank : chunk.fast) {
      if (const auto impact = FindImpact(engine.world, scratch, rank)) chunk.impacts.push_back(*impact);
    }
  });
  scratch.hasImpact.assign(scratch.proxies.size(), 0);
  for (const ChunkData& chunk : scratch.chunks) {
    for (const Impact& impact : chunk.impacts) ApplyImpact(scratch, impact, engine.world.TickLength());
  }
}

void ResolvePenetration(Engine& engine, PhysicsScratch& scratch) {
  bool anyOverlap = true;
  for (int round = 0; round < kSolverIterations && anyOverlap; ++round) {
    engine.jobs.ForEachRange(scratch.proxies.size(), [&](std::size_t first, std::size_t /*last*/) {
      ChunkData& chunk = scratch.chunks[first / platform::JobSystem::kChunkSize];
      for (PairList& pairList : chunk.pairLists) ResolveBody(engine.world, scratch, chunk, pairList, round == 0);
      std::erase_if(chunk.pairLists, [](const PairList& pairList) { return !pairList.overlaps; });
    });
    anyOverlap = false;
    for (const ChunkData& chunk : scratch.chunks) {
      for (const PairList& pairList : chunk.pairLists) scratch.motions[pairList.rank] = pairList.resolved;
      anyOverlap = anyOverlap || !chunk.pairLists.empty();
    }
  }
}

}  // namespace butai::detail
