#include "body_pairs.hpp"

#include <algorithm>
#include <optional>

#include "scratch.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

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
  if (a.Is(BodyProxy::Driven) && b.Is(BodyProxy::Driven) && a.Is(BodyProxy::Grounded) && b.Is(BodyProxy::Grounded) &&
      !a.Is(BodyProxy::OnBody) && !b.Is(BodyProxy::OnBody))
    return true;
  return (a.Is(BodyProxy::Grounded) || a.Is(BodyProxy::Driven)) &&
         (b.Is(BodyProxy::Grounded) || b.Is(BodyProxy::Driven)) &&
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

Penetration ShapePenetration(const World& world, const BodyProxy& a, const BodyProxy& b) {
  const collision::Shape own = BodyShapeAt(world, a.slot, a.target);
  const collision::Shape theirs = BodyShapeAt(world, b.slot, b.target);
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
bool IsLeftToController(const BodyProxy& a, const BodyProxy& b) {
  const auto standsOn = [](const BodyProxy& rider, const BodyProxy& ground) {
    return rider.Is(BodyProxy::OnBody) && rider.groundBody == ground.slot;
  };
  return a.Is(BodyProxy::Kinematic) != b.Is(BodyProxy::Kinematic) || standsOn(a, b) || standsOn(b, a);
}

// Two bodies on either side of a mesh's wall, which has no thickness, seem to overlap if one of them walks into it.
bool HasWallBetween(const BroadPhase& broadPhase, const BodyProxy& self, const BodyProxy& other) {
  if (!broadPhase.HasMeshes()) return false;
  const BodyProxy& a = self.id < other.id ? self : other;
  const BodyProxy& b = self.id < other.id ? other : self;
  // No wall is between two that overlap already, as most in a crowd do.
  if (a.Is(BodyProxy::Round) && b.Is(BodyProxy::Round) &&
      RoundPenetration(a, b, a.position - b.position).depth > kLinearSlop / 4)
    return false;
  return broadPhase.IsBlocked({self.slot, self.layer, self.meets, true}, a.position, b.position, other.slot);
}

// Whether `other` stands against a wall, and `pusher` pushes it that way. Avoidance keeps two agents from doing this.
bool IsPinned(const BodyProxy& pusher, const BodyProxy& other, Vec3 normal) {
  return !(pusher.Is(BodyProxy::Driven) && other.Is(BodyProxy::Driven)) && pusher.inverseMass > 0 &&
         Dot(other.wallNormal, ToGround(normal)) > kPinnedAlignment;
}

// The part of a correction that `self` takes. A body can't be pushed down into the ground, or into a wall.
float ShareOf(const BodyProxy& self, const BodyProxy& other, Vec3 normal) {
  if (normal.y > kSupportNormalY && other.Is(BodyProxy::Grounded)) return 1;
  if (normal.y < -kSupportNormalY && self.Is(BodyProxy::Grounded)) return 0;
  const bool isOtherPinned = IsPinned(self, other, normal);
  if (isOtherPinned != IsPinned(other, self, -normal)) return isOtherPinned ? 1 : 0;
  const float total = self.inverseMass + other.inverseMass;
  return total > 0 ? self.inverseMass / total : 0.5f;
}

// The change in the pair's relative speed along the normal.
float BounceSpeed(const World& world, const BodyProxy& a, const BodyProxy& b, float speed) {
  if (speed >= 0) return 0;
  if (!a.Is(BodyProxy::Bounces) && !b.Is(BodyProxy::Bounces)) return -speed;
  const auto bodies = world.Pool<Body>();
  return -speed * (1 + EffectiveRestitution(std::max(bodies[a.slot].restitution, bodies[b.slot].restitution), -speed));
}

bool GetsImpulse(const BodyProxy& self, const BodyProxy& other) {
  return !(other.Is(BodyProxy::GivesNoImpulse) && self.Is(BodyProxy::Driven));
}

std::optional<Impact> FindImpact(const World& world, const PhysicsScratch& scratch, std::uint32_t rank) {
  const BodyProxy& self = scratch.AtRank(rank);
  const Vec3 step = self.target - self.position;
  const collision::Shape shape = BodyShapeAt(world, self.slot, self.position);
  const float radius = scratch.grid.RadiusAt(rank);
  // A body that is even faster will find this one.
  const float reach = radius + std::max(Length(step), scratch.closingDistance);
  const Vec2 middle = ToGround(self.position + step / 2.0f);
  const Vec2 half = Vec2(std::abs(step.x), std::abs(step.z)) / 2.0f + reach;
  std::optional<Impact> first;
  scratch.grid.ForEachRun(middle - half, middle + half, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t at = begin; at < end; ++at) {
      const BodyProxy& other = scratch.AtRank(at);
      if (at == rank || !self.Blocks(other) || IsLeftToController(self, other)) continue;
      const Vec3 motion = step - (other.target - other.position);
      if (Distance(self.position, other.position) > Length(motion) + radius + scratch.grid.RadiusAt(at)) continue;
      const auto hit = collision::Sweep(shape, motion, BodyShapeAt(world, other.slot, other.position));
      if (hit && (!first || hit->fraction < first->hit.fraction)) first = {rank, at, *hit};
    }
  });
  if (!first) return {};
  const BodyProxy& other = scratch.AtRank(first->other);
  const ColliderFilter filter{self.slot, self.layer, self.meets, self.Is(BodyProxy::Kinematic)};
  // A floor that it only skims is no wall, so the test follows its centre, and then goes to the point of contact.
  const Vec3 center = self.position + step * first->hit.fraction;
  const Vec3 point = first->hit.point + (other.target - other.position) * first->hit.fraction;
  const BroadPhase& broadPhase = scratch.broadPhase;
  if (broadPhase.IsBlocked(filter, self.position, center, kNoSlot) ||
      broadPhase.IsBlocked(filter, center, point, other.slot))
    return {};
  return first;
}

