#include "shared_goals.hpp"

#include <bit>

#include "route_maps.hpp"

namespace butai::navigation {
namespace {

// Each has three fields of 8 bytes a cell. Further goals are served by paths.
constexpr std::size_t kMaxSharedGoals = 8;
constexpr std::uint32_t kTicksToKeepMemory = 600;

constexpr std::int64_t kNearbyNodes = 1500;
// A surface has smaller cells, so the same ground takes more.
constexpr std::int64_t kNearbySurfaceNodes = 4000;
constexpr std::uint32_t kNearbyTicks = 4;
constexpr std::int64_t kWideNodes = 4000;
// On a map too large for that, the budget rises until one field takes this long.
constexpr std::int64_t kMaxWideTicks = 60;
// A wide field waits for its goal to move this far, or for this long, as the nearby one makes up the difference.
constexpr float kWideDrift = 4;
constexpr std::uint32_t kRefreshTicks = 30;
// After that time, a wide field is made again if its goal has moved this many cells.
constexpr float kRefreshDrift = 0.5f;
// A nearby field that is newer than that is made again if its goal has moved this many cells.
constexpr float kNearbyDrift = 0.25f;
// A goal that moves further in a tick has teleported, and the old fields lead the wrong way.
constexpr float kTeleportDistance = 8;

float GoalDistance(MapPoint a, MapPoint b) { return Distance(FromGround(a.at, a.height), FromGround(b.at, b.height)); }

// A field costs about what a path costs for every 4,096 cells.
std::uint32_t CrowdSizeFor(const RouteQuery& query) {
  const std::int64_t nodes = WithRouteMap(query, [](const RouteMap& map) { return map.NodeCount(); });
  return static_cast<std::uint32_t>(std::max<std::int64_t>(kMinCrowdSize, nodes / 4096));
}

bool HaveOneGoal(const RouteQuery& a, const RouteQuery& b) {
  return a.map == b.map && a.target == b.target && GoalOf(a) == GoalOf(b) &&
         ((a.radius == b.radius && a.height == b.height && a.links == b.links && a.stepHeight == b.stepHeight) ||
          SizeClassOf(a) == SizeClassOf(b));
}

void TakeGoalOf(const RouteQuery& leader, float radius, SharedGoal& shared) {
  shared.query = leader;
  shared.query.map = nullptr;
  shared.query.radius = radius;
  shared.goal = GoalOf(leader);
}

void CountByGoal(const PathRequests& requests, SharedGoals::Scratch& scratch) {
  const auto count = static_cast<std::uint32_t>(requests.needs.size());
  scratch.groups.clear();
  scratch.table.assign(std::bit_ceil(2 * requests.Count() + 1), 0);
  const std::size_t mask = scratch.table.size() - 1;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (requests.needs[i] == PathNeed::Nothing) continue;
    const RouteQuery& query = requests[i].query;
    std::size_t slot = HashOfPoint(query.to) & mask;
    while (scratch.table[slot] != 0 &&
           !HaveOneGoal(requests[scratch.groups[scratch.table[slot] - 1].furthest].query, query)) {
      slot = (slot + 1) & mask;
    }
    if (scratch.table[slot] == 0) {
      scratch.groups.push_back({.furthest = i});
      scratch.table[slot] = static_cast<std::uint32_t>(scratch.groups.size());
    }
    SharedGoals::GoalGroup& group = scratch.groups[scratch.table[slot] - 1];
    ++group.count;
    group.radius = std::max(group.radius, query.radius);
    if (const float squared = LengthSquared(query.to - query.from); squared > group.furthestSquared) {
      group.furthestSquared = squared;
      group.furthest = i;
    }
  }
}

void DropFields(SharedGoal& shared) {
  for (Field& field : shared.fields) field.isUsable = false;
}

// One tick's work on the fields of one goal.
class FieldUpdate {
 public:
  FieldUpdate(SharedGoal& shared, RouteMap& map, std::uint32_t revision, std::uint32_t tick)
      : shared_(shared), map_(map), revision_(revision), tick_(tick) {}

  std::int64_t ExpandNearby(std::int64_t budget) {
    const std::uint32_t age = tick_ - nearby_.startedAt;
    if (nearby_.isUsable && age < kNearbyTicks) return 0;
    if (!IsOutdated(nearby_, age < kRefreshTicks ? kNearbyDrift : 0) || !Start(nearby_)) return 0;
    const std::int64_t nodes = map_.Advance(*nearby_.flow, budget);
    if (nearby_.flow->isComplete) expanding_.isUsable = finished_.isUsable = false;
    return nodes;
  }

  std::int64_t ExpandWide(std::int64_t budget) {
    if (!expanding_.isUsable) {
      if (!nearby_.isUsable || nearby_.flow->isComplete) return 0;
      const float drift = tick_ - finished_.startedAt < kRefreshTicks ? kWideDrift : kRefreshDrift;
      if (!IsOutdated(finished_, drift) || !Start(expanding_)) return 0;
    }
    // A field that has begun is always finished, or distant agents would never get one for a goal that keeps moving.
    const std::int64_t nodes = map_.Advance(CopyOnWrite(expanding_.flow), budget);
    if (expanding_.flow->isComplete) {
      std::swap(expanding_, finished_);
      expanding_.isUsable = false;
    }
    return nodes;
  }

