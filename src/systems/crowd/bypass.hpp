// Bodies that are not agents never make room, and are not on the map. An agent follows their outline, keeping them on
// one side, until it faces along its route again. That is Pledge's algorithm, which also leads out of a pocket.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "crowd_agent.hpp"

namespace butai::detail {

class BypassQuery {
 public:
  explicit BypassQuery(const CrowdMember& self) : self_(self) {}

  void AddBody(const BodyProxy& body, const Neighbour& neighbour, Vec2 toward) {
    const Vec2 heading = self_.body.heading;
    const float contactDistance = self_.body.radius + neighbour.radius;
    const float contactSquared = contactDistance * contactDistance;
    // It goes right up to its target, or to a body that stands on its goal.
    if (body.id == self_.agent.goalKey ||
        LengthSquared(neighbour.offset - heading * self_.agent.remaining) < contactSquared)
      return;
    const float gap = neighbour.distance - contactDistance;
    const Obstacle& obstacle =
        obstacles_[count_++] = {toward, std::min(1.0f, contactDistance * kCrowd.bypassDistance / neighbour.distance),
                                gap < kCrowd.touchingGap * contactDistance};
    if (gap < blockerGap_ && obstacle.Blocks(heading) && Dot(neighbour.offset, heading) < self_.agent.remaining &&
        Dot(body.velocity, heading) < kCrowd.blockerSpeed * self_.agent.desiredSpeed) {
      blockerGap_ = gap;
      nearerSide_ = Cross(toward, heading) >= 0 ? 1 : -1;
    }
  }

  [[nodiscard]] bool IsNeeded() const { return nearerSide_ != 0 || self_.agent.progress->bypass.side != 0; }

  // Chooses the direction of the agent's bypass. Returns false if it should follow its route.
  [[nodiscard]] bool Update(Vec2 wallNormal, float dt) const {
    AgentBypass& bypass = self_.agent.progress->bypass;
    const bool isBlocked = nearerSide_ != 0;
    const Vec2 heading = self_.body.heading;
    if (bypass.side == 0) bypass = {.direction = heading, .side = nearerSide_};
    if (bypass.failedRemaining > 0) {
      if (std::abs(self_.agent.remaining - bypass.failedRemaining) > kCrowd.retryBypassDistance) bypass = {};
      return false;
    }
    const float step = Length(self_.body.velocity) * dt;
    const bool facesRoute =
        Dot(bypass.direction, heading) > 0 && std::abs(Cross(bypass.direction, heading)) < kCrowd.bypassReturnSine;
    if (facesRoute && !isBlocked) {
      // It remembers the side for a while, or it would turn back at every dent in the outline.
      bypass.direction = heading;
      if (count_ == 0) bypass.distance -= kCrowd.bypassDecayRate * step;
      if (bypass.distance < 0) bypass = {};
      return false;
    }
    const Vec2 start = facesRoute ? heading : Tangent(bypass.direction, kCrowd.bypassReturnSine, -bypass.side);
    bypass.direction = Normalize(TurnPastAll(start, bypass.side));
    bypass.distance += step;
    const float maxDistance = kCrowd.maxBypassDistance * (bypass.hasTurnedBack ? 2.0f : 1.0f);
    const bool isClosed = bypass.distance > maxDistance || IsClosedByWall(bypass.direction, wallNormal);
    if (isClosed && bypass.hasTurnedBack) {
      bypass.failedRemaining = self_.agent.remaining;
      return false;
    }
    if (isClosed) {
      bypass.side = static_cast<std::int8_t>(-bypass.side);
      bypass.direction = -bypass.direction;
      bypass.hasTurnedBack = true;
    }
    return true;
  }

  // It has given up, and the bodies are still there.
  [[nodiscard]] bool HasFailed() const { return count_ > 0 && self_.agent.progress->bypass.failedRemaining > 0; }

 private:
  struct Obstacle {
    Vec2 toward;
    float sine;  // Of half the angle that it blocks.
    bool isTouching;

    [[nodiscard]] bool Blocks(Vec2 direction) const { return IsInWay(direction, toward, sine); }
  };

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

  CrowdMember self_;
  std::array<Obstacle, kMaxNeighbours> obstacles_;
  std::uint32_t count_ = 0;
  float blockerGap_ = 1e30f;
  std::int8_t nearerSide_ = 0;  // For passing the nearest body that is in the way; 0 if none is.
};

}  // namespace butai::detail
