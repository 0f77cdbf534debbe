// Step 3 of the tick: turns each agent's goal into a point to steer at. This is the edge of navigation, in metres.
#pragma once

#include <string_view>

#include "butai/stage/nav_status.hpp"
#include "stage/navigation/follower.hpp"
#include "stage/navigation/planner.hpp"
#include "stage/navigation/shared_goals.hpp"

namespace butai::navigation {

/// What an agent asks for in one tick. Points are (x, z).
struct Goal {
  /// False if it has no goal, or its target is gone.
  bool isSet = false;
  /// One of the grounds given to Step; null for an agent with no map.
  const Ground* ground = nullptr;
  /// Any number but 0 that names the object it follows; 0 if the goal is a point.
  std::uint64_t target = 0;
  Vec2 position{};
  Vec2 point{};
  float radius = 0;
  /// Between centres.
  float stopDistance = 0;
  /// The room that it takes to brake from its top speed.
  float brakingDistance = 0;
};

/// An agent's answer, and its memory. Keep one for each agent, in the snapshot.
struct Course {
  /// In the world. Meaningful while Moving.
  Vec2 steerAt{};
  /// Metres along the route to where it should stop; 0 unless Moving.
  float remaining = 0;
  /// The metres that it has for braking: `remaining`, or less before a sharp turn.
  float brakingRoom = 0;
  /// Never Stuck, which only the crowd can tell.
  NavStatus status = NavStatus::Idle;
  Way way = Way::Undecided;
  Route route;
};

/// A few words on why the agent has its status.
std::string_view ReasonFor(NavStatus status, Way way);

/// All that navigation keeps from tick to tick, apart from the courses. It is cheap to copy.
class Router {
 public:
  /// Memory that carries nothing from one tick to the next.
  struct Scratch {
    Requests requests;
    SharedGoals::Scratch census;
    Planner::Scratch planner;
  };

  /// Serves one tick. An agent's index may change between ticks. `agents` has:
  ///   size(), GoalOf(i) and CourseOf(i);
  ///   ForEachRange(visit), which covers the agents with calls of visit(first, last) from any threads;
  ///   Publish(i, course), called once or twice with the answer, after which GoalOf(i) is not called again.
  template <class Agents>
  void Step(Agents& agents, std::span<const Ground> grounds, Scratch& scratch) {
    ++tick_;
    const bool hasLeaders = sharedGoals_.FollowLeaders([&](std::size_t i) {
      Trip trip;
      return i < agents.size() && MakeTrip(agents.GoalOf(i), trip) ? std::optional(trip) : std::nullopt;
    });
    work_ = sharedGoals_.Spread(grounds, tick_);

    const bool isCensus = !hasLeaders || tick_ % kTicksBetweenCensuses == 0;
    Requests& requests = scratch.requests;
    requests.wants.resize(agents.size());
    requests.requests.resize(agents.size());
    agents.ForEachRange([&](std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) {
        const Goal goal = agents.GoalOf(i);
        Course& course = agents.CourseOf(i);
        Want want = Want::Nothing;
        if (Trip trip; MakeTrip(goal, trip)) {
          Serve(trip, course, i);
          want = WantOf(trip, course.route, tick_, isCensus);
          if (want != Want::Nothing) requests.requests[i] = {trip, &course.route};
        } else {
          ServeWithoutMap(goal, course);
        }
        requests.wants[i] = want;
        agents.Publish(i, course);
      }
    });
    Plan(isCensus, scratch);
    for (const std::size_t i : scratch.planner.served) {
      Course& course = agents.CourseOf(i);
      Serve(requests.requests[i].trip, course, i);
      agents.Publish(i, course);
    }
  }

  /// The rest of an agent's route in the world, from where it stands; empty unless it is Moving.
  [[nodiscard]] std::vector<Vec2> Trace(const Goal& goal, const Course& course) const;
  [[nodiscard]] const SharedGoals& GetSharedGoals() const { return sharedGoals_; }
  [[nodiscard]] const Planner& GetPlanner() const { return planner_; }
  /// The nodes that the last tick spent on fields and searches.
  [[nodiscard]] std::int64_t Work() const { return work_; }
  [[nodiscard]] std::uint64_t Hash() const;

 private:
  static constexpr std::uint32_t kTicksBetweenCensuses = 16;
  // An agent arrives within the first, and sets off again beyond the second.
  static constexpr float kArrivalRange = 0.05f;
  static constexpr float kDepartureRange = 0.15f;

  // False for NaN too.
  static bool IsSensible(const Goal& goal) {
    return LengthSquared(goal.point - goal.position) + goal.radius + std::abs(goal.stopDistance) < 1e18f &&
           goal.radius >= 0;
  }

  static bool MakeTrip(const Goal& goal, Trip& trip) {
    if (!goal.isSet || goal.ground == nullptr || !IsSensible(goal)) return false;
    const float scale = goal.ground->cellsPerMetre;
    trip.ground = goal.ground;
    trip.target = goal.target;
    trip.from = (goal.position - goal.ground->origin) * scale;
    trip.to = (goal.point - goal.ground->origin) * scale;
    trip.radius = goal.radius * scale;
    trip.reach = std::max(goal.stopDistance, 0.0f) * scale;
    trip.isFast = goal.brakingDistance * scale > 1;
    return goal.ground->Contains(trip.from);
  }

  static void Report(Course& course, Way way, Vec2 steerAt, float remaining) {
    const float range = course.status == NavStatus::Arrived ? kDepartureRange : kArrivalRange;
    if (way >= Way::GoalInWall) {
      course.status = NavStatus::Unreachable;
    } else if (way >= Way::AwaitingField) {
      course.status = NavStatus::Pending;
    } else {
      course.status = remaining > range || way == Way::OutOfWall ? NavStatus::Moving : NavStatus::Arrived;
    }
    course.way = way;
    course.steerAt = steerAt;
    course.brakingRoom = course.remaining = course.status == NavStatus::Moving ? remaining : 0;
  }

  static void ServeWithoutMap(const Goal& goal, Course& course) {
    course.route.groundKey = 0;
    if (!goal.isSet) {
      if (course.status != NavStatus::Idle) course = {};
    } else if (!IsSensible(goal)) {
      Report(course, Way::NotANumber, {}, 0);
    } else {
      Report(course, Way::OffMap, goal.point, Distance(goal.position, goal.point) - std::max(goal.stopDistance, 0.0f));
    }
  }

  void Serve(const Trip& trip, Course& course, std::size_t index) const {
    Route& route = course.route;
    if (IsLookDue(trip, route, tick_))
      LookAbout(Trip(trip), route, GetSurroundings(), static_cast<std::uint32_t>(index));
    const Guidance guidance = Guide(trip, route);
    const float cellSize = trip.ground->cellSize;
    Report(course, guidance.way, trip.ground->origin + guidance.steerAt * cellSize, guidance.remaining * cellSize);
    course.brakingRoom = std::min(course.remaining, guidance.toTurn * cellSize);
  }

  [[nodiscard]] Surroundings GetSurroundings() const { return {planner_.GetPaths(), sharedGoals_, tick_}; }
  void Plan(bool isCensus, Scratch& scratch);

  SharedGoals sharedGoals_;
  Planner planner_;
  std::uint32_t tick_ = 0;
  std::size_t waitingBefore_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace butai::navigation
