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
    case MoveMode::WaitingForField:
      return "waiting for a flow field to reach it";
    case MoveMode::WaitingForPath:
      return "waiting its turn for a search";
    case MoveMode::GoalInWall:
      return "the goal is deep inside a wall";
    case MoveMode::Disconnected:
      return "walls cut it off from the goal";
    case MoveMode::TooWide:
      return "every way is too narrow for its radius";
    case MoveMode::NotANumber:
      return "its goal, position or radius is not a usable number";
  }
  return "";
}

void Router::Plan(bool regroups, Scratch& scratch) {
  PathRequests& requests = scratch.requests;
  const auto waiting =
      static_cast<std::size_t>(std::count(requests.needs.begin(), requests.needs.end(), PathNeed::AnyPath));
  // A crowd that sets off together should not wait for the next grouping.
  if (regroups || waiting >= waitingBefore_ + kMinCrowdSize)
    sharedGoals_.GroupByGoal(requests, regroups, tick_, scratch.grouping);
  if (regroups) planner_.Compact(requests, scratch.planner);
  work_ += planner_.Update(requests, waiting, tick_, scratch.planner);
  waitingBefore_ = waiting;
}

std::vector<Vec2> Router::Trace(const MoveRequest& request, const NavAgent& navAgent) const {
  if (navAgent.status != NavStatus::Moving) return {};
  RouteQuery query;
  if (!MakeQuery(request, query) || query.map->key != navAgent.follower.mapKey)
    return {request.position, navAgent.steerPoint};
  std::vector<Vec2> points{query.from};
  TraceRoute(query, navAgent.follower, GetSources(), points);
  for (Vec2& point : points) point = query.map->origin + point * query.map->cellSize;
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
