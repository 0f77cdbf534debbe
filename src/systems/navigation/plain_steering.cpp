#include "plain_steering.hpp"

#include <algorithm>

#include "physics/motor.hpp"
#include "simd/targets.hpp"
#include "world/component_list.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plain_steering.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;
using namespace navigation;
using NavAgents = Records<const NavAgent* const*>;

template <class Enum>
HWY_INLINE Mask Is(Words value, Enum wanted) {
  return value == static_cast<std::uint32_t>(wanted);
}

// As RouteQuery.
struct QueryLanes {
  Vec2s from;
  Vec2s to;
  Floats radius;
  Floats stopDistance;
  Floats rise;
};

HWY_INLINE Mask Contains(const MapView& map, Vec2s point) {
  if (map.surface != nullptr) return !NoLanes();
  return point.x >= 0.0f && point.y >= 0.0f && point.x < map.size.x && point.y < map.size.y;
}

HWY_INLINE Mask IsCheckDue(const MapView& map, const QueryLanes& query, const NavAgents& agents, std::uint32_t tick) {
  const FollowerState& follower = agents->follower;
  const Vec2s checkedFrom = agents.Read(follower.checkedFrom);
  const Vec2s waypoint = agents.Read(follower.waypoint.at);
  const Vec2s leg = waypoint - checkedFrom;
  const Floats rise = kRiseWeight * (query.rise - agents.Read(follower.checkedRise));
  const Floats squaredToGoal = LengthSquared(query.to - query.from);
  Floats farthestSquared = kLookAhead * kLookAhead / 9;
  if (map.surface != nullptr) {
    const Mask isOnLongLine =
        Is(agents.Read(follower.mode), MoveMode::Straight) && squaredToGoal > kStraightLookAhead * kStraightLookAhead;
    farthestSquared = Select(isOnLongLine, kStraightLookAhead * kStraightLookAhead / 9, farthestSquared);
  }
  const Floats range = kLookAhead + query.radius;
  const Mask hasChangedNear = query.from.x + range >= map.changedLow.x && query.from.x - range <= map.changedHigh.x &&
                              query.from.y + range >= map.changedLow.y && query.from.y - range <= map.changedHigh.y;
  return !(Words(tick) - agents.Read(follower.checkedTick) < agents.Read(follower.ticksToNextCheck)) ||
         !agents.Equals(follower.mapKey, map.key) || hasChangedNear ||
         LengthSquared(query.to - agents.Read(follower.checkedGoal)) + rise * rise >
             kRecheckDrift.base + kRecheckDrift.factor * squaredToGoal ||
         LengthSquared(query.from - checkedFrom) > farthestSquared ||
         (agents.Read(follower.lengthAfter) > 0.0f &&
          Dot(waypoint - query.from, leg) < kRecheckAtLegPart * LengthSquared(leg));
}

HWY_INLINE Mask NeedsBetterPath(const MapView& map, const QueryLanes& query, const NavAgents& agents,
                                std::uint32_t tick) {
  const FollowerState& follower = agents->follower;
  const Words age = Words(tick) - agents.Read(follower.plannedTick);
  const Floats allowed =
      Select(age < kTicksUntilExactPlan, kReplanDrift.base + kReplanDrift.factor * LengthSquared(query.to - query.from),
             kExactPlanDriftSquared);
  return !(age < kTicksBetweenPlans) && (agents.Read(follower.plannedRevision) != map.revision ||
                                         LengthSquared(query.to - agents.Read(follower.plannedFor)) > allowed);
}

// As SteerTarget.
struct SteerLanes {
  Vec2s point;
  Floats remaining;
  Floats toCorner;
  Mask isPlain;
};

