#include "follower.hpp"

#include <array>
#include <limits>

namespace butai::navigation {
namespace {

// Parts of an agent's radius. If the crowd has pushed it off its line, it can slide round a corner with this much.
constexpr float kCornerCutRadius = 0.6f;
// Physics lets a body sink a little into a wall, so this much fits there.
constexpr float kWallContactRadius = 0.9f;
// A corner is passed from this close, if the next one is in sight.
constexpr float kCornerRange = 0.3f;
// If the whole padding doesn't fit where it stands, it tries this part.
constexpr float kPartialPadding = 0.4f;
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
  nav::Flow flow;
};

Step FirstStep(const SharedGoal& shared, const nav::Grid& grid, Vec2 from) {
  // Far from the goal any field will do, and each one tried is a miss in the processor's cache.
  constexpr float kFar = 64;
  const Field& finished = shared.fields[SharedGoal::Finished];
  if (finished.isUsable && finished.revision == shared.fields[SharedGoal::Nearby].revision &&
      LengthSquared(from - shared.goal) > kFar * kFar &&
      LengthSquared(finished.goal - shared.goal) < kFar * kFar / 16) {
    if (const auto flow = finished.flow->Sample(grid, from)) return {&finished, *flow};
  }
  for (const Field& field : shared.fields) {
    if (!field.isUsable) continue;
    if (const auto flow = field.flow->Sample(grid, from)) return {&field, *flow};
  }
  return {};
}

class WaypointChooser {
 public:
  WaypointChooser(const RouteQuery& query, FollowerState& follower, const RouteSources& sources)
      : query_(query), map_(*query.map), grid_(*map_.grid), follower_(follower), sources_(sources) {}

  MoveMode Choose() {
    if (!FindStart()) return follower_.mode;
    if (CanGoStraight()) return MoveMode::Straight;
    if (!IsGoalReachable()) return follower_.mode;
    const SharedGoal* shared = sources_.sharedGoals.Find(query_);
    if (shared != nullptr && FollowField(*shared)) return MoveMode::Field;
    if (FollowPath()) return MoveMode::Path;
    return shared != nullptr && !HasFieldMissed(*shared) ? MoveMode::WaitingForField : MoveMode::WaitingForPath;
  }

 private:
  bool FailWith(MoveMode mode) {
    follower_.mode = mode;
    return false;
  }

  bool StepOutTo(std::optional<Vec2> place) {
    if (place) follower_.waypoint = *place;
    return FailWith(place ? MoveMode::LeavingWall : MoveMode::TooWide);
  }

  // Lines are tested from where the agent is, at the widest radius that fits there.
  bool FindStart() {
    start_ = query_.from;
    const float padded = PaddedRadius(query_.radius);
    for (const float radius :
         {padded, Lerp(query_.radius, padded, kPartialPadding), query_.radius, kWallContactRadius * query_.radius}) {
      testRadius_ = radius;
      if (grid_.IsClear(start_, start_, radius)) return true;
    }
    // It overlaps the map's edge, or a cell that its collider only partly fills.
    const std::optional<Vec2> nearest = grid_.FindNearestFree(start_, query_.radius);
    if (!nearest || !grid_.IsReachable(start_, start_, query_.radius)) return StepOutTo(nearest);
    start_ = *nearest;
    testRadius_ = query_.radius;
    return true;
  }

  [[nodiscard]] bool IsClearAhead(Vec2 to, float radius, float range) const {
    return grid_.IsClear(start_, start_ + ClampLength(to - start_, range), radius);
  }

  // The length of the line toward a goal off the map that lies on the map.
  [[nodiscard]] float LengthToEdge(Vec2 direction) const {
    float length = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 2; ++axis) {
      if (std::abs(direction[axis]) < 1e-6f) continue;
      const float edge = direction[axis] > 0 ? map_.size[axis] - testRadius_ : testRadius_;
      length = std::min(length, (edge - start_[axis]) / direction[axis]);
    }
    return std::max(length, 0.0f);
  }