 private:
  bool Start(Field& field) {
    field.goal = shared_.goal;
    field.revision = revision_;
    field.startedAt = tick_;
    field.isUsable = map_.StartField(ReuseOrMake(field.flow));
    return field.isUsable;
  }

  [[nodiscard]] bool IsOutdated(const Field& field, float drift) const {
    return !field.isUsable || field.revision != revision_ || GoalDistance(field.goal, shared_.goal) > drift;
  }

  SharedGoal& shared_;
  RouteMap& map_;
  std::uint32_t revision_;
  std::uint32_t tick_;
  Field& nearby_ = shared_.fields[SharedGoal::Nearby];
  Field& expanding_ = shared_.fields[SharedGoal::Expanding];
  Field& finished_ = shared_.fields[SharedGoal::Finished];
};

}  // namespace

bool SharedGoals::MoveWith(SharedGoal& shared, const std::optional<RouteQuery>& leader) {
  if (!leader || !shared.IsLike(*leader)) return false;
  if (GoalDistance(GoalOf(*leader), shared.goal) > kTeleportDistance) {
    if (shared.query.target == 0) return false;
    DropFields(shared);
  }
  TakeGoalOf(*leader, shared.query.radius, shared);
  return true;
}

// In order of preference: a moving point that has lost its leader, unused memory, new memory, a much smaller crowd.
SharedGoal* SharedGoals::FindFreeEntry(const RouteQuery& query, std::uint32_t members) {
  const auto smallest = std::min_element(
      goals_.begin(), goals_.end(), [](const SharedGoal& a, const SharedGoal& b) { return a.members < b.members; });
  if (smallest != goals_.end() && smallest->members == 0) {
    const bool continues = smallest->query.target == query.target && smallest->mapKey == query.map->key &&
                           smallest->sizeClass == SizeClassOf(query) &&
                           GoalDistance(smallest->goal, GoalOf(query)) <= kTeleportDistance;
    if (!continues) DropFields(*smallest);
    return &*smallest;
  }
  if (goals_.size() < kMaxSharedGoals) return &goals_.emplace_back();
  if (2 * smallest->members > members) return nullptr;
  DropFields(*smallest);
  return &*smallest;
}

void SharedGoals::GroupByGoal(PathRequests& requests, bool isFull, std::uint32_t tick, Scratch& scratch) {
  CountByGoal(requests, scratch);
  const auto assign = [&](SharedGoal& shared, const GoalGroup& group) {
    const RouteQuery& query = requests[group.furthest].query;
    if (query.target != 0 && GoalDistance(shared.goal, GoalOf(query)) > kTeleportDistance) DropFields(shared);
    shared.mapKey = query.map->key;
    TakeGoalOf(query, group.radius, shared);
    shared.sizeClass = SizeClassOf(query);
    shared.leader = group.furthest;
    shared.members = group.count;
    shared.lastUsed = tick;
  };

  if (isFull) {
    for (SharedGoal& shared : goals_) {
      if (shared.members == 0) DropFields(shared);
      const auto stays = std::find_if(scratch.groups.begin(), scratch.groups.end(), [&](const GoalGroup& group) {
        const RouteQuery& query = requests[group.furthest].query;
        return group.count > 1 && 2 * group.count >= CrowdSizeFor(query) && shared.Serves(query);
      });
      shared.members = 0;
      if (stays != scratch.groups.end()) assign(shared, *stays);
    }
    std::erase_if(goals_, [&](const SharedGoal& shared) { return tick - shared.lastUsed > kTicksToKeepMemory; });
  }

  bool anyNew = false;
  for (const GoalGroup& group : scratch.groups) {
    const RouteQuery& query = requests[group.furthest].query;
    if (group.count == 1 || group.count < CrowdSizeFor(query) || Find(query) != nullptr) continue;
    if (SharedGoal* entry = FindFreeEntry(query, group.count)) {
      assign(*entry, group);
      anyNew = true;
    }
  }
  if (!anyNew) return;
  for (std::size_t i = 0; i < requests.needs.size(); ++i) {
    if (requests.needs[i] <= PathNeed::OnlyGrouping || Find(requests[i].query) == nullptr) continue;
    requests.needs[i] = PathNeed::OnlyGrouping;
    requests[i].follower->ticksToNextCheck = 0;
  }
}

std::int64_t SharedGoals::Expand(std::span<const MapView> maps, std::uint32_t tick) {
  std::int64_t spent = 0;
  // Goals take turns to go first, so each gets its share of the budget.
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    SharedGoal& shared = goals_[(tick + i) % goals_.size()];
    const auto map = std::find_if(maps.begin(), maps.end(), [&](const MapView& g) { return g.key == shared.mapKey; });
    if (shared.members == 0 || map == maps.end()) continue;
    RouteQuery query = shared.query;
    query.map = &*map;
    WithRouteMap(query, [&](RouteMap& routeMap) {
      FieldUpdate update(shared, routeMap, map->revision, tick);
      const std::int64_t nearby = map->surface != nullptr ? kNearbySurfaceNodes : kNearbyNodes;
      const std::int64_t budget = nearby + std::max(kWideNodes, routeMap.NodeCount() / kMaxWideTicks);
      if (spent + nearby <= budget) spent += update.ExpandNearby(nearby);
      if (spent < budget) spent += update.ExpandWide(budget - spent);
    });
  }
  return spent;
}

}  // namespace butai::navigation
