#include "stage/navigation/follower.hpp"

#include <array>
#include <limits>

namespace butai::navigation {
namespace {

// A body that the crowd has pushed off its line slides round a corner that cuts no deeper than this into its radius.
constexpr float kLoose = 0.6f;
// Physics lets a body sink a little into a wall.
constexpr float kPressed = 0.9f;
// A turn is taken from this close, if the next one is in sight.
constexpr float kTurnRange = 0.3f;
// A fast agent reads further down a field, to see turns in time.
constexpr int kFieldSteps = 4;
constexpr int kFastFieldSteps = 12;

// A body at speed v swings wide of a turn by (v sin angle)² / 2a. With v² at most a times this, that is 0.1 cells.
constexpr float kRightAngleRunOff = 0.2f;

float RunOffAt(Vec2 from, Vec2 turn, Vec2 next) {
  const Vec2 in = Normalize(turn - from);
  const Vec2 out = Normalize(next - turn);
  const float sine = Dot(in, out) < 0 ? 1 : Cross(in, out);
  return kRightAngleRunOff / std::max(sine * sine, 1e-4f);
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

class Look {
 public:
  Look(const Trip& trip, Route& route, const Surroundings& surroundings)
      : trip_(trip), ground_(*trip.ground), grid_(*ground_.grid), route_(route), surroundings_(surroundings) {}

  Way Choose() {
    if (!FindFooting()) return route_.way;
    if (CanGoStraight()) return Way::Straight;
    if (!IsInReach()) return route_.way;
    const SharedGoal* shared = surroundings_.sharedGoals.Find(trip_);
    if (shared != nullptr && FollowField(*shared)) return Way::Field;
    if (FollowPath()) return Way::Path;
    return shared != nullptr && !HasPassedOver(*shared) ? Way::AwaitingField : Way::AwaitingPath;
  }

 private:
  bool Refuse(Way way) {
    route_.way = way;
    return false;
  }

  bool StepOutTo(std::optional<Vec2> place) {
    if (place) route_.waypoint = *place;
    return Refuse(place ? Way::OutOfWall : Way::TooWide);
  }

  // Lines are tested from where the agent is, at the widest radius that fits there.
  bool FindFooting() {
    start_ = trip_.from;
    const float roomy = Roomy(trip_.radius);
    for (const float radius : {roomy, Lerp(trip_.radius, roomy, 0.4f), trip_.radius, kPressed * trip_.radius}) {
      fit_ = radius;
      if (grid_.IsClear(start_, start_, radius)) return true;
    }
    // It overlaps the map's edge, or a cell that its collider only partly fills.
    const std::optional<Vec2> nearest = grid_.FindNearestFree(start_, trip_.radius);
    if (!nearest || !grid_.IsReachable(start_, start_, trip_.radius)) return StepOutTo(nearest);
    start_ = *nearest;
    fit_ = trip_.radius;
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
      const float edge = direction[axis] > 0 ? ground_.size[axis] - fit_ : fit_;
      length = std::min(length, (edge - start_[axis]) / direction[axis]);
    }
    return std::max(length, 0.0f);
  }

  [[nodiscard]] bool CanGoStraight() const {
    const float distance = Distance(start_, trip_.to);
    const Vec2 direction = Normalize(trip_.to - start_);
    const bool isOnMap = ground_.Contains(trip_.to);
    float length = std::max(distance - trip_.reach, 0.0f);
    if (!isOnMap) length = std::min(length, LengthToEdge(direction));
    // A line is taken only with room to spare, and kept without, so that the choice doesn't flicker.
    const bool isClosing = route_.way == Way::Straight || (length < 2 && route_.rest == 0);
    const float radius = isClosing ? std::min(fit_, trip_.radius) : fit_;

    const Vec2 stop = start_ + direction * length;
    if (length > 0 && !grid_.IsClear(start_, stop, radius)) return false;
    if (isOnMap && trip_.reach > 0 && !grid_.IsClear(stop, trip_.to)) return false;
    // No way round can be cheaper than a line over ground that costs 1.
    return ground_.isUniform || length < 1 || grid_.LineCost(start_, stop) <= length * 1.001f;
  }

  bool IsInReach() {
    const std::optional<Vec2> destination = DestinationFor(ground_, trip_.to, trip_.radius);
    if (!destination) return Refuse(Way::GoalInWall);
    if (grid_.IsReachable(start_, *destination, trip_.radius)) return true;
    if (!grid_.IsReachable(start_, start_, trip_.radius)) return StepOutTo(grid_.FindNearestFree(start_, trip_.radius));
    return Refuse(grid_.IsReachable(start_, *destination, 0) ? Way::TooWide : Way::WalledOff);
  }

  // True if an up-to-date field has spread as far as it can without reaching this agent.
  [[nodiscard]] bool HasPassedOver(const SharedGoal& shared) const {
    return std::any_of(shared.fields.begin(), shared.fields.end(), [&](const Field& field) {
      return field.isUsable && field.flow->IsComplete() && field.revision == ground_.revision && field.goal == trip_.to;
    });
  }

  // Walks a few steps down the field, and heads for the furthest that is in sight and no dearer.
  bool FollowField(const SharedGoal& shared) {
    const Step first = FirstStep(shared, grid_, start_);
    if (first.field == nullptr) return false;
    const nav::FlowField& flow = *first.field->flow;
    const Vec2 end = flow.End();
    std::array<Vec2, kFastFieldSteps> steps{first.flow.target};
    std::array<float, kFastFieldSteps> costs{};
    int count = 1;
    for (; count < (trip_.isFast ? kFastFieldSteps : kFieldSteps) && steps[count - 1] != end; ++count) {
      const auto next = flow.Sample(grid_, steps[count - 1]);
      if (!next) break;
      steps[count] = next->target;
    }
    for (int i = 0; i < count && !ground_.isUniform; ++i) {
      costs[i] = i == 0 ? grid_.LineCost(start_, steps[0]) : costs[i - 1] + grid_.LineCost(steps[i - 1], steps[i]);
    }
    int best = count - 1;
    while (best > 0 && !IsShortcut(steps[best], costs[best])) --best;
    // A body cannot hit a point that is almost under it, and would circle it.
    while (best + 1 < count && Distance(trip_.from, steps[best]) < kTurnRange &&
           grid_.IsClear(start_, steps[best + 1], kLoose * trip_.radius)) {
      ++best;
    }

    route_.waypoint = steps[best];
    route_.runOff = RunOffAt(trip_.from, steps[best], steps[std::min(best + 2, count - 1)]);
    if (trip_.isFast && steps[count - 1] != end) {
      // A turn may lie just past the last step that it has read.
      route_.runOff = std::min(route_.runOff, Distance(steps[best], steps[count - 1]) + kRightAngleRunOff);
    }
    const float byCost = first.flow.cost / static_cast<float>(std::max(grid_.Cost(nav::CellAt(start_)), 1));
    route_.rest = route_.waypoint == end
                      ? 0
                      : std::max(byCost - Distance(start_, route_.waypoint), Distance(route_.waypoint, end));
    route_.plannedFor = first.field->goal;
    route_.gap = Distance(end, route_.plannedFor);
    route_.isProvisional = false;
    return true;
  }

  [[nodiscard]] bool IsShortcut(Vec2 to, float costOfLongWay) const {
    return grid_.IsClear(start_, to, fit_) &&
           (ground_.isUniform || grid_.LineCost(start_, to) <= costOfLongWay + 1e-3f);
  }

  [[nodiscard]] bool CanSkip(Vec2 turn, Vec2 next) const {
    const float distance = Distance(trip_.from, turn);
    if (distance < kTurnRange / 4) return true;
    const bool isPast = route_.waypoint == turn && Dot(turn - trip_.from, turn - route_.lookedFrom) < 0;
    if (distance < kTurnRange || isPast)
      return grid_.IsClear(start_, next, (isPast ? kLoose : kPressed) * trip_.radius);
    return IsShortcut(next, ground_.isUniform ? 0 : grid_.LineCost(start_, turn) + grid_.LineCost(turn, next));
  }

  bool FollowPath() {
    std::span<const Turn> turns = surroundings_.paths.Of(route_);
    const float drift = Distance(route_.plannedFor, trip_.to);
    if (turns.empty() || drift > std::max(3.0f, Distance(trip_.from, trip_.to) / 2)) return false;
    while (turns.size() > 1 && CanSkip(turns[0].point, turns[1].point)) {
      turns = turns.subspan(1);
      ++route_.firstTurn;
      --route_.turnCount;
    }
    const Turn& turn = turns.front();
    const bool isOutdated = route_.isProvisional || drift > kGoalSlack;
    if (turns.size() == 1 && isOutdated && Distance(trip_.from, turn.point) < kTurnRange) return false;
    const bool isStale = route_.plannedRevision != ground_.revision;
    const bool isClear = isStale ? IsClearAhead(turn.point, kPressed * trip_.radius, 2 * kLookAhead)
                                 : IsClearAhead(turn.point, kLoose * trip_.radius, kLookAhead);
    if (!isClear) return false;
    route_.waypoint = turn.point;
    route_.runOff = RunOffAt(trip_.from, turn.point, turns[turns.size() > 1 ? 1 : 0].point);
    route_.rest = turn.rest;
    route_.gap = Distance(turns.back().point, route_.plannedFor);
    return true;
  }

  const Trip& trip_;
  const Ground& ground_;
  const nav::Grid& grid_;
  Route& route_;
  const Surroundings& surroundings_;
  Vec2 start_{};
  float fit_ = 0;
};

std::uint32_t TicksBetweenLooks(const Trip& trip, Way way) {
  if (way == Way::OutOfWall) return 4;
  if (LengthSquared(trip.to - trip.from) < kLookAhead * kLookAhead) return way == Way::Straight ? 8 : 4;
  return way == Way::AwaitingField ? 16 : 32;
}

}  // namespace

void LookAbout(const Trip& trip, Route& route, const Surroundings& surroundings, std::uint32_t index) {
  if (route.groundKey != trip.ground->key) route = {.groundKey = trip.ground->key};
  const Way before = route.way;
  route.way = Look(trip, route, surroundings).Choose();

  // A crowd that looks all at once, as it sets off or its goal jumps, must not stay in step.
  const std::uint32_t period = TicksBetweenLooks(trip, route.way);
  const bool isInStep = route.way != before || LengthSquared(trip.to - route.lookedFor) > kLookAhead * kLookAhead ||
                        trip.ground->HasChangedNear(trip.from, kLookAhead + trip.radius);
  route.ticksToNextLook = static_cast<std::uint8_t>(isInStep ? 1 + index % period : period);
  route.lookedAt = surroundings.tick;
  route.lookedFrom = trip.from;
  route.lookedFor = trip.to;
  if (route.way != Way::Path) route.turnCount = 0;
  if (route.way != Way::Path && route.way != Way::Field) route.rest = 0;
}

void TraceRoute(const Trip& trip, const Route& route, const Surroundings& surroundings, std::vector<Vec2>& points) {
  if (route.way == Way::Straight) points.push_back(trip.to);
  if (route.way == Way::OutOfWall || route.way == Way::Field) points.push_back(route.waypoint);
  for (const Turn& turn : surroundings.paths.Of(route)) points.push_back(turn.point);
  const SharedGoal* shared = route.way == Way::Field ? surroundings.sharedGoals.Find(trip) : nullptr;
  constexpr std::size_t kMostPoints = 4096;
  while (shared != nullptr && points.size() < kMostPoints) {
    const Step step = FirstStep(*shared, *trip.ground->grid, points.back());
    if (step.field == nullptr || step.flow.target == points.back()) break;
    points.push_back(step.flow.target);
  }
}

}  // namespace butai::navigation
