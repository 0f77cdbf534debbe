// Turns each agent's goal into a point to steer at. Lengths here are in metres, and are converted to cells for the
// rest.
#pragma once

#include <string_view>

#include "butai/stage/nav_status.hpp"
#include "follower.hpp"
#include "planner.hpp"
#include "shared_goals.hpp"

namespace butai::navigation {

/// What an agent asks for in one tick. Points are (x, z).
struct MoveRequest {
  /// False if it has no goal, or its target is gone.
  bool isSet = false;
  /// One of the maps given to Step; null for an agent with no map.
  const MapView* map = nullptr;
  /// Any number but 0 that names the object it follows; 0 if the goal is a point.
  std::uint64_t target = 0;
  Vec2 position{};
  Vec2 point{};
  float radius = 0;
  /// Between centres.
  float stopDistance = 0;
  /// The room that it takes to brake from its top speed.
  float brakingDistance = 0;
  /// The heights of its feet and of the goal's, and its own height.
  float feet = 0;
  float goalFeet = 0;
  float height = 0;
  nav::LinkKinds links{};
  float stepHeight = 0;
};

/// The result for one agent, and what it remembers. Keep one for each agent, in the snapshot.
struct NavAgent {
  /// In the world. Meaningful while Moving. On a stage, this and the next two are up to date only for Publish.
  Vec2 steerPoint{};
  /// Metres along the route to where it should stop; 0 unless Moving.
  float remaining = 0;
  /// The metres that it has for braking: `remaining`, or less before a sharp corner.
  float brakingRoom = 0;
  /// Never Stuck, which only the crowd can tell.
  NavStatus status = NavStatus::Idle;
  MoveMode mode = MoveMode::NoGoal;
  /// The goal is more steeply above or below it than any stair.
  bool isOnOtherFloor = false;
  bool isGoalOffMap = false;
  FollowerState follower;
};

/// An agent that has arrived sets off again only beyond kDepartureRange, so that its status is steady.
inline constexpr float kArrivalRange = 0.05f;
inline constexpr float kDepartureRange = 0.15f;

/// A goal is on another floor if its height differs by more than this, and this slope.
inline constexpr float kOtherFloorHeight = 1.5f;
inline constexpr float kOtherFloorSlope = 0.6f;

/// A few words on why the agent has its status.
std::string_view ReasonFor(NavStatus status, MoveMode mode);

/// All that navigation keeps from tick to tick, apart from the NavAgents. It is cheap to copy.
class Router {
 public:
  /// Memory that carries nothing from one tick to the next.
  struct Scratch {
    PathRequests requests;
    SharedGoals::Scratch grouping;
    Planner::Scratch planner;
  };

  /// Runs one tick. An agent's index may change between ticks. `agents` has:
  ///   size(), RequestOf(i) and NavAgentOf(i);
  ///   ForEachToUpdate(tick, regroups, visit), which calls visit(i) for each agent that it can't answer for itself.
  ///     Each chunk of PathRequests::kChunkSize agents may have its own thread, and is visited in order;
  ///   Publish(i, navAgent), called once or twice with the answer, after which RequestOf(i) is not called again.
  template <class Agents>
  void Step(Agents& agents, std::span<const MapView> maps, Scratch& scratch) {
    ++tick_;
    const bool hasLeaders = sharedGoals_.FollowLeaders([&](std::size_t i) {
      RouteQuery query;
      return i < agents.size() && MakeQuery(agents.RequestOf(i), query) ? std::optional(query) : std::nullopt;
    });
    work_ = sharedGoals_.Expand(maps, tick_);

    const bool regroups = !hasLeaders || tick_ % kTicksBetweenGroupings == 0;
    PathRequests& requests = scratch.requests;
    requests.Reset(agents.size());
    agents.ForEachToUpdate(tick_, regroups, [&](std::size_t i) { UpdateAgent(agents, i, regroups, requests); });
    Plan(regroups, scratch);
    for (const std::size_t i : scratch.planner.served) {
      NavAgent& navAgent = agents.NavAgentOf(i);
      Update(requests[i].query, navAgent, i);
      agents.Publish(i, navAgent);
    }
  }

  /// The rest of an agent's route in the world, from its feet; empty unless it is Moving. Only on a surface do the
  /// other points have heights.
  [[nodiscard]] std::vector<Vec3> Trace(const MoveRequest& request, const NavAgent& navAgent) const;
  [[nodiscard]] const SharedGoals& GetSharedGoals() const { return sharedGoals_; }
  [[nodiscard]] const Planner& GetPlanner() const { return planner_; }
  /// The nodes that the last tick spent on fields and searches.
  [[nodiscard]] std::int64_t Work() const { return work_; }
  [[nodiscard]] std::uint64_t Hash() const;

