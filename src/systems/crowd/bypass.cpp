#include "bypass.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace butai::detail {
namespace {

// A body that is no agent, as one agent sees it.
struct Neighbour {
  const BodyProxy& body;
  Vec2 offset;  // Toward it, along the ground.
  float distance;
  float radius;  // Of the circle that stands for it.
};

// `toward`, turned by the angle with this sine: to the right for a side of 1, and to the left for -1.
Vec2 Tangent(Vec2 toward, float sine, int side) {
  sine = std::min(sine, 1.0f);
  return toward * std::sqrt(1 - sine * sine) + Vec2(-toward.y, toward.x) * (sine * static_cast<float>(side));
}

// `sine` is of half the angle that the neighbour blocks.
bool IsInWay(Vec2 direction, Vec2 toward, float sine) {
  return Dot(direction, toward) > kCrowd.minInWayCosine &&
         std::abs(Cross(direction, toward)) < sine - kCrowd.tangentTolerance;
}

class BypassQuery {
 public:
  BypassQuery(const CrowdTick& tick, const BodyProxy& self) : tick_(tick), self_(self) {}

  void AddBody(const Neighbour& neighbour) {
    const BodyProxy& body = neighbour.body;
    const Vec2 toward = neighbour.offset / neighbour.distance;
    const Vec2 heading = self_.heading;
    const float contactDistance = self_.radius + neighbour.radius;
    const float contactSquared = contactDistance * contactDistance;
    // It goes right up to its target, or to a body that stands on its goal.
    if (body.id == self_.goalKey || LengthSquared(neighbour.offset - heading * self_.remaining) < contactSquared)
      return;
    const float gap = neighbour.distance - contactDistance;
    const Obstacle& obstacle =
        obstacles_[count_++] = {toward, std::min(1.0f, contactDistance * kCrowd.bypassDistance / neighbour.distance),
                                gap < kCrowd.touchingGap * contactDistance};
    if (gap < blockerGap_ && obstacle.Blocks(heading) && Dot(neighbour.offset, heading) < self_.remaining &&
        Dot(body.velocity, heading) < kCrowd.blockerSpeed * self_.desiredSpeed) {
      blockerGap_ = gap;
      nearerSide_ = Cross(toward, heading) >= 0 ? 1 : -1;
    }
  }

  // Empty if it should follow its route.
  [[nodiscard]] std::optional<Vec2> ChooseVelocity(float dt) const {
    if (nearerSide_ == 0 && tick_.memories.progress[self_.slot].bypassSide == 0) return std::nullopt;
    AgentBypass& bypass = tick_.memories.rare->Write(self_.slot).bypass;
    bypass.isTurned = Update(dt);
    if (bypass.isTurned) {
      const float turningSpeed = std::sqrt(self_.maxSpeedChange / dt * kCrowd.bypassTurnRadii * self_.radius);
      const float forward = Dot(bypass.direction, self_.heading);
      return bypass.direction *
             std::min(self_.desiredSpeed * (kCrowd.passingSpeed + kCrowd.passingSpeedGain * forward), turningSpeed);
    }
    // It has given up, and the bodies are still there.
    if (count_ > 0 && bypass.failedRemaining > 0) return self_.heading * self_.desiredSpeed * kCrowd.failedBypassSpeed;
    return std::nullopt;
  }

 private:
  struct Obstacle {
    Vec2 toward;
    float sine;  // Of half the angle that it blocks.
    bool isTouching;

    [[nodiscard]] bool Blocks(Vec2 direction) const { return IsInWay(direction, toward, sine); }
  };