void ApplyImpact(const World& world, PhysicsScratch& scratch, const Impact& impact) {
  const BodyProxy& a = scratch.AtRank(impact.self);
  const BodyProxy& b = scratch.AtRank(impact.other);
  Vec3 normal = impact.hit.normal;
  if (SeparatesHorizontally(a, b) && std::abs(normal.y) < kSupportNormalY) normal = Normalize(Flatten(normal));
  const float rebound = BounceSpeed(world, a, b, Dot(a.nextVelocity - b.nextVelocity, normal));
  const auto deflect = [&](std::uint32_t rank, const BodyProxy& other, Vec3 outward) {
    BodyProxy& proxy = scratch.AtRank(rank);
    if (GetsImpulse(proxy, other)) proxy.nextVelocity += outward * (rebound * ShareOf(proxy, other, outward));
    // A body that has had an impact in this tick already stays where that stopped it.
    if (std::exchange(scratch.hasImpact[rank], 1) != 0) return;
    // The rest of the tick is not swept, so it is kept short.
    const Vec3 rest = proxy.nextVelocity * (world.StepLength() * (1 - impact.hit.fraction));
    proxy.target = Lerp(proxy.position, proxy.target, impact.hit.fraction) +
                   ClampLength(rest, kMaxDiscreteStep * std::min(a.minHalfExtent, b.minHalfExtent));
    scratch.ends[rank].center = ToGround(proxy.target);
  };
  deflect(impact.self, b, normal);
  deflect(impact.other, a, -normal);
  if (a.Is(BodyProxy::Listens) || b.Is(BodyProxy::Listens))
    AddFoundContact(scratch.foundContacts, {a.id, a.slot}, {b.id, b.slot}, {0, normal, impact.hit.point}, false);
}

}  // namespace

void SolveContinuous(Engine& engine, PhysicsScratch& scratch) {
  const auto hasFast = [](const ChunkData& chunk) { return !chunk.fast.empty(); };
  if (std::none_of(scratch.chunks.begin(), scratch.chunks.end(), hasFast)) return;
  engine.jobs.ForEachIndex(scratch.chunks.size(), [&](std::size_t index) {
    ChunkData& chunk = scratch.chunks[index];
    std::ranges::sort(chunk.fast);
    for (const std::uint32_t rank : chunk.fast) {
      if (const auto impact = FindImpact(engine.world, scratch, rank)) chunk.impacts.push_back(*impact);
    }
  });
  scratch.hasImpact.assign(scratch.grid.size(), 0);
  for (const ChunkData& chunk : scratch.chunks) {
    for (const Impact& impact : chunk.impacts) ApplyImpact(engine.world, scratch, impact);
  }
}

std::optional<Motion> ResolveBody(const World& world, const PhysicsScratch& scratch, ChunkData& chunk,
                                  const BodyProxy& self, std::span<const std::uint32_t> otherRanks,
                                  bool appliesImpulses) {
  Vec3 correction{};
  Vec3 impulse{};
  float corrections = 0;
  float impulses = 0;
  Slot landedOn = kNoSlot;
  for (const std::uint32_t rank : otherRanks) {
    const BodyProxy& other = scratch.AtRank(rank);
    const Penetration penetration = self.Is(BodyProxy::Round) && other.Is(BodyProxy::Round)
                                        ? RoundPenetration(self, other, self.target - other.target)
                                        : ShapePenetration(world, self, other);
    if (penetration.depth <= 0 || IsLeftToController(self, other) || HasWallBetween(scratch.broadPhase, self, other))
      continue;
    const float share = ShareOf(self, other, penetration.normal);
    if (penetration.depth > kLinearSlop) {
      correction += penetration.normal * ((penetration.depth - kLinearSlop / 2) * share);
      ++corrections;
    }
    if (!appliesImpulses) continue;
    if (IsPinned(other, self, -penetration.normal)) {
      correction += penetration.normal * kPinnedPress;
      corrections = std::max(corrections, 1.0f);
    }
    if (!self.Is(BodyProxy::Driven) && IsPinned(self, other, penetration.normal))
      chunk.pinned.push_back({self.slot, other.wallNormal});
    const float speed = Dot(self.nextVelocity - other.nextVelocity, penetration.normal);
    if (speed < 0 && GetsImpulse(self, other)) {
      impulse += penetration.normal * (BounceSpeed(world, self, other, speed) * share);
      ++impulses;
    }
    if (penetration.normal.y > kSupportNormalY && !self.Is(BodyProxy::OnBody)) landedOn = other.slot;
  }
  if (landedOn != kNoSlot) chunk.landings.push_back({scratch.indexOfSlot[self.slot], landedOn});
  if (corrections + impulses == 0) return std::nullopt;
  // Each of several contacts corrects much the same error, so their sum is scaled down.
  return Motion{self.target + ClampLength(correction / std::max(1.0f, corrections / 2), kMaxCorrection * self.radius),
                self.nextVelocity + impulse / std::max(1.0f, impulses)};
}

}  // namespace butai::detail