  /// False if the request is not for a route on its map.
  static bool MakeQuery(const MoveRequest& request, RouteQuery& query) {
    if (!request.isSet || request.map == nullptr || !IsValid(request)) return false;
    const float scale = request.map->cellsPerMetre;
    query.map = request.map;
    query.target = request.target;
    query.from = (request.position - request.map->origin) * scale;
    query.to = (request.point - request.map->origin) * scale;
    query.radius = request.radius * scale;
    query.stopDistance = std::max(request.stopDistance, 0.0f) * scale;
    query.isFast = request.brakingDistance * scale > 1;
    query.links = request.links;
    query.fromHeight = request.feet;
    query.toHeight = request.goalFeet;
    query.height = request.height;
    query.stepHeight = request.stepHeight;
    query.rise = request.map->surface != nullptr ? (request.goalFeet - request.feet) * scale : 0;
    return request.map->Contains(query.from);
  }

 private:
  static constexpr std::uint32_t kTicksBetweenGroupings = 16;
  // Below a goal that it can't get to, one place is as good as the next. It doesn't push back to the nearest from
  // within this and its own width, or two that wait there would take turns for ever.
  static constexpr float kWaitingRange = 1;

  // False for NaN too.
  static bool IsValid(const MoveRequest& request) {
    const bool hasHeights = request.map != nullptr && request.map->surface != nullptr;
    const float heights = hasHeights ? std::abs(request.goalFeet - request.feet) + request.height : 0;
    return LengthSquared(request.point - request.position) + request.radius + std::abs(request.stopDistance) + heights <
               1e18f &&
           request.radius >= 0 && request.height >= 0;
  }

  static void SetResult(NavAgent& navAgent, MoveMode mode, Vec2 steerPoint, float remaining,
                        float departureRange = kDepartureRange) {
    const float range = navAgent.status == NavStatus::Arrived ? departureRange : kArrivalRange;
    if (mode >= MoveMode::GoalInWall) {
      navAgent.status = NavStatus::Unreachable;
    } else if (mode >= MoveMode::WaitingForField) {
      navAgent.status = NavStatus::Pending;
    } else {
      navAgent.status = remaining > range || mode == MoveMode::LeavingWall ? NavStatus::Moving : NavStatus::Arrived;
    }
    navAgent.mode = mode;
    navAgent.steerPoint = steerPoint;
    navAgent.brakingRoom = navAgent.remaining = navAgent.status == NavStatus::Moving ? remaining : 0;
  }

  static void UpdateWithoutMap(const MoveRequest& request, NavAgent& navAgent) {
    navAgent.follower.mapKey = 0;
    navAgent.follower.hasLink = navAgent.follower.isBelowGoal = navAgent.isOnOtherFloor = false;
    navAgent.isGoalOffMap = true;
    if (!request.isSet) {
      if (navAgent.status != NavStatus::Idle) navAgent = {};
      navAgent.isGoalOffMap = false;
    } else if (!IsValid(request)) {
      SetResult(navAgent, MoveMode::NotANumber, {}, 0);
    } else {
      SetResult(navAgent, MoveMode::OffMap, request.point,
                Distance(request.position, request.point) - std::max(request.stopDistance, 0.0f));
    }
  }

  void Update(const RouteQuery& query, NavAgent& navAgent, std::size_t index) const {
    FollowerState& follower = navAgent.follower;
    if (IsCheckDue(query, follower, tick_))
      UpdateWaypoint(RouteQuery(query), follower, GetSources(), static_cast<std::uint32_t>(index));
    const SteerTarget steerTarget = SteerTargetOf(query, follower);
    const float cellSize = query.map->cellSize;
    SetResult(navAgent, steerTarget.mode, query.map->origin + steerTarget.point * cellSize,
              steerTarget.remaining * cellSize,
              follower.isBelowGoal ? kWaitingRange + 2 * query.radius * cellSize : kDepartureRange);
    navAgent.brakingRoom = std::min(navAgent.remaining, steerTarget.toCorner * cellSize);
    const float pastStair = std::abs(query.rise) - kOtherFloorHeight * query.map->cellsPerMetre;
    navAgent.isOnOtherFloor = pastStair > 0 && pastStair > kOtherFloorSlope * Distance(query.from, query.to);
    navAgent.isGoalOffMap = !query.map->Contains(query.to);
  }

  template <class Agents>
  void UpdateAgent(Agents& agents, std::size_t i, bool regroups, PathRequests& requests) const {
    const MoveRequest request = agents.RequestOf(i);
    NavAgent& navAgent = agents.NavAgentOf(i);
    if (RouteQuery query; MakeQuery(request, query)) {
      Update(query, navAgent, i);
      const PathNeed need = NeedOf(query, navAgent.follower, tick_, regroups);
      if (need != PathNeed::Nothing) requests.Add(i, need, {query, &navAgent.follower});
    } else {
      UpdateWithoutMap(request, navAgent);
    }
    agents.Publish(i, navAgent);
  }

  [[nodiscard]] RouteSources GetSources() const { return {planner_.GetPaths(), sharedGoals_, tick_}; }
  void Plan(bool regroups, Scratch& scratch);

  SharedGoals sharedGoals_;
  Planner planner_;
  std::uint32_t tick_ = 0;
  std::size_t waitingBefore_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace butai::navigation