  // Chooses the direction of the agent's bypass. Returns false if it should follow its route.
  [[nodiscard]] bool Update(float dt) const {
    AgentBypass& bypass = tick_.memories.rare->Write(self_.slot).bypass;
    std::int8_t& side = tick_.memories.progress[self_.slot].bypassSide;
    const bool isBlocked = nearerSide_ != 0;
    const Vec2 heading = self_.heading;
    if (side == 0) {
      bypass = {.direction = heading};
      side = nearerSide_;
    }
    if (bypass.failedRemaining > 0) {
      if (std::abs(self_.remaining - bypass.failedRemaining) > kCrowd.retryBypassDistance) EndBypass(tick_, self_.slot);
      return false;
    }
    const float step = Length(self_.velocity) * dt;
    const bool facesRoute =
        Dot(bypass.direction, heading) > 0 && std::abs(Cross(bypass.direction, heading)) < kCrowd.bypassReturnSine;
    if (facesRoute && !isBlocked) {
      // It remembers the side for a while, or it would turn back at every dent in the outline.
      bypass.direction = heading;
      if (count_ == 0) bypass.distance -= kCrowd.bypassDecayRate * step;
      if (bypass.distance < 0) EndBypass(tick_, self_.slot);
      return false;
    }
    const Vec2 start = facesRoute ? heading : Tangent(bypass.direction, kCrowd.bypassReturnSine, -side);
    bypass.direction = Normalize(TurnPastAll(start, side));
    bypass.distance += step;
    const float maxDistance = kCrowd.maxBypassDistance * (bypass.hasTurnedBack ? 2.0f : 1.0f);
    const bool isClosed = bypass.distance > maxDistance || IsClosedByWall(bypass.direction, self_.wallNormal);
    if (isClosed && bypass.hasTurnedBack) {
      bypass.failedRemaining = self_.remaining;
      return false;
    }
    if (isClosed) {
      side = static_cast<std::int8_t>(-side);
      bypass.direction = -bypass.direction;
      bypass.hasTurnedBack = true;
    }
    return true;
  }

  [[nodiscard]] std::span<const Obstacle> Obstacles() const { return {obstacles_.data(), count_}; }

  [[nodiscard]] Vec2 TurnPastAll(Vec2 direction, int side) const {
    for (int pass = 0; pass < kCrowd.bypassPasses; ++pass) {
      for (const Obstacle& obstacle : Obstacles()) {
        if (obstacle.Blocks(direction)) direction = Tangent(obstacle.toward, obstacle.sine, side);
      }
    }
    return direction;
  }

  // Whether the way leads into a wall, and sliding along that leads into a body.
  [[nodiscard]] bool IsClosedByWall(Vec2 direction, Vec2 wallNormal) const {
    const float intoWall = -Dot(direction, wallNormal);
    if (intoWall <= kCrowd.maxWallCosine) return false;
    if (intoWall > kCrowd.headOnWallCosine) return true;
    const Vec2 along = Normalize(direction + wallNormal * intoWall);
    return std::ranges::any_of(Obstacles(), [&](const Obstacle& one) { return one.isTouching && one.Blocks(along); });
  }

  const CrowdTick& tick_;
  const BodyProxy& self_;
  std::array<Obstacle, kMaxNeighbours> obstacles_;
  std::uint32_t count_ = 0;
  float blockerGap_ = 1e30f;
  std::int8_t nearerSide_ = 0;  // For passing the nearest body that is in the way; 0 if none is.
};

}  // namespace

std::optional<Vec2> ChooseBypassVelocity(const CrowdTick& tick, const BodyBatch& batch, std::size_t lane) {
  BypassQuery query(tick, *batch.bodies[lane]);
  for (const NeighbourRow& row : std::span(batch.rows).first(batch.rowCount)) {
    if (row.distance[lane] > 0 && !row.bodies[lane]->Is(IsAgent))
      query.AddBody({*row.bodies[lane], {row.offsetX[lane], row.offsetZ[lane]}, row.distance[lane], row.radius[lane]});
  }
  return query.ChooseVelocity(tick.dt);
}

bool HasSteppedAlongBypass(const CrowdTick& tick, const BodyProxy& self) {
  const Vec2 step = ToGround(self.position) - tick.memories.progress[self.slot].lastPosition;
  const AgentBypass bypass = tick.memories.rare->Read(self.slot).bypass;
  return bypass.isTurned && Dot(step, bypass.direction) > kCrowd.minBypassSpeed * self.desiredSpeed * tick.dt;
}

void EndBypass(const CrowdTick& tick, Slot slot) {
  if (AgentRareState* rare = tick.memories.rare->Find(slot)) rare->bypass = {};
  tick.memories.progress[slot].bypassSide = 0;
}

}  // namespace butai::detail