HWY_INLINE SteerLanes SteerTargetOf(const SteeringPass& pass, const MapView& map, const QueryLanes& query,
                                    const NavAgents& agents) {
  const FollowerState& follower = agents->follower;
  const Words mode = agents.Read(follower.mode);
  const Mask isStraight = Is(mode, MoveMode::Straight);
  const SteerLanes straight{query.to, Length(query.from - query.to) - query.stopDistance, SteerTarget{}.toCorner,
                            isStraight};
  // The router counts the agents on fields and paths as it groups them.
  if (pass.regroups || !Any(!isStraight)) return straight;

  const Vec2s waypoint = agents.Read(follower.waypoint.at);
  const Floats toWaypoint = Length(query.from - waypoint);
  const Floats toEnd = toWaypoint + agents.Read(follower.lengthAfter);
  const Floats drift = Max(Length(agents.Read(follower.plannedFor) - query.to) - kGoalDriftTolerance, 0.0f);
  const Floats remaining = toEnd + drift - Max(query.stopDistance - agents.Read(follower.endGap), 0.0f);
  const Mask isRouted =
      Is(mode, MoveMode::Field) || (Is(mode, MoveMode::Path) && !NeedsBetterPath(map, query, agents, pass.routerTick));
  return {Select(isStraight, straight.point, waypoint), Select(isStraight, straight.remaining, remaining),
          Select(isStraight, straight.toCorner, toWaypoint + agents.Read(follower.brakingMargin)),
          isStraight || (isRouted && !agents.Read(follower.isPartial) && toEnd >= kRouteEndRange)};
}

class ChunkSteering {
 public:
  ChunkSteering(const SteeringPass& pass, std::span<const Slot> slots)
      : pass_(pass),
        world_(pass.reader.GetWorld()),
        slots_(slots),
        agents_(world_.Pool<Agent>(), slots, {.enabled = false}),
        transforms_(world_.Pool<Transform>(), slots),
        colliders_(world_.Pool<Collider>(), slots, {.size = {}}) {}

  void Run(PendingAgents& pending) {
    for (std::size_t at = 0; at < slots_.size(); at += kLanes) {
      const Mask isPending = !SteerBatch(at) && FirstLanes(std::min(kLanes, slots_.size() - at));
      for (const std::size_t lane : LanesOf(isPending))
        pending.places[pending.count++] = static_cast<std::uint8_t>(at + lane);
    }
  }

 private:
  // What each agent heads for: the place and size of an object, or a point.
  struct Goals {
    PerLane<float> x, feet, z, radius;
    PerLane<std::uint32_t> id;  // Of the object, which is there; 0 for a point.
  };

  // It keeps the objects of the last batch, which in a horde are the same.
  HWY_INLINE void ReadGoals(const Records<Agent* const*>& agents, Mask needed) {
    const Words ids = agents.Read(agents->internal.goal.target.id);
    for (const std::size_t lane : LanesOf(needed && (ids == 0U || ids != Load(goals_.id.data())))) {
      const AgentGoal& goal = agents[lane].internal.goal;
      const bool isThere = world_.Find(goal.target) != nullptr;
      const AgentSize size = isThere ? pass_.reader.SizeAt(goal.target.slot) : AgentSize{goal.point};
      goals_.x[lane] = size.feet.x;
      goals_.feet[lane] = size.feet.y;
      goals_.z[lane] = size.feet.z;
      goals_.radius[lane] = size.radius;
      goals_.id[lane] = isThere ? goal.target.id : 0;
    }
  }

  // Those that walked in the last tick, and have a goal again.
  HWY_INLINE static Mask WalksOn(const Records<Agent* const*>& agents, const ObjectRecord* const* recordPointers) {
    const Records records(recordPointers);
    const AgentState& state = agents->internal;
    records.PrefetchAhead();
    return agents.Read(state.goal.isSet) && agents.Read(agents->enabled) &&
           Is(agents.Read(state.steerTarget.status), NavStatus::Moving) &&
           !(agents.Read(state.isSuspended) || agents.Read(state.link.isCommitted) ||
             agents.Read(state.steerTarget.isImmobile) || agents.Read(state.steerTarget.isBelowGoal) ||
             records.Read(records->destroyed)) &&
           records.Read(records->enabled) && records.Read(records->parent) == kNoSlot;
  }

