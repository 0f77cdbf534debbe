#include "follower.hpp"

#include <array>

#include "route_maps.hpp"

namespace butai::navigation {
namespace {

// A corner is passed from this close, if the next one is in sight.
constexpr float kCornerRange = 0.3f;
// Within this many cells of its goal it needs no padding to go straight.
constexpr float kFinalApproach = 2;
// A path is dropped when its goal has moved this many cells, and half the distance that is left.
constexpr float kMaxGoalDrift = 3;
// A fast agent reads further down a field, to see corners in time.
constexpr int kFieldSteps = 4;
constexpr int kFastFieldSteps = 12;

// A body at speed v overshoots a corner by (v sin angle)² / 2a. With v² at most a times this, that is 0.1 cells.
constexpr float kRightAngleMargin = 0.2f;

float BrakingMarginAt(Vec2 from, Vec2 corner, Vec2 next) {
  const Vec2 in = Normalize(corner - from);
  const Vec2 out = Normalize(next - corner);
  const float sine = Dot(in, out) < 0 ? 1 : Cross(in, out);
  return kRightAngleMargin / std::max(sine * sine, 1e-4f);
}

struct Step {
  const Field* field = nullptr;
  FieldStep flow;
};

Step FirstStep(const SharedGoal& shared, const RouteMap& map, MapPoint from) {
  // Far from the goal any field will do, and each one tried is a miss in the processor's cache.
  constexpr float kFar = 64;
  const Field& finished = shared.fields[SharedGoal::Finished];
  if (finished.isUsable && finished.revision == shared.fields[SharedGoal::Nearby].revision &&
      LengthSquared(from.at - shared.goal.at) > kFar * kFar &&
      LengthSquared(finished.goal.at - shared.goal.at) < kFar * kFar / 16) {
    if (const auto flow = map.Sample(*finished.flow, from)) return {&finished, *flow};
  }
  for (const Field& field : shared.fields) {
    if (!field.isUsable) continue;
    if (const auto flow = map.Sample(*field.flow, from)) return {&field, *flow};
  }
  return {};
}

class WaypointChooser {
 public:
  WaypointChooser(const RouteQuery& query, RouteMap& map, FollowerState& follower, const RouteSources& sources)
      : query_(query), map_(map), follower_(follower), sources_(sources), isUniform_(map.IsUniform()) {}

  MoveMode Choose() {
    follower_.hasLink = follower_.isBelowGoal = false;
    const RouteEnd start = map_.FindStart();
    if (!start.IsUsable()) return FailWith(start);
    start_ = start.point;
    if (CanGoStraight()) return MoveMode::Straight;
    const RouteEnd destination = map_.FindDestination();
    if (!destination.IsUsable()) return FailWith(destination);
    destination_ = destination.point;
    follower_.isBelowGoal = destination.isBelowGoal;
    const SharedGoal* shared = sources_.sharedGoals.Find(query_);
    if (shared != nullptr && FollowField(*shared)) return MoveMode::Field;
    if (FollowPath()) return MoveMode::Path;
    return shared != nullptr && !HasFieldMissed(*shared) ? MoveMode::WaitingForField : MoveMode::WaitingForPath;
  }

 private:
  MoveMode FailWith(const RouteEnd& end) {
    if (end.mode == MoveMode::LeavingWall) follower_.waypoint = end.point;
    return end.mode;
  }

  [[nodiscard]] bool CanGoStraight() const {
    const float length = std::max(Distance(start_.at, query_.to) - query_.stopDistance, 0.0f);
    // A line is taken only with room to spare, but kept without it, so that the choice doesn't flicker.
    const bool isClosing =
        follower_.mode == MoveMode::Straight || (length < kFinalApproach && follower_.lengthAfter == 0);
    return map_.IsStraightBest(length, isClosing ? Fit::Exact : Fit::Roomy);
  }

  // False for a route that was made when the goal was on another floor, above or below where it is now.
  [[nodiscard]] bool EndsOnGoalsFloor(MapPoint end) const {
    constexpr float kSteepestRise = 1.3f;
    constexpr float kStepAllowance = 0.5f;
    return std::abs(end.height - destination_.height) * query_.map->cellsPerMetre <=
           kStepAllowance + kSteepestRise * Distance(end.at, destination_.at);
  }

  // True if an up-to-date field has expanded as far as it can without leading this agent to its goal.
  [[nodiscard]] bool HasFieldMissed(const SharedGoal& shared) const {
    return std::any_of(shared.fields.begin(), shared.fields.end(), [&](const Field& field) {
      return field.isUsable && field.flow->isComplete && field.revision == query_.map->revision &&
             field.goal.at == query_.to;
    });
  }