  [[nodiscard]] bool CanGoStraight() const {
    const float distance = Distance(start_, query_.to);
    const Vec2 direction = Normalize(query_.to - start_);
    const bool isOnMap = map_.Contains(query_.to);
    float length = std::max(distance - query_.stopDistance, 0.0f);
    if (!isOnMap) length = std::min(length, LengthToEdge(direction));
    // A line is taken only with room to spare, but kept without it, so that the choice doesn't flicker.
    const bool isClosing =
        follower_.mode == MoveMode::Straight || (length < kFinalApproach && follower_.lengthAfter == 0);
    const float radius = isClosing ? std::min(testRadius_, query_.radius) : testRadius_;

    const Vec2 stop = start_ + direction * length;
    if (length > 0 && !grid_.IsClear(start_, stop, radius)) return false;
    if (isOnMap && query_.stopDistance > 0 && !grid_.IsClear(stop, query_.to)) return false;
    // No detour can be cheaper than a line over ground that costs 1.
    return map_.isUniform || length < 1 || grid_.LineCost(start_, stop) <= length * 1.001f;
  }

  bool IsGoalReachable() {
    const std::optional<Vec2> destination = DestinationFor(map_, query_.to, query_.radius);
    if (!destination) return FailWith(MoveMode::GoalInWall);
    if (grid_.IsReachable(start_, *destination, query_.radius)) return true;
    if (!grid_.IsReachable(start_, start_, query_.radius))
      return StepOutTo(grid_.FindNearestFree(start_, query_.radius));
    return FailWith(grid_.IsReachable(start_, *destination, 0) ? MoveMode::TooWide : MoveMode::Disconnected);
  }

  // True if an up-to-date field has expanded as far as it can without reaching this agent.
  [[nodiscard]] bool HasFieldMissed(const SharedGoal& shared) const {
    return std::any_of(shared.fields.begin(), shared.fields.end(), [&](const Field& field) {
      return field.isUsable && field.flow->IsComplete() && field.revision == map_.revision && field.goal == query_.to;
    });
  }

  // Walks a few steps down the field, and heads for the furthest that is in sight and costs no more.
  bool FollowField(const SharedGoal& shared) {
    const Step first = FirstStep(shared, grid_, start_);
    if (first.field == nullptr) return false;
    const nav::FlowField& flow = *first.field->flow;
    const Vec2 end = flow.End();
    std::array<Vec2, kFastFieldSteps> steps{first.flow.target};
    std::array<float, kFastFieldSteps> costs{};
    int count = 1;
    for (; count < (query_.isFast ? kFastFieldSteps : kFieldSteps) && steps[count - 1] != end; ++count) {
      const auto next = flow.Sample(grid_, steps[count - 1]);
      if (!next) break;
      steps[count] = next->target;
    }
    for (int i = 0; i < count && !map_.isUniform; ++i) {
      costs[i] = i == 0 ? grid_.LineCost(start_, steps[0]) : costs[i - 1] + grid_.LineCost(steps[i - 1], steps[i]);
    }
    int best = count - 1;
    while (best > 0 && !IsShortcut(steps[best], costs[best])) --best;
    // A body cannot hit a point that is almost under it, and would circle it.
    while (best + 1 < count && Distance(query_.from, steps[best]) < kCornerRange &&
           grid_.IsClear(start_, steps[best + 1], kCornerCutRadius * query_.radius)) {
      ++best;
    }

    follower_.waypoint = steps[best];
    follower_.brakingMargin = BrakingMarginAt(query_.from, steps[best], steps[std::min(best + 2, count - 1)]);
    if (query_.isFast && steps[count - 1] != end) {
      // A corner may lie just past the last step that it has read.
      follower_.brakingMargin =
          std::min(follower_.brakingMargin, Distance(steps[best], steps[count - 1]) + kRightAngleMargin);
    }
    const float byCost = first.flow.cost / static_cast<float>(std::max(grid_.Cost(nav::CellAt(start_)), 1));
    follower_.lengthAfter = follower_.waypoint == end ? 0
                                                      : std::max(byCost - Distance(start_, follower_.waypoint),
                                                                 Distance(follower_.waypoint, end));
    follower_.plannedFor = first.field->goal;
    follower_.endGap = Distance(end, follower_.plannedFor);
    follower_.isPartial = false;
    return true;
  }

  [[nodiscard]] bool IsShortcut(Vec2 to, float costOfDetour) const {
    return grid_.IsClear(start_, to, testRadius_) &&
           (map_.isUniform || grid_.LineCost(start_, to) <= costOfDetour + 1e-3f);
  }

