// What the rules of the crowd read and write, for one agent a lane.
#if defined(BUTAI_CROWD_AGENT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_CROWD_AGENT_LANES
#undef BUTAI_CROWD_AGENT_LANES
#else
#define BUTAI_CROWD_AGENT_LANES
#endif

#include "crowd_agent.hpp"
#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

// What an agent knows of another body. The fields are those of BodyProxy.
struct BodyLanes {
  Vec2s position;
  Floats height;  // Of its centre.
  Floats radius;
  Vec2s velocity;
  Vec2s heading;
  Floats remaining;
  Words goalKey;
  Floats urgency;
  Words id;
  Words flags;

  [[nodiscard]] HWY_INLINE Mask Is(std::uint32_t flag) const { return HasAny(flags, flag); }
};

template <class Proxy>
HWY_INLINE BodyLanes LoadBodies(Proxy* const* proxies, Words flags) {
  const auto [x, y, z, radius] = LoadQuad(proxies, offsetof(BodyProxy, position));
  const auto [velocityX, velocityZ, headingX, headingZ] = LoadQuad(proxies, offsetof(BodyProxy, velocity));
  const auto [remaining, goalKey, urgency, id] = LoadQuad(proxies, offsetof(BodyProxy, remaining));
  return {{x, z},  y,          radius, {velocityX, velocityZ}, {headingX, headingZ}, remaining, BitsOf(goalKey),
          urgency, BitsOf(id), flags};
}

// And of itself.
struct AgentLanes : BodyLanes {
  Floats maxSpeed;
  Floats desiredSpeed;
  Floats maxSpeedChange;  // In one tick.
  Vec2s wallNormal;
};

HWY_INLINE AgentLanes LoadSelves(BodyProxy* const* proxies) {
  const Words flags = BitsOf(LoadQuad(proxies, offsetof(BodyProxy, halfHeight)).d);
  const Quad speeds = LoadQuad(proxies, offsetof(BodyProxy, maxSpeed));
  const Quad wall = LoadQuad(proxies, offsetof(BodyProxy, wallNormal));
  return {LoadBodies(proxies, flags), speeds.a, speeds.c, speeds.d, {wall.a, wall.b}};
}

// Of the neighbours that have arrived at an agent's own goal.
struct ArrivedNeighbours {
  Mask isAnyNear;
  Mask isGoalShared;  // With any neighbour, whether that has arrived or not.
  // Of those just ahead.
  Mask isAnyTouching;
  Mask isAnyNearerGoal;
  Floats maxHeightStep;  // Between their centres and its own.
};

// As AgentProgress.
struct ProgressLanes {
  Vec2s lastPosition;
  Vec2s lastProgressAt;
  Words lastGoalKey;
  Floats advance;
  Floats blockedSeconds;
  Floats lostGround;
  Floats stalledSeconds;
  Floats prioritySeconds;
  Floats urgency;
  Floats inheritedUrgency;
  Floats detourSeconds;
  Floats packedRemaining;
  Floats packedLookAhead;
  Floats detourSide;
  Mask isPacked;
  Mask isStuck;
  Words bypassSide;  // Still in its place in the word of small fields.
};

// The bytes of that word.
inline constexpr std::uint32_t kDetourRight = 0x01;
inline constexpr std::uint32_t kDetourLeft = 0xFF;
inline constexpr std::uint32_t kIsPacked = 0x100;
inline constexpr std::uint32_t kIsStuck = 0x10000;
inline constexpr std::uint32_t kBypassSide = 0xFF000000;
static_assert(std::endian::native == std::endian::little && offsetof(AgentProgress, detourSide) == 60 &&
              offsetof(AgentProgress, isPacked) == 61 && offsetof(AgentProgress, isStuck) == 62 &&
              offsetof(AgentProgress, bypassSide) == 63);

HWY_INLINE Words BypassSideOf(const AgentProgress& progress) {
  return std::uint32_t{static_cast<std::uint8_t>(progress.bypassSide)} << std::countr_zero(kBypassSide);
}

HWY_INLINE ProgressLanes LoadProgress(AgentProgress* const* agents) {
  const auto [x, z, progressX, progressZ] = LoadQuad(agents, offsetof(AgentProgress, lastPosition));
  const auto [goalKey, advance, blocked, lostGround] = LoadQuad(agents, offsetof(AgentProgress, lastGoalKey));
  const auto [stalled, priority, urgency, inherited] = LoadQuad(agents, offsetof(AgentProgress, stalledSeconds));
  const auto [detour, remaining, lookAhead, smallFields] = LoadQuad(agents, offsetof(AgentProgress, detourSeconds));
  const Words bytes = BitsOf(smallFields);
  const Floats side = Select(HasAll(bytes, kDetourLeft), -1.0f, Select(HasAny(bytes, kDetourRight), 1.0f, 0.0f));
  return {{x, z},
          {progressX, progressZ},
          BitsOf(goalKey),
          advance,
          blocked,
          lostGround,
          stalled,
          priority,
          urgency,
          inherited,
          detour,
          remaining,
          lookAhead,
          side,
          HasAny(bytes, kIsPacked),
          HasAny(bytes, kIsStuck),
          bytes & kBypassSide};
}

HWY_INLINE void StoreProgress(const ProgressLanes& lanes, AgentProgress* const* agents) {
  const Words bytes = WordIf(lanes.detourSide > 0.0f, kDetourRight) | WordIf(lanes.detourSide < 0.0f, kDetourLeft) |
                      WordIf(lanes.isPacked, kIsPacked) | WordIf(lanes.isStuck, kIsStuck) | lanes.bypassSide;
  StoreQuad({lanes.lastPosition.x, lanes.lastPosition.y, lanes.lastProgressAt.x, lanes.lastProgressAt.y}, agents,
            offsetof(AgentProgress, lastPosition));
  StoreQuad({FromBits(lanes.lastGoalKey), lanes.advance, lanes.blockedSeconds, lanes.lostGround}, agents,
            offsetof(AgentProgress, lastGoalKey));
  StoreQuad({lanes.stalledSeconds, lanes.prioritySeconds, lanes.urgency, lanes.inheritedUrgency}, agents,
            offsetof(AgentProgress, stalledSeconds));
  StoreQuad({lanes.detourSeconds, lanes.packedRemaining, lanes.packedLookAhead, FromBits(bytes)}, agents,
            offsetof(AgentProgress, detourSeconds));
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