  // It stops at a link's start, and has not arrived there, however near the other end is.
  void HeadForLink(MapPoint end) {
    constexpr float kMinLengthPastLink = 0.5f;
    follower_.hasLink = true;
    follower_.linkEnd = end;
    follower_.brakingMargin = kRightAngleMargin;
    follower_.lengthAfter = std::max(follower_.lengthAfter, query_.stopDistance + kMinLengthPastLink);
  }

  // Walks a few steps down the field, and heads for the furthest that is in sight and costs no more.
  bool FollowField(const SharedGoal& shared) {
    const Step first = FirstStep(shared, map_, start_);
    if (first.field == nullptr) return false;
    const RouteField& flow = *first.field->flow;
    std::array<MapPoint, kFastFieldSteps> steps{first.flow.target};
    std::array<float, kFastFieldSteps> costs{};
    std::optional<MapPoint> linkEnd = first.flow.linkEnd;
    int count = 1;
    for (; count < (query_.isFast ? kFastFieldSteps : kFieldSteps) && steps[count - 1] != flow.end && !linkEnd;
         ++count) {
      const auto next = map_.Sample(flow, steps[count - 1]);
      if (!next) break;
      steps[count] = next->target;
      linkEnd = next->linkEnd;
    }
    if (steps[count - 1] == flow.end && !EndsOnGoalsFloor(flow.end)) return false;
    for (int i = 0; i < count && !isUniform_; ++i) {
      costs[i] = i == 0 ? map_.LineCost(start_, steps[0]) : costs[i - 1] + map_.LineCost(steps[i - 1], steps[i]);
    }
    int best = count - 1;
    while (best > 0 && !IsShortcut(steps[best], costs[best])) --best;
    // A body cannot hit a point that is almost under it, and would circle it.
    while (best + 1 < count && Distance(query_.from, steps[best].at) < kCornerRange &&
           map_.IsClear(start_, steps[best + 1], Fit::Sliding)) {
      ++best;
    }

    const Vec2 waypoint = steps[best].at;
    follower_.waypoint = steps[best];
    follower_.brakingMargin = BrakingMarginAt(query_.from, waypoint, steps[std::min(best + 2, count - 1)].at);
    if (query_.isFast && steps[count - 1] != flow.end) {
      // A corner may lie just past the last step that it has read.
      follower_.brakingMargin =
          std::min(follower_.brakingMargin, Distance(waypoint, steps[count - 1].at) + kRightAngleMargin);
    }
    const float byCost = first.flow.cost / static_cast<float>(std::max(map_.CostAt(start_), 1));
    follower_.lengthAfter =
        steps[best] == flow.end ? 0 : std::max(byCost - Distance(start_.at, waypoint), Distance(waypoint, flow.end.at));
    if (linkEnd && best == count - 1) HeadForLink(*linkEnd);
    follower_.plannedFor = first.field->goal.at;
    follower_.endGap = Distance(flow.end.at, follower_.plannedFor);
    follower_.isPartial = false;
    return true;
  }

  [[nodiscard]] bool IsShortcut(MapPoint to, float costOfDetour) const {
    return map_.IsClear(start_, to, Fit::Roomy) && (isUniform_ || map_.LineCost(start_, to) <= costOfDetour + 1e-3f);
  }

  [[nodiscard]] bool CanSkip(MapPoint corner, MapPoint next) const {
    const float distance = Distance(query_.from, corner.at);
    if (distance < kCornerRange / 4 && map_.IsClear(start_, next, Fit::Sliding, kCornerRange)) return true;
    const bool isPast =
        follower_.waypoint == corner && Dot(corner.at - query_.from, corner.at - follower_.checkedFrom) < 0;
    if (distance < kCornerRange || isPast) return map_.IsClear(start_, next, isPast ? Fit::Sliding : Fit::Touching);
    return IsShortcut(next, isUniform_ ? 0 : map_.LineCost(start_, corner) + map_.LineCost(corner, next));
  }

