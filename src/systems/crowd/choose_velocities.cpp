// The rules that hold for every agent run in lanes. What few agents need is done here for one at a time.
#include "choose_velocities.hpp"

#include "bypass.hpp"
#include "physics/shapes.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "choose_velocities.cpp"
#include <hwy/foreach_target.h>

#include "avoidance-inl.hpp"
#include "progress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {

void ChooseInLanes(const CrowdTick& tick, BodyBatch& batch) {
  const float dt = tick.dt;
  const AgentLanes self = LoadSelves(batch.bodies.data());
  AvoidanceQuery query(self);
  for (const NeighbourRow& row : std::span(batch.rows).first(batch.rowCount)) query.AddNeighbours(row);
  const ArrivedNeighbours& arrived = query.GetArrivedNeighbours();

  AgentProgress spare;
  PerLane<AgentProgress*> stored;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const BodyProxy& proxy = *batch.bodies[lane];
    stored[lane] = proxy.Is(IsAgent) ? &tick.memories.progress[proxy.slot] : &spare;
  }
  ProgressLanes progress = LoadProgress(stored.data());
  progress.inheritedUrgency = query.GetInheritedUrgency();
  const Mask wasPacked = progress.isPacked;
  const Mask wasStuck = progress.isStuck;
  const Mask rests = StaysAtRest(self, progress, arrived);
  PerLane<AgentProgress*> changed = stored;
  for (const std::size_t lane : LanesOf(rests)) {
    stored[lane]->inheritedUrgency = LaneOf(progress.inheritedUrgency, lane);
    changed[lane] = &spare;
  }

  LaneSet goingRound;
  for (const std::size_t lane : LanesOf(progress.bypassSide != 0U && !rests)) {
    if (!batch.bodies[lane]->Is(IsWalking)) EndBypass(tick, batch.bodies[lane]->slot);
    if (HasSteppedAlongBypass(tick, *batch.bodies[lane])) goingRound.Add(lane);
  }
  progress.bypassSide = WordIf(self.Is(IsWalking), progress.bypassSide);
  Floats ownDt = dt;
  for (std::size_t lane = 0; lane < kLanes && !tick.recordsIfSlowed.empty(); ++lane)
    SetLane(ownDt, lane, dt * tick.TimeScaleOf(batch.bodies[lane]->slot));
  TrackProgress(self, progress, arrived, MaskOf(goingRound), dt, ownDt);

  const Mask walks = self.Is(IsWalking) && !progress.isPacked;
  const Mask isHeldByWall = walks && Dot(self.wallNormal, self.heading) < -kCrowd.lipCosine && !query.IsAnyAhead() &&
                            progress.blockedSeconds > kCrowd.blockedSeconds &&
                            progress.blockedSeconds < kCrowd.stuckSeconds;
  for (const std::size_t lane : LanesOf(isHeldByWall)) tick.isAtLip[batch.bodies[lane]->slot] = 1;

  Vec2s desired{0.0f, 0.0f};
  LaneSet bypassing;
  for (const std::size_t lane : LanesOf(walks && (query.IsAnyNoAgent() || progress.bypassSide != 0U))) {
    if (const std::optional<Vec2> velocity = ChooseBypassVelocity(tick, batch, lane)) {
      SetLane(desired, lane, *velocity);
      bypassing.Add(lane);
    }
    progress.bypassSide = SelectWords(MaskOf({1U << lane}), BypassSideOf(*stored[lane]), progress.bypassSide);
  }
  const Mask followsRoute = walks && !MaskOf(bypassing);
  desired = Select(followsRoute, query.DesiredVelocity(progress, followsRoute), desired);
  StoreProgress(progress, changed.data());
  const Mask hasNewStatus = progress.isPacked != wasPacked || progress.isStuck != wasStuck;
  for (const std::size_t lane : LanesOf(self.Is(IsAgent) && !rests && hasNewStatus)) {
    AgentState& state = tick.agents[batch.bodies[lane]->slot].internal;
    state.isPacked = stored[lane]->isPacked;
    state.isStuck = stored[lane]->isStuck;
  }
  for (const std::size_t lane : LanesOf(self.Is(HasDrift)))
    SetLane(desired, lane,
            CancelDrift(LaneOf(desired, lane), tick.memories.rare->Read(batch.bodies[lane]->slot).drift,
                        batch.bodies[lane]->maxSpeed));

  const Vec2s chosen = query.Limit(self.velocity + ClampLength(desired - self.velocity, self.maxSpeedChange));
  Vec2s velocity = Select(self.Is(IsAgent), chosen, self.velocity);
  for (const std::size_t lane : LanesOf(self.Is(BodyProxy::Driven) && !self.Is(IsAgent))) {
    const Slot slot = batch.bodies[lane]->slot;
    SetLane(velocity, lane, tick.agents[slot].internal.link.velocity * tick.TimeScaleOf(slot));
  }
  Store(velocity.x, batch.velocityX.data());
  Store(velocity.y, batch.velocityZ.data());
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {

HWY_EXPORT(ChooseInLanes);

void ChooseVelocities(const CrowdTick& tick, BodyBatch& batch) { HWY_DYNAMIC_DISPATCH(ChooseInLanes)(tick, batch); }

}  // namespace butai::detail
#endif
