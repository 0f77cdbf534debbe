#include "router.hpp"

namespace butai {

std::string_view ToString(NavStatus status) {
  switch (status) {
    case NavStatus::Idle:
      return "Idle";
    case NavStatus::Pending:
      return "Pending";
    case NavStatus::Moving:
      return "Moving";
    case NavStatus::Arrived:
      return "Arrived";
    case NavStatus::Unreachable:
      return "Unreachable";
    case NavStatus::Stuck:
      return "Stuck";
  }
  return "Unknown";
}

namespace navigation {

using detail::HashCombine;

std::string_view ReasonFor(NavStatus status, MoveMode mode) {
  if (status == NavStatus::Arrived)
    return mode == MoveMode::Field || mode == MoveMode::Path ? "at the end of its route" : "at its goal";
  switch (mode) {
    case MoveMode::NoGoal:
      return "it has no goal";
    case MoveMode::OffMap:
      return "heading straight, as it is on no map";
    case MoveMode::Straight:
      return "heading straight, as the way is clear";
    case MoveMode::Field:
      return "following a shared flow field";
    case MoveMode::Path:
      return "following its own path";
    case MoveMode::LeavingWall:
      return "stepping out of a blocked cell";
    case MoveMode::WaitingForLink:
      return "waiting its turn at a link";
    case MoveMode::CrossingLink:
      return "crossing a link";
    case MoveMode::WaitingForField:
      return "waiting for a flow field to reach it";
    case MoveMode::WaitingForPath:
      return "waiting its turn for a search";
    case MoveMode::Falling:
      return "falling past its goal";
    case MoveMode::GoalInWall:
      return "the goal is deep inside a wall";
    case MoveMode::Disconnected:
      return "walls cut it off from the goal";
    case MoveMode::TooWide:
      return "every way is too narrow for its radius";
    case MoveMode::NotANumber:
      return "its goal, position or radius is not a usable number";
    case MoveMode::OffSurface:
      return "no floor near it has room for its size";
    case MoveMode::GoalOffSurface:
      return "there is no floor under the goal";
    case MoveMode::NoWay:
      return "no way leads to the goal, for its size and its kinds of link";
  }
  return "";
}

void Router::Plan(bool regroups, Scratch& scratch) {
  PathRequests& requests = scratch.requests;
  const auto waiting =
      requests.Count() == 0
          ? 0
          : static_cast<std::size_t>(std::count(requests.needs.begin(), requests.needs.end(), PathNeed::AnyPath));
  // A crowd that sets off together should not wait for the next grouping.
  if (regroups || waiting >= waitingBefore_ + kMinCrowdSize)
    sharedGoals_.GroupByGoal(requests, regroups, tick_, scratch.grouping);
  if (regroups) planner_.Compact(requests, scratch.planner);
  work_ += planner_.Update(requests, waiting, tick_, scratch.planner);
  waitingBefore_ = waiting;
}

std::vector<Vec3> Router::Trace(const MoveRequest& request, const NavAgent& navAgent) const {
  if (navAgent.status != NavStatus::Moving) return {};
  RouteQuery query;
  if (!MakeQuery(request, query) || query.map->key != navAgent.follower.mapKey)
    return {FromGround(request.position, request.feet), FromGround(navAgent.steerPoint, request.feet)};
  std::vector<MapPoint> onMap{{query.from, request.feet}};
  TraceRoute(query, navAgent.follower, GetSources(), onMap);
  std::vector<Vec3> points;
  points.reserve(onMap.size());
  for (const MapPoint point : onMap) points.push_back(FromGround(query.map->ToMetres(point.at), point.height));
  return points;
}

// Fields and paths show in the agents as soon as they matter, so only their counters are added here.
std::uint64_t Router::Hash() const {
  std::uint64_t hash = HashCombine(HashCombine(tick_, work_), planner_.GetPaths().corners.size());
  for (const SharedGoal& shared : sharedGoals_.All())
    hash = HashCombine(HashCombine(hash, shared.leader), shared.members);
  return hash;
}

}  // namespace navigation
}  // namespace butai
