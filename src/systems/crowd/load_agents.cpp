#include "load_agents.hpp"

#include <utility>

#include "crowd_agent.hpp"
#include "navigation/walkable_ground.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "load_agents.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

constinit const Agent kNoAgent{.enabled = false};
constinit const AgentProgress kNoProgress;

// To the others it is no agent, so they keep clear of it, and it is so heavy that they can't knock it off its way.
// It only shoves them, since one that is struck no longer keeps to its map.
void LoadAgentOnLink(const Agent& agent, float timeScale, LoadBatch& batch, std::size_t lane) {
  constexpr float kMassFactor = 1000;
  if (agent.internal.link.isManual) return;
  const Vec2 heading =
      butai::Normalize(agent.internal.steerTarget.point - Vec2(batch.positionX[lane], batch.positionZ[lane]));
  batch.flags[lane] |= BodyProxy::Driven | BodyProxy::GivesNoImpulse;
  batch.inverseMass[lane] /= kMassFactor;
  batch.maxSpeed[lane] = butai::Length(agent.internal.link.velocity) * timeScale;
  batch.headingX[lane] = heading.x;
  batch.headingZ[lane] = heading.y;
}

// It makes up for moving ground only if the point that it steers for stands still. A target on the same deck doesn't.
void LoadGround(const CrowdTick& tick, Slot slot, std::uint32_t& flags) {
  const Vec2 groundVelocity = butai::ToGround(tick.bodies[slot].GroundVelocity());
  const AgentSteerTarget& target = tick.agents[slot].internal.steerTarget;
  const bool hasGoal = target.status == NavStatus::Moving || target.status == NavStatus::Arrived;
  AgentRareState& rare = tick.memories.rare->Write(slot);
  if (std::exchange(rare.lastSteerPoint, target.point) == target.point && hasGoal) {
    rare.drift = groundVelocity;
    flags |= HasDrift;
  } else {
    tick.memories.progress[slot].lastPosition += groundVelocity * tick.dt;
    tick.memories.progress[slot].lastProgressAt += groundVelocity * tick.dt;
  }
}

HWY_INLINE Floats DesiredSpeed(Floats maxSpeed, Floats maxSpeedChange, Floats remaining, Floats slowingDistance,
                               Floats brakingRoom, float dt) {
  const Floats slowed = Min(maxSpeed, Max(kCrowd.minArrivalSpeed, maxSpeed * remaining / slowingDistance));
  const Floats speed = Select(remaining < slowingDistance, slowed, maxSpeed);
  // No faster than lets it stop in time, or turn within the distance left, so it never circles its goal.
  const Floats limitSquared = maxSpeedChange / dt * brakingRoom;
  return Min(Select(speed * speed > limitSquared, Sqrt(limitSquared), speed), remaining / dt);
}

// One that is in the air, or has been struck, goes where that takes it.
HWY_INLINE Mask CanKeepToMap(Words flags, Vec2s velocity, Floats maxSpeed) {
  constexpr float kStruckSpeed = 1.1f;  // As a part of its top speed.
  const Floats limit = kStruckSpeed * maxSpeed + kCrowd.minArrivalSpeed;
  return HasAny(flags, BodyProxy::Grounded) && LengthSquared(velocity) <= limit * limit;
}

}  // namespace

