#include "stage/navigation/router.hpp"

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

std::string_view ReasonFor(NavStatus status, Way way) {
  if (status == NavStatus::Arrived)
    return way == Way::Field || way == Way::Path ? "at the end of its route" : "at its goal";
  switch (way) {
    case Way::Undecided:
      return "it has no goal";
    case Way::OffMap:
      return "heading straight, as it is on no map";
    case Way::Straight:
      return "heading straight, as the way is clear";
    case Way::Field:
      return "following a shared flow field";
    case Way::Path:
      return "following its own path";
    case Way::OutOfWall:
      return "stepping out of a blocked cell";
    case Way::AwaitingField:
      return "waiting for a flow field to reach it";
    case Way::AwaitingPath:
      return "waiting its turn for a search";
    case Way::GoalInWall:
      return "the goal is deep inside a wall";
    case Way::WalledOff:
      return "walls cut it off from the goal";
    case Way::TooWide:
      return "every way is too narrow for its radius";
    case Way::NotANumber:
      return "its goal, position or radius is not a usable number";
  }
  return "";
}

void Router::Plan(bool isCensus, Scratch& scratch) {
  Requests& requests = scratch.requests;
  const auto waiting =
      static_cast<std::size_t>(std::count(requests.wants.begin(), requests.wants.end(), Want::AnyPath));
  // A crowd that sets off together should not wait for the next census.
  if (isCensus || waiting >= waitingBefore_ + 8) sharedGoals_.TakeCensus(requests, isCensus, tick_, scratch.census);
  if (isCensus) planner_.Sweep(requests, scratch.planner);
  work_ += planner_.Serve(requests, waiting, tick_, scratch.planner);
  waitingBefore_ = waiting;
}

std::vector<Vec2> Router::Trace(const Goal& goal, const Course& course) const {
  if (course.status != NavStatus::Moving) return {};
  Trip trip;
  if (!MakeTrip(goal, trip) || trip.ground->key != course.route.groundKey) return {goal.position, course.steerAt};
  std::vector<Vec2> points{trip.from};
  TraceRoute(trip, course.route, GetSurroundings(), points);
  for (Vec2& point : points) point = trip.ground->origin + point * trip.ground->cellSize;
  return points;
}

// Fields and paths show in the courses as soon as they matter, so only their bookkeeping is added here.
std::uint64_t Router::Hash() const {
  std::uint64_t hash = Combine(Combine(tick_, work_), planner_.GetPaths().turns.size());
  for (const SharedGoal& shared : sharedGoals_.All()) hash = Combine(Combine(hash, shared.leader), shared.members);
  return hash;
}

}  // namespace navigation
}  // namespace butai