  [[nodiscard]] bool CanSkip(Vec2 corner, Vec2 next) const {
    const float distance = Distance(query_.from, corner);
    if (distance < kCornerRange / 4) return true;
    const bool isPast = follower_.waypoint == corner && Dot(corner - query_.from, corner - follower_.checkedFrom) < 0;
    if (distance < kCornerRange || isPast)
      return grid_.IsClear(start_, next, (isPast ? kCornerCutRadius : kWallContactRadius) * query_.radius);
    return IsShortcut(next, map_.isUniform ? 0 : grid_.LineCost(start_, corner) + grid_.LineCost(corner, next));
  }

  bool FollowPath() {
    std::span<const Corner> corners = sources_.paths.Of(follower_);
    const float drift = Distance(follower_.plannedFor, query_.to);
    if (corners.empty() || drift > std::max(kMaxGoalDrift, Distance(query_.from, query_.to) / 2)) return false;
    while (corners.size() > 1 && CanSkip(corners[0].point, corners[1].point)) {
      corners = corners.subspan(1);
      ++follower_.firstCorner;
      --follower_.cornerCount;
    }
    const Corner& corner = corners.front();
    const bool isOutdated = follower_.isPartial || drift > kGoalDriftTolerance;
    if (corners.size() == 1 && isOutdated && Distance(query_.from, corner.point) < kCornerRange) return false;
    const bool isStale = follower_.plannedRevision != map_.revision;
    const bool isClear = isStale ? IsClearAhead(corner.point, kWallContactRadius * query_.radius, 2 * kLookAhead)
                                 : IsClearAhead(corner.point, kCornerCutRadius * query_.radius, kLookAhead);
    if (!isClear) return false;
    follower_.waypoint = corner.point;
    follower_.brakingMargin = BrakingMarginAt(query_.from, corner.point, corners[corners.size() > 1 ? 1 : 0].point);
    follower_.lengthAfter = corner.lengthAfter;
    follower_.endGap = Distance(corners.back().point, follower_.plannedFor);
    return true;
  }

  const RouteQuery& query_;
  const MapView& map_;
  const nav::Grid& grid_;
  FollowerState& follower_;
  const RouteSources& sources_;
  Vec2 start_{};
  float testRadius_ = 0;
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
  follower.mode = WaypointChooser(query, follower, sources).Choose();

  // A whole crowd checks in one tick when it sets off or its goal jumps. Its next checks are spread out again.
  const std::uint32_t period = TicksBetweenChecks(query, follower.mode);
  const bool mayBeSynchronised = follower.mode != before ||
                                 LengthSquared(query.to - follower.checkedGoal) > kLookAhead * kLookAhead ||
                                 query.map->HasChangedNear(query.from, kLookAhead + query.radius);
  follower.ticksToNextCheck = static_cast<std::uint8_t>(mayBeSynchronised ? 1 + index % period : period);
  follower.checkedTick = sources.tick;
  follower.checkedFrom = query.from;
  follower.checkedGoal = query.to;
  if (follower.mode != MoveMode::Path) follower.cornerCount = 0;
  if (follower.mode != MoveMode::Path && follower.mode != MoveMode::Field) follower.lengthAfter = 0;
}

void TraceRoute(const RouteQuery& query, const FollowerState& follower, const RouteSources& sources,
                std::vector<Vec2>& points) {
  if (follower.mode == MoveMode::Straight) points.push_back(query.to);
  if (follower.mode == MoveMode::LeavingWall || follower.mode == MoveMode::Field) points.push_back(follower.waypoint);
  for (const Corner& corner : sources.paths.Of(follower)) points.push_back(corner.point);
  const SharedGoal* shared = follower.mode == MoveMode::Field ? sources.sharedGoals.Find(query) : nullptr;
  constexpr std::size_t kMaxPoints = 4096;
  while (shared != nullptr && points.size() < kMaxPoints) {
    const Step step = FirstStep(*shared, *query.map->grid, points.back());
    if (step.field == nullptr || step.flow.target == points.back()) break;
    points.push_back(step.flow.target);
  }
}

}  // namespace butai::navigation
