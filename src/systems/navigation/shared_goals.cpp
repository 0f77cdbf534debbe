#include "shared_goals.hpp"

#include <bit>

namespace butai::navigation {
namespace {

// Each has three fields of 8 bytes a cell. Further goals are served by paths.
constexpr std::size_t kMaxSharedGoals = 8;
constexpr std::uint32_t kTicksToKeepMemory = 600;

constexpr std::int64_t kNearbyNodes = 1500;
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

std::int64_t CellsOf(const MapView& map) { return std::int64_t{map.grid->Width()} * map.grid->Height(); }

// A field costs about what a path costs for every 4,096 cells.
std::uint32_t CrowdSizeOn(const MapView& map) {
  return static_cast<std::uint32_t>(std::max<std::int64_t>(kMinCrowdSize, CellsOf(map) / 4096));
}

bool HaveOneGoal(const RouteQuery& a, const RouteQuery& b) {
  return a.map == b.map && a.target == b.target && a.to == b.to &&
         (a.radius == b.radius || SizeClassOf(a.radius) == SizeClassOf(b.radius));
}

void CountByGoal(const PathRequests& requests, SharedGoals::Scratch& scratch) {
  const auto count = static_cast<std::uint32_t>(requests.needs.size());
  scratch.groups.clear();
  scratch.groups.reserve(count);
  scratch.table.assign(std::bit_ceil(2 * count + 1), 0);
  const std::size_t mask = scratch.table.size() - 1;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (requests.needs[i] == PathNeed::Nothing) continue;
    const RouteQuery& query = requests.requests[i].query;
    std::size_t slot = HashOfPoint(query.to) & mask;
    while (scratch.table[slot] != 0 &&
           !HaveOneGoal(requests.requests[scratch.groups[scratch.table[slot] - 1].furthest].query, query)) {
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

bool Start(Field& field, const SharedGoal& shared, const MapView& map, std::uint32_t tick) {
  field.goal = shared.goal;
  field.revision = map.revision;
  field.startedAt = tick;
  const std::optional<Vec2> destination = DestinationFor(map, shared.goal, shared.radius);
  field.isUsable =
      destination && ReuseOrMake(field.flow).Start(*map.grid, *destination, shared.radius) == nav::PathStatus::Found;
  return field.isUsable;
}

bool IsOutdated(const Field& field, const SharedGoal& shared, const MapView& map, float drift) {
  return !field.isUsable || field.revision != map.revision || Distance(field.goal, shared.goal) > drift;
}

std::int64_t ExpandNearby(SharedGoal& shared, const MapView& map, std::uint32_t tick) {
  Field& nearby = shared.fields[SharedGoal::Nearby];
  const std::uint32_t age = tick - nearby.startedAt;
  if (nearby.isUsable && age < kNearbyTicks) return 0;
  if (!IsOutdated(nearby, shared, map, age < kRefreshTicks ? kNearbyDrift : 0)) return 0;
  if (!Start(nearby, shared, map, tick)) return 0;
  const std::int64_t nodes = nearby.flow->Advance(*map.grid, kNearbyNodes);
  if (nearby.flow->IsComplete()) {
    shared.fields[SharedGoal::Expanding].isUsable = false;
    shared.fields[SharedGoal::Finished].isUsable = false;
  }
  return nodes;
}

std::int64_t ExpandWide(SharedGoal& shared, const MapView& map, std::uint32_t tick, std::int64_t budget) {
  const Field& nearby = shared.fields[SharedGoal::Nearby];
  Field& expanding = shared.fields[SharedGoal::Expanding];
  Field& finished = shared.fields[SharedGoal::Finished];
  if (!expanding.isUsable) {
    if (!nearby.isUsable || nearby.flow->IsComplete()) return 0;
    const float drift = tick - finished.startedAt < kRefreshTicks ? kWideDrift : kRefreshDrift;
    if (!IsOutdated(finished, shared, map, drift) || !Start(expanding, shared, map, tick)) return 0;
  }
  // A field that has begun is always finished, or distant agents would never get one for a goal that keeps moving.
  const std::int64_t nodes = CopyOnWrite(expanding.flow).Advance(*map.grid, budget);
  if (expanding.flow->IsComplete()) {
    std::swap(expanding, finished);
    expanding.isUsable = false;
  }
  return nodes;
}

}  // namespace

bool SharedGoals::MoveWith(SharedGoal& shared, const std::optional<RouteQuery>& leader) {
  if (!leader || !shared.IsLike(*leader)) return false;
  if (Distance(leader->to, shared.goal) > kTeleportDistance) {
    if (shared.target == 0) return false;
    DropFields(shared);
  }
  shared.goal = leader->to;
  return true;
}

// In order of preference: a moving point that has lost its leader, unused memory, new memory, a much smaller crowd.
SharedGoal* SharedGoals::FindFreeEntry(const RouteQuery& query, std::uint32_t members) {
  const auto smallest = std::min_element(
      goals_.begin(), goals_.end(), [](const SharedGoal& a, const SharedGoal& b) { return a.members < b.members; });
  if (smallest != goals_.end() && smallest->members == 0) {
    const bool continues = smallest->target == query.target && smallest->mapKey == query.map->key &&
                           smallest->sizeClass == SizeClassOf(query.radius) &&
                           Distance(smallest->goal, query.to) <= kTeleportDistance;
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
    const RouteQuery& query = requests.requests[group.furthest].query;
    if (query.target != 0 && Distance(shared.goal, query.to) > kTeleportDistance) DropFields(shared);
    shared.mapKey = query.map->key;
    shared.target = query.target;
    shared.goal = query.to;
    shared.radius = (group.radius + PaddedRadius(group.radius)) / 2;
    shared.sizeClass = SizeClassOf(group.radius);
    shared.leader = group.furthest;
    shared.members = group.count;
    shared.lastUsed = tick;
  };

  if (isFull) {
    for (SharedGoal& shared : goals_) {
      if (shared.members == 0) DropFields(shared);
      const auto stays = std::find_if(scratch.groups.begin(), scratch.groups.end(), [&](const GoalGroup& group) {
        const RouteQuery& query = requests.requests[group.furthest].query;
        return group.count > 1 && 2 * group.count >= CrowdSizeOn(*query.map) && shared.Serves(query);
      });
      shared.members = 0;
      if (stays != scratch.groups.end()) assign(shared, *stays);
    }
    std::erase_if(goals_, [&](const SharedGoal& shared) { return tick - shared.lastUsed > kTicksToKeepMemory; });
  }

  bool anyNew = false;
  for (const GoalGroup& group : scratch.groups) {
    const RouteQuery& query = requests.requests[group.furthest].query;
    if (group.count == 1 || group.count < CrowdSizeOn(*query.map) || Find(query) != nullptr) continue;
    if (SharedGoal* entry = FindFreeEntry(query, group.count)) {
      assign(*entry, group);
      anyNew = true;
    }
  }
  if (!anyNew) return;
  for (std::size_t i = 0; i < requests.needs.size(); ++i) {
    if (requests.needs[i] <= PathNeed::OnlyGrouping || Find(requests.requests[i].query) == nullptr) continue;
    requests.needs[i] = PathNeed::OnlyGrouping;
    requests.requests[i].follower->ticksToNextCheck = 0;
  }
}

std::int64_t SharedGoals::Expand(std::span<const MapView> maps, std::uint32_t tick) {
  std::int64_t spent = 0;
  // Goals take turns to go first, so each gets its share of the budget.
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    SharedGoal& shared = goals_[(tick + i) % goals_.size()];
    const auto map = std::find_if(maps.begin(), maps.end(), [&](const MapView& g) { return g.key == shared.mapKey; });
    if (shared.members == 0 || map == maps.end()) continue;
    const std::int64_t budget = kNearbyNodes + std::max(kWideNodes, CellsOf(*map) / kMaxWideTicks);
    if (spent + kNearbyNodes <= budget) spent += ExpandNearby(shared, *map, tick);
    if (spent < budget) spent += ExpandWide(shared, *map, tick, budget - spent);
  }
  return spent;
}

}  // namespace butai::navigation