void LoadInLanes(const CrowdTick& tick, LoadBatch& batch) {
  const float dt = tick.dt;
  PerLane<const Agent*> pointers;
  tick.agents.FindAll(std::span(batch.slots).first(kLanes), pointers.data(), &kNoAgent);
  PerLane<const AgentProgress*> progressPointers;
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    progressPointers[lane] = pointers[lane] != &kNoAgent ? &tick.memories.progress[batch.slots[lane]] : &kNoProgress;
  const Records progress(progressPointers.data());
  const Records agents(pointers.data());
  const AgentState& state = agents->internal;
  const Words given = Load(batch.flags.data());
  const Mask isEnabled = given != 0U && agents.Read(agents->enabled) && !agents.Read(state.isSuspended);
  const Mask isOnLink = isEnabled && (agents.Read(state.link.isCrossing) || agents.Read(state.link.isPushing));
  const Mask isAgent = isEnabled && !isOnLink;
  const Words status = agents.Read(state.steerTarget.status);
  const Mask isMoving = isAgent && status == static_cast<std::uint32_t>(NavStatus::Moving);
  const Mask isPacked = isMoving && progress.Read(progress->isPacked);
  const Mask isWalking = isMoving && !isPacked;

  agents.PrefetchAhead(0, 2);
  Floats timeScale = 1.0f;
  for (std::size_t lane = 0; lane < kLanes && !tick.recordsIfSlowed.empty(); ++lane)
    SetLane(timeScale, lane, tick.TimeScaleOf(batch.slots[lane]));
  const Floats maxSpeed =
      Select(isAgent, Max(0.0f, agents.Read(agents->maxSpeed)) * agents.Read(state.speedShare) * timeScale, 0.0f);
  const Floats maxSpeedChange =
      Select(isAgent, Max(0.0f, agents.Read(agents->acceleration)) * dt * timeScale * timeScale, 0.0f);
  const Floats remaining = Select(isMoving, agents.Read(state.steerTarget.remaining), 0.0f);
  const Floats desiredSpeed =
      Select(isMoving,
             DesiredSpeed(maxSpeed, maxSpeedChange, remaining, agents.Read(agents->slowingDistance),
                          agents.Read(state.steerTarget.brakingRoom), dt),
             0.0f);
  const Vec2s position{Load(batch.positionX.data()), Load(batch.positionZ.data())};
  const Vec2s heading = Select(isMoving, Normalize(agents.Read(state.steerTarget.point) - position), Vec2s{0.0f, 0.0f});
  progress.PrefetchAhead();
  const Floats walkingLookAhead =
      Min(desiredSpeed * kCrowd.lookAheadSeconds, kCrowd.maxLookAheadRadii * Load(batch.radius.data()));
  const Floats lookAhead =
      Select(isPacked, progress.Read(progress->packedLookAhead), Select(isWalking, walkingLookAhead, 0.0f));
  const Floats urgency = Max(progress.Read(progress->urgency), progress.Read(progress->inheritedUrgency));
  const Words goalKey = agents.Read(state.steerTarget.goalKey);
  // Every walker goes a moment without progress, which is no hold-up.
  const Floats blockedSeconds = progress.Read(progress->blockedSeconds);
  const Floats secondsHeld = Select(blockedSeconds > kCrowd.blockedSeconds, blockedSeconds, 0.0f);
  const Mask hasNewTime = isAgent && secondsHeld != agents.Read(state.secondsHeld);

  const Vec2s velocity{Load(batch.velocityX.data()), Load(batch.velocityZ.data())};
  const Mask isConfined =
      (agents.Read(agents->keepsToMap) && CanKeepToMap(given, velocity, maxSpeed)) || !HasAny(given, BodyProxy::Solid);
  const Words flags = WordIf(isWalking, IsWalking) |
                      WordIf(isPacked || status == static_cast<std::uint32_t>(NavStatus::Arrived), HasArrived) |
                      WordIf(isWalking && progress.Read(progress->prioritySeconds) > 0.0f, HasPriority) |
                      WordIf(isConfined, (agents.Read(state.steerTarget.mapIndex) + 1U) << kMapShift) | IsAgent |
                      BodyProxy::Driven;
  agents.PrefetchAhead(1, 2);
  Store(given | WordIf(isAgent, flags), batch.flags.data());
  Store(heading.x, batch.headingX.data());
  Store(heading.y, batch.headingZ.data());
  Store(remaining, batch.remaining.data());
  Store(Select(isWalking, urgency, 0.0f), batch.urgency.data());
  Store(maxSpeed, batch.maxSpeed.data());
  Store(lookAhead, batch.lookAhead.data());
  Store(desiredSpeed, batch.desiredSpeed.data());
  Store(maxSpeedChange, batch.maxSpeedChange.data());
  Store(WordIf(isAgent, goalKey), batch.goalKey.data());

  for (const std::size_t lane : LanesOf(isOnLink)) LoadAgentOnLink(agents[lane], LaneOf(timeScale, lane), batch, lane);
  for (const std::size_t lane : LanesOf(isAgent && HasAny(given, BodyProxy::Carried)))
    LoadGround(tick, batch.slots[lane], batch.flags[lane]);
  for (const std::size_t lane : LanesOf(hasNewTime))
    tick.agents[batch.slots[lane]].internal.secondsHeld = LaneOf(secondsHeld, lane);
}

std::uint32_t FindInLanes(const CrowdTick& tick, const BodyProxy* first) {
  const Records proxies(Consecutive<const BodyProxy>{first});
  const Words flags = proxies.Read(proxies->flags);
  const Vec2s from = ToGround(proxies.Read(proxies->position));
  const Vec2s to = ToGround(proxies.Read(proxies->target));
  const Words mapBits = flags >> kMapShift;
  Mask left = mapBits != 0U;
  const Mask isAtWall = left && !IsZero(proxies.Read(proxies->wallNormal));
  Mask needsTest = left && !HasAny(flags, BodyProxy::Solid);
  // As a rule all are on one map.
  while (Any(left)) {
    const std::uint16_t index = MapIndexOf(first[*LanesOf(left)]);
    const navigation::CellRounding rounding = CellRoundingOf(tick.maps[index]);
    const Vec2s origin{rounding.origin.x, rounding.origin.y};
    const Vec2s start = (from - origin) * rounding.scale;
    const Vec2s end = (to - origin) * rounding.scale;
    const Mask isOnMap = mapBits == index + 1U;
    needsTest = needsTest || (isOnMap && (Floor(start.x + rounding.offset) != Floor(end.x + rounding.offset) ||
                                          Floor(start.y + rounding.offset) != Floor(end.y + rounding.offset)));
    left = left && !isOnMap;
  }
  LaneSet lanes = LanesOf(needsTest);
  for (const std::size_t lane : LanesOf(isAtWall)) {
    if (tick.isAtLip[first[lane].slot] != 0) lanes.Add(lane);
  }
  return lanes.bits;
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {

HWY_EXPORT(LoadInLanes);
HWY_EXPORT(FindInLanes);

void LoadAgents(const CrowdTick& tick, LoadBatch& batch) { HWY_DYNAMIC_DISPATCH(LoadInLanes)(tick, batch); }

std::uint32_t FindAgentsToConfine(const CrowdTick& tick, const BodyProxy* proxies) {
  return HWY_DYNAMIC_DISPATCH(FindInLanes)(tick, proxies);
}

}  // namespace butai::detail
#endif