  // As GoalReader::Read and Router::MakeQuery. It clears `isPlain` where those would do something else.
  HWY_INLINE QueryLanes MakeQuery(const MapView& map, std::size_t at, Mask& isPlain) const {
    const Records agents(agents_.From(at));
    const Records places(transforms_.From(at));
    const Records colliders(colliders_.From(at));
    const Vec3s position = places.Read(places->position);
    const Floats scale = places.Read(places->scale);
    const Vec3s size = colliders.Read(colliders->size);
    const Words kind = colliders.Read(colliders->kind);
    const Mask isBox = Is(kind, collision::ShapeKind::Box);
    const Floats height =
        scale * Select(isBox, size.y, Select(Is(kind, collision::ShapeKind::Capsule), Max(size.x, size.y), size.x));
    const Floats radius = (Any(isBox) ? Select(isBox, Length(ToGround(size)), size.x) : size.x) * scale * 0.5f;
    const Words target = agents.Read(agents->internal.goal.target.id);
    const Floats stopDistance =
        Select(target != 0U, radius + Load(goals_.radius.data()) + agents.Read(agents->stoppingGap), 0.0f);
    const Vec2s goal{Load(goals_.x.data()), Load(goals_.z.data())};
    const Floats rise = map.surface != nullptr ? Load(goals_.feet.data()) - (position.y - height * 0.5f) : 0.0f;
    places.PrefetchAhead();
    colliders.PrefetchAhead();

    const Vec2s origin{map.origin.x, map.origin.y};
    const QueryLanes query{(ToGround(position) - origin) * map.cellsPerMetre, (goal - origin) * map.cellsPerMetre,
                           radius * map.cellsPerMetre, Max(stopDistance, 0.0f) * map.cellsPerMetre,
                           rise * map.cellsPerMetre};
    const Floats magnitude = LengthSquared(goal - ToGround(position)) + radius + Abs(stopDistance) + Abs(rise) + height;
    isPlain = isPlain && target == Load(goals_.id.data()) && magnitude < 1e17f && radius >= 0.0f && height >= 0.0f &&
              Contains(map, query.from);
    return query;
  }

  // Returns the lanes that it has dealt with.
  HWY_INLINE Mask SteerBatch(std::size_t at) {
    PerLane<Slot> slots;
    PerLane<const ObjectRecord*> recordPointers;
    PerLane<const NavAgent*> navPointers;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      slots[lane] = slots_[std::min(at + lane, slots_.size() - 1)];
      recordPointers[lane] = &world_.records[slots[lane]];
      navPointers[lane] = &pass_.navAgents[slots[lane]];
    }
    const Records agents(agents_.From(at));
    const NavAgents navAgents(navPointers.data());
    const AgentSteerTarget& published = agents->internal.steerTarget;
    agents.PrefetchAhead(0, 2);
    Mask isPlain = ShortcutLanes() && WalksOn(agents, recordPointers.data());
    if (!Any(isPlain)) return isPlain;
    // As a rule all are on one map.
    const Agent& first = agents[*LanesOf(isPlain)];
    const std::uint16_t mapIndex = pass_.maps.MapIndexOf(first);
    if (mapIndex == AgentSteerTarget::kNoMap) return NoLanes();
    const MapView& map = pass_.maps.table.views[mapIndex];
    isPlain = isPlain && agents.Equals(agents->map, first.map) && agents.Equals(agents->surface, first.surface) &&
              agents.Read(published.mapIndex) == mapIndex;

