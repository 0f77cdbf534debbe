// The ways to move that concern one agent alone.
#include "butai/tactics/movement.hpp"

#include "butai/tactics/spots.hpp"
#include "common.hpp"
#include "world/hasher.hpp"

namespace butai::tactics {
namespace {

struct DistanceKeeping {
  enum class Mode : std::uint8_t { Stay, Approach, ApproachBySpot, Retreat };

  void Describe(Fields& fields) const {
    fields.Add("keepsDistanceBy", mode == Mode::Stay ? "staying" : mode == Mode::Retreat ? "fleeing" : "approaching");
    if (fields.WantsAllState()) fields.Add("distanceAsked", lastAsked);
  }

  Mode mode = Mode::Stay;
  Tick lastAsked = kLongAgo;
};

struct PatrolProgress {
  void Describe(Fields& fields) const {
    fields.Add("patrolPoint", point);
    if (!fields.WantsAllState()) return;
    fields.Add("patrolRoute", route);
    fields.Add("patrolIsBackward", isBackward);
    fields.Add("patrolMisses", misses);
    fields.Add("patrolLeaves", leavesAt.value_or(kLongAgo));
  }

  std::uint64_t route = 0;  // A hash of its first point and its length.
  std::size_t point = 0;
  bool isBackward = false;
  std::size_t misses = 0;  // In a row.
  std::optional<Tick> leavesAt{};
};

// An agent stays Stuck until it has made progress again, even with another goal.
struct StuckGoal {
  void Describe(Fields& fields) const {
    if (!fields.WantsAllState()) return;
    fields.Add("stuckGoal", position);
    fields.Add("stuckAt", failedAt);
  }

