#include "integrate.hpp"

#include <algorithm>

namespace butai::detail {
namespace {

// A surface whose normal has less than this along the ground is a floor or a ceiling, and is not avoided.
constexpr float kMinSideNormal = 0.7f;

struct NeighbourList {
  std::uint32_t count = 0;
  bool areAllRound = true;
  std::array<Neighbour, kMaxNeighbours> items;
};

// One search gives both the pairs for collision and the neighbours for the motor.
void FindNeighbours(const PhysicsScratch& scratch, ChunkData& chunk, std::uint32_t rank, NeighbourList& neighbours) {
  const BodyProxy& self = scratch.proxies[rank];
  const float closing = scratch.closingDistance;
  const float margin = std::max({closing, self.lookAhead, kMinLookAhead * self.radius});
  NearList found;
  scratch.grid.FindNear(rank, margin, found);
  // In a dense crowd it looks less far, so that those it leaves out are the farthest.
  if (found.count > kMaxNeighbours && margin > closing) scratch.grid.FindNear(rank, closing, found);

  // Both lists are filled without branches, which would be mispredicted.
  const std::uint32_t firstPair = chunk.pairCount;
  std::uint32_t lastPair = firstPair;
  std::uint32_t* const pairs = chunk.pairedRanks.data();
  std::uint32_t considered = 0;
  std::uint32_t count = 0;
  for (std::uint32_t at = 0; at < found.count && considered < kMaxNeighbours; ++at) {
    const std::uint32_t index = found.ranks[at];
    const BodyProxy& other = scratch.proxies[index];
    if (index == rank || !self.Blocks(other)) continue;
    const Vec2 offset = ToGround(other.position - self.position);
    const float distance = Length(offset);
    float touchingWithin = self.radius + other.radius + closing;
    if (!self.isRound || !other.isRound) {
      touchingWithin = 1e30f;
      neighbours.areAllRound = neighbours.areAllRound && (other.isRound || other.hasMotor);
    }
    pairs[lastPair] = index;
    lastPair = std::min(lastPair + (distance < touchingWithin ? 1 : 0), firstPair + kMaxPairsPerBody);
    const bool isLevel = std::abs(other.position.y - self.position.y) < self.halfHeight + other.halfHeight;
    neighbours.items[count] = {index, offset, distance, other.radius};
    count += isLevel && distance > 1e-6f ? 1 : 0;
    ++considered;
  }
  neighbours.count = count;
  chunk.pairCount = lastPair;
  if (lastPair > firstPair) chunk.pairLists.push_back({rank, firstPair, lastPair, {}});
}

// A long box is far smaller than the circle round it. So a body that is not round is given as a small circle that
// touches it from inside at its nearest point, and is left out if it is ground to walk on.
void FitNeighboursToShapes(const World& world, const PhysicsScratch& scratch, std::uint32_t rank,
                           NeighbourList& neighbours) {
  const BodyProxy& self = scratch.proxies[rank];
  const Slot slot = scratch.details[rank].slot;
  const Body& body = world.Pool<Body>()[slot];
  const float stepTop = self.position.y - self.halfHeight + std::min(body.stepHeight, self.halfHeight);
  const collision::Shape own = collision::Shape::Capsule(self.position, self.radius, 2 * self.halfHeight);
  std::uint32_t count = 0;
  for (Neighbour neighbour : std::span(neighbours.items.data(), neighbours.count)) {
    const BodyProxy& other = scratch.proxies[neighbour.rank];
    if (!other.isRound && !other.hasMotor) {
      if (other.isKinematic && other.position.y + other.halfHeight <= stepTop) continue;
      const collision::Proximity nearest =
          collision::Measure(own, BodyShapeAt(world, scratch.details[neighbour.rank].slot, other.position));
      const float across = Length(ToGround(nearest.normal));
      if (across < kMinSideNormal) continue;
      neighbour.radius = scratch.details[neighbour.rank].minHalfExtent;
      const float contactDistance = self.radius + neighbour.radius;
      neighbour.distance = contactDistance + std::max(nearest.distance / across, -contactDistance / 2);
      neighbour.offset = ToGround(nearest.normal) * (-neighbour.distance / across);
    }
    neighbours.items[count++] = neighbour;
  }
  neighbours.count = count;
}

// It writes only that body's own entries, so any thread may run it.
void IntegrateBody(const World& world, PhysicsScratch& scratch, ChunkData& chunk, std::uint32_t rank, Motor* motor,
                   float dt) {
  const BodyProxy& self = scratch.proxies[rank];
  const BodyDetails& details = scratch.details[rank];
  const bool isSolid = self.layer != 0 && !self.trigger;
  NeighbourList neighbours;
  if (isSolid) FindNeighbours(scratch, chunk, rank, neighbours);
  if (!neighbours.areAllRound && self.hasMotor) FitNeighboursToShapes(world, scratch, rank, neighbours);

  const Vec2 velocity = self.hasMotor
                            ? motor->ChooseVelocity(scratch.proxies, rank, {neighbours.items.data(), neighbours.count},
                                                    details.wallNormal)
                            : self.velocity;
  const Vec3 step = FromGround(velocity * dt, details.verticalStep);
  scratch.motions[rank] = {self.position + step, FromGround(velocity, details.verticalSpeed)};
  const float maxDiscreteStep = kMaxDiscreteStep * details.minHalfExtent;
  if (isSolid && LengthSquared(step) > maxDiscreteStep * maxDiscreteStep) chunk.fast.push_back(rank);
}

}  // namespace

void IntegrateBodies(Engine& engine, PhysicsScratch& scratch, Motor* motor) {
  const float dt = engine.world.TickLength();
  engine.jobs.ForEachRange(scratch.proxies.size(), [&](std::size_t first, std::size_t last) {
    ChunkData& chunk = scratch.chunks[first / platform::JobSystem::kChunkSize];
    for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) {
      IntegrateBody(engine.world, scratch, chunk, rank, motor, dt);
    }
  });
}

}  // namespace butai::detail