    ReadGoals(agents, isPlain);
    const QueryLanes query = MakeQuery(map, at, isPlain);
    isPlain = isPlain && !IsCheckDue(map, query, navAgents, pass_.routerTick);
    navAgents.PrefetchAhead(0, 2);
    const SteerLanes steer = SteerTargetOf(pass_, map, query, navAgents);
    const Floats remaining = steer.remaining * map.cellSize;
    const Floats pastStair = Abs(query.rise) - kOtherFloorHeight * map.cellsPerMetre;
    Mask isOnOtherFloor = pastStair > 0.0f;
    if (Any(isOnOtherFloor))
      isOnOtherFloor = isOnOtherFloor && pastStair > kOtherFloorSlope * Length(query.from - query.to);
    const Mask isGoalOnMap = Contains(map, query.to);
    agents.PrefetchAhead(1, 2);
    // Nothing else that the router sets may change.
    const Words mode = navAgents.Read(navAgents->follower.mode);
    const Words target = agents.Read(agents->internal.goal.target.id);
    isPlain = isPlain && steer.isPlain && remaining > kDepartureRange &&
              Is(navAgents.Read(navAgents->status), NavStatus::Moving) && navAgents.Read(navAgents->mode) == mode &&
              agents.Read(published.mode) == mode && !navAgents.Read(navAgents->follower.isBelowGoal) &&
              !(isOnOtherFloor != navAgents.Read(navAgents->isOnOtherFloor)) &&
              !(isOnOtherFloor != agents.Read(published.isOnOtherFloor)) &&
              isGoalOnMap != navAgents.Read(navAgents->isGoalOffMap) &&
              isGoalOnMap != agents.Read(published.isGoalOffMap);
    const Mask needsKey = isPlain && (target == 0U || agents.Read(published.goalKey) != target);

    navAgents.PrefetchAhead(1, 2);
    const Vec2s point = Vec2s{map.origin.x, map.origin.y} + steer.point * map.cellSize;
    Publish({point.x, point.y, remaining, Min(remaining, steer.toCorner * map.cellSize)}, at, isPlain);
    for (const std::size_t lane : LanesOf(needsKey))
      agents[lane].internal.steerTarget.goalKey = pass_.maps.KeyOfGoal(agents[lane].internal.goal, mapIndex);
    const Mask isBodyCheckDue = ((Load(slots.data()) + pass_.stageTick) & (kTicksBetweenBodyChecks - 1)) == 0U;
    for (const std::size_t lane : LanesOf(isPlain && isBodyCheckDue)) {
      const Body* body = bodies_.Find(slots[lane]);
      if (body != nullptr) Prefetch(&body->enabled, 2 * kTicksBetweenBodyChecks * sizeof(Body));
      pass_.reader.ReadBody(slots[lane], agents[lane].internal);
    }
    return isPlain;
  }

  HWY_INLINE void Publish(const Quad& result, std::size_t at, Mask isPlain) {
    static_assert(offsetof(AgentSteerTarget, brakingRoom) == 12);
    PerLane<Agent*> agents;
    std::copy_n(agents_.From(at), kLanes, agents.begin());
    for (const std::size_t lane : LanesOf(!isPlain)) agents[lane] = &unusedAgent_;
    StoreQuad(result, agents, offsetof(Agent, internal.steerTarget));
    for (std::size_t lane = 0; lane < kLanes; ++lane) agents[lane]->internal.goal.isSet = false;
  }

  const SteeringPass& pass_;
  const World& world_;
  std::span<const Slot> slots_;
  ComponentList<Agent> agents_;
  ComponentList<Transform> transforms_;
  ComponentList<Collider> colliders_;
  PoolView<Body> bodies_ = world_.Pool<Body>();
  Goals goals_{};
  Agent unusedAgent_;
};

}  // namespace

void SteerChunk(const SteeringPass& pass, std::span<const Slot> slots, PendingAgents& pending) {
  ChunkSteering(pass, slots).Run(pending);
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {

HWY_EXPORT(SteerChunk);

void SteerPlainAgents(const SteeringPass& pass, std::span<const Slot> slots, PendingAgents& pending) {
  HWY_DYNAMIC_DISPATCH(SteerChunk)(pass, slots, pending);
}

}  // namespace butai::detail
#endif