  Vec3 position{};
  Tick failedAt = kLongAgo;
};

// False for a second after it has failed on the way to somewhere else.
bool IsStuckOnThisWay(StageMember& self, Vec3 goal) {
  constexpr float kSameGoal = 1;
  auto& stuck = StateOn<StuckGoal>(ObjectOf(self));
  if (Distance(stuck.position, goal) > kSameGoal && NowOf(self) - stuck.failedAt < TicksIn(self, 1)) return false;
  stuck = {goal, NowOf(self)};
  return true;
}

std::uint64_t KeyOfRoute(std::span<const Vec3> points) {
  detail::Hasher hasher;
  hasher.Mix(points.size());
  hasher.Add("first", points.front());
  return hasher.Result();
}

// False at the end of a route that is walked once.
bool Advance(PatrolProgress& progress, std::size_t count, PatrolOrder order) {
  progress.leavesAt.reset();
  if (order != PatrolOrder::BackAndForth || count == 1) {
    progress.point = (progress.point + 1) % count;
    return progress.point != 0 || order != PatrolOrder::Once;
  }
  if (progress.point == 0 || progress.point + 1 == count) progress.isBackward = progress.point != 0;
  progress.point = progress.isBackward ? progress.point - 1 : progress.point + 1;
  return true;
}

}  // namespace

bt::Result GoTo(StageMember& self, const Target& target, float within) {
  auto& agent = self.GetComponent<Agent>();
  const std::optional<Vec3> position = PositionOf(self, target);
  if (!position) return bt::Result::Failed;
  if (within > 0) {
    // A point may be at the feet or at the centre.
    const Vec3 gap = *position - self.Position();
    const float rise = std::max(0.0f, std::abs(gap.y) - navigation::SizeOf(ObjectOf(self)).height / 2);
    if (Length(Vec3(gap.x, rise, gap.z)) <= within) return bt::Result::Succeeded;
  }
  target.point ? agent.Navigate(*target.point) : agent.Navigate(target.object);
  const NavStatus status = navigation::IsStatusOfPresentGoal(agent) ? agent.GetStatus() : NavStatus::Pending;
  if (status == NavStatus::Unreachable || (status == NavStatus::Stuck && IsStuckOnThisWay(self, *position)))
    return bt::Result::Failed;
  return status == NavStatus::Arrived ? bt::Result::Succeeded : bt::Result::Running;
}

bt::Result KeepDistance(StageMember& self, const Target& target, Range range) {
  using Mode = DistanceKeeping::Mode;
  constexpr float kMaxMargin = 2;
  constexpr float kSpotTolerance = 0.3f;
  Require(range.low <= range.high && range.high >= 0,
          "KeepDistance needs a range whose low end is not above its high end.");
  const std::optional<Vec3> position = PositionOf(self, target);
  if (!position) return bt::Result::Failed;
  auto& keeping = StateOn<DistanceKeeping>(ObjectOf(self));
  if (std::exchange(keeping.lastAsked, NowOf(self)) < NowOf(self) - 1) keeping.mode = Mode::Stay;
  const float margin = std::min((range.high - range.low) / 3, kMaxMargin);
  const float distance = Distance(*position, self.Position());
  const bool retreats = distance < range.low + (keeping.mode == Mode::Retreat ? margin : 0);
  const bool wasApproaching = keeping.mode == Mode::Approach || keeping.mode == Mode::ApproachBySpot;
  const bool approaches = distance > range.high - (wasApproaching ? margin : 0);
  keeping.mode = retreats ? Mode::Retreat : !approaches ? Mode::Stay : wasApproaching ? keeping.mode : Mode::Approach;
  if (retreats) return Flee(self, target, range.low + margin);
  if (!approaches) return bt::Result::Succeeded;
  if (keeping.mode == Mode::Approach && GoTo(self, target) != bt::Result::Failed) return bt::Result::Running;
  // It can't get to the target, which may be on a roof, but perhaps it can get near enough.
  constexpr float kMaxSpotRange = 1000;
  const float nearEnough = std::min(range.high - margin, kMaxSpotRange);
  const float rise = position->y - self.Position().y;
  const float outer = std::sqrt(std::max(nearEnough * nearEnough - rise * rise, 0.0f)) - kSpotTolerance;
  const bt::Result result = outer > 0 ? GoToSpot(self, {.around = target, .range = {0, outer}}) : bt::Result::Failed;
  StateOn<DistanceKeeping>(ObjectOf(self)).mode = result == bt::Result::Running ? Mode::ApproachBySpot : Mode::Approach;
  return result == bt::Result::Failed ? result : bt::Result::Running;
}

bt::Result Patrol(StageMember& self, std::span<const Vec3> points, const PatrolOptions& options) {
  // Without a pause it turns to the next point before it would slow down. Others may be passing that point too.
  constexpr float kPassingRange = 0.8f;
  constexpr float kStoppingRange = 0.2f;
  Require(options.pause >= 0, "Patrol needs a pause of 0 or more.");
  if (points.empty()) return bt::Result::Failed;
  auto& progress = StateOn<PatrolProgress>(ObjectOf(self));
  if (const std::uint64_t route = KeyOfRoute(points); route != progress.route) progress = {route};

  const bool isLast = options.order == PatrolOrder::Once && progress.point + 1 == points.size();
  const bt::Result leg =
      GoTo(self, points[progress.point], options.pause > 0 || isLast ? kStoppingRange : kPassingRange);
  if (leg == bt::Result::Succeeded && !progress.leavesAt)
    progress.leavesAt = NowOf(self) + TicksIn(self, options.pause);
  if (progress.leavesAt ? NowOf(self) < *progress.leavesAt : leg == bt::Result::Running) return bt::Result::Running;
  progress.misses = progress.leavesAt ? 0 : progress.misses + 1;
  if (!Advance(progress, points.size(), options.order))
    return std::exchange(progress.misses, 0) == 0 ? bt::Result::Succeeded : bt::Result::Failed;
  if (progress.misses >= points.size() * (options.order == PatrolOrder::BackAndForth ? 2 : 1)) {
    progress.misses = 0;
    return bt::Result::Failed;
  }
  self.GetComponent<Agent>().Navigate(points[progress.point]);
  return bt::Result::Running;
}

}  // namespace butai::tactics