  bool FollowPath() {
    std::span<const Corner> corners = sources_.paths.Of(follower_);
    const float drift = Distance(follower_.plannedFor, query_.to);
    if (corners.empty() || drift > std::max(kMaxGoalDrift, Distance(query_.from, query_.to) / 2)) return false;
    if (!follower_.isPartial && !EndsOnGoalsFloor(corners.back().point)) return false;
    while (corners.size() > 1 && !corners[0].link && CanSkip(corners[0].point, corners[1].point)) {
      corners = corners.subspan(1);
      ++follower_.firstCorner;
      --follower_.cornerCount;
    }
    const Corner& corner = corners.front();
    const bool isOutdated = follower_.isPartial || drift > kGoalDriftTolerance;
    if (corners.size() == 1 && isOutdated && Distance(query_.from, corner.point.at) < kCornerRange) return false;
    const bool isStale = follower_.plannedRevision != query_.map->revision;
    const bool isClear = isStale ? map_.IsClear(start_, corner.point, Fit::Touching, 2 * kLookAhead)
                                 : map_.IsClear(start_, corner.point, Fit::Sliding, kLookAhead);
    const MapPoint next = corners[corners.size() > 1 ? 1 : 0].point;
    if (!isClear || (corner.link && !map_.FindLink(corner.point, next))) return false;
    follower_.waypoint = corner.point;
    follower_.brakingMargin = BrakingMarginAt(query_.from, corner.point.at, next.at);
    follower_.lengthAfter = corner.lengthAfter;
    if (corner.link) HeadForLink(next);
    follower_.endGap = Distance(corners.back().point.at, follower_.plannedFor);
    return true;
  }

  const RouteQuery& query_;
  RouteMap& map_;
  FollowerState& follower_;
  const RouteSources& sources_;
  bool isUniform_;
  MapPoint start_;
  MapPoint destination_;
};

std::uint32_t TicksBetweenChecks(const RouteQuery& query, MoveMode mode) {
  constexpr std::uint32_t kUrgent = 4, kStraightNearGoal = 8, kWaiting = 16, kUsual = 32;
  if (mode == MoveMode::LeavingWall) return kUrgent;
  if (LengthSquared(query.to - query.from) < kLookAhead * kLookAhead) {
    return mode == MoveMode::Straight ? kStraightNearGoal : kUrgent;
  }
  return mode == MoveMode::WaitingForField ? kWaiting : kUsual;
}

}  // namespace

void UpdateWaypoint(const RouteQuery& query, FollowerState& follower, const RouteSources& sources,
                    std::uint32_t index) {
  if (follower.mapKey != query.map->key) follower = {.mapKey = query.map->key};
  const MoveMode before = follower.mode;
  follower.mode =
      WithRouteMap(query, [&](RouteMap& map) { return WaypointChooser(query, map, follower, sources).Choose(); });

  // A whole crowd checks in one tick when it sets off or its goal jumps. Its next checks are spread out again.
  const std::uint32_t period = TicksBetweenChecks(query, follower.mode);
  const bool mayBeSynchronised = follower.mode != before ||
                                 LengthSquared(query.to - follower.checkedGoal) > kLookAhead * kLookAhead ||
                                 query.map->HasChangedNear(query.from, kLookAhead + query.radius);
  follower.ticksToNextCheck = static_cast<std::uint8_t>(mayBeSynchronised ? 1 + index % period : period);
  follower.checkedTick = sources.tick;
  follower.checkedFrom = query.from;
  follower.checkedGoal = query.to;
  follower.checkedRise = query.rise;
  if (follower.mode != MoveMode::Path) follower.cornerCount = 0;
  if (follower.mode != MoveMode::Path && follower.mode != MoveMode::Field) follower.lengthAfter = 0;
}

void TraceRoute(const RouteQuery& query, const FollowerState& follower, const RouteSources& sources,
                std::vector<MapPoint>& points) {
  if (follower.mode == MoveMode::Straight) points.push_back({query.to, query.toHeight});
  if (follower.mode == MoveMode::LeavingWall || follower.mode == MoveMode::Field) points.push_back(follower.waypoint);
  for (const Corner& corner : sources.paths.Of(follower)) points.push_back(corner.point);
  const SharedGoal* shared = follower.mode == MoveMode::Field ? sources.sharedGoals.Find(query) : nullptr;
  if (shared == nullptr) return;
  if (follower.hasLink) points.push_back(follower.linkEnd);
  WithRouteMap(query, [&](const RouteMap& map) {
    constexpr std::size_t kMaxPoints = 4096;
    while (points.size() < kMaxPoints) {
      const Step step = FirstStep(*shared, map, points.back());
      if (step.field == nullptr || (step.flow.target == points.back() && !step.flow.linkEnd)) break;
      if (step.flow.target != points.back()) points.push_back(step.flow.target);
      if (step.flow.linkEnd) points.push_back(*step.flow.linkEnd);
    }
  });
}

}  // namespace butai::navigation
