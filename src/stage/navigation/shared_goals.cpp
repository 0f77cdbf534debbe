#include "stage/navigation/shared_goals.hpp"

#include <bit>

namespace butai::navigation {
namespace {

// Each has three fields of 8 bytes a cell. Further goals are served by paths.
constexpr std::size_t kMostSharedGoals = 8;
constexpr std::uint32_t kTicksToKeepMemory = 600;

constexpr std::int64_t kNearbyNodes = 1500;
constexpr std::uint32_t kNearbyTicks = 4;
constexpr std::int64_t kSpreadNodes = 4000;
// On a map too large for that, the budget rises until one field takes this long.
constexpr std::int64_t kLongestSpreadTicks = 60;
// A wide field waits for its goal to move this far, or for this long, as the nearby one makes up the difference.
constexpr float kWideDrift = 4;
constexpr std::uint32_t kWideTicks = 30;
// A goal that moves further in a tick has jumped, and the old fields lead the wrong way.
constexpr float kJump = 8;

std::int64_t CellsOf(const Ground& ground) { return std::int64_t{ground.grid->Width()} * ground.grid->Height(); }

// A field costs about what a path costs for every 4,096 cells.
std::uint32_t CrowdSizeOn(const Ground& ground) {
  return static_cast<std::uint32_t>(std::max<std::int64_t>(8, CellsOf(ground) / 4096));
}

bool HaveOneGoal(const Trip& a, const Trip& b) {
  return a.ground == b.ground && a.target == b.target && a.to == b.to &&
         (a.radius == b.radius || SpanOf(a.radius) == SpanOf(b.radius));
}

void CountByGoal(const Requests& requests, SharedGoals::Scratch& scratch) {
  const auto count = static_cast<std::uint32_t>(requests.wants.size());
  scratch.tallies.clear();
  scratch.tallies.reserve(count);
  scratch.table.assign(std::bit_ceil(2 * count + 1), 0);
  const std::size_t mask = scratch.table.size() - 1;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (requests.wants[i] == Want::Nothing) continue;
    const Trip& trip = requests.requests[i].trip;
    // Adding zero turns -0 into 0, which compares equal to it.
    const std::uint64_t bits = Combine(0, std::bit_cast<std::uint32_t>(trip.to.x + 0.0f));
    std::size_t slot = Combine(bits, std::bit_cast<std::uint32_t>(trip.to.y + 0.0f)) & mask;
    while (scratch.table[slot] != 0 &&
           !HaveOneGoal(requests.requests[scratch.tallies[scratch.table[slot] - 1].furthest].trip, trip)) {
      slot = (slot + 1) & mask;
    }
    if (scratch.table[slot] == 0) {
      scratch.tallies.push_back({.furthest = i});
      scratch.table[slot] = static_cast<std::uint32_t>(scratch.tallies.size());
    }
    SharedGoals::Tally& tally = scratch.tallies[scratch.table[slot] - 1];
    ++tally.count;
    tally.radius = std::max(tally.radius, trip.radius);
    if (const float squared = LengthSquared(trip.to - trip.from); squared > tally.furthestSquared) {
      tally.furthestSquared = squared;
      tally.furthest = i;
    }
  }
}

void Forget(SharedGoal& shared) {
  for (Field& field : shared.fields) field.isUsable = false;
}

bool Start(Field& field, const SharedGoal& shared, const Ground& ground, std::uint32_t tick) {
  field.goal = shared.goal;
  field.revision = ground.revision;
  field.startedAt = tick;
  const std::optional<Vec2> destination = DestinationFor(ground, shared.goal, shared.radius);
  field.isUsable =
      destination && Recycle(field.flow).Start(*ground.grid, *destination, shared.radius) == nav::PathStatus::Found;
  return field.isUsable;
}

bool IsOutdated(const Field& field, const SharedGoal& shared, const Ground& ground, float drift) {
  return !field.isUsable || field.revision != ground.revision || Distance(field.goal, shared.goal) > drift;
}

std::int64_t SpreadNearby(SharedGoal& shared, const Ground& ground, std::uint32_t tick) {
  Field& nearby = shared.fields[SharedGoal::Nearby];
  const std::uint32_t age = tick - nearby.startedAt;
  if (nearby.isUsable && age < kNearbyTicks) return 0;
  if (!IsOutdated(nearby, shared, ground, age < kWideTicks ? 0.25f : 0)) return 0;
  if (!Start(nearby, shared, ground, tick)) return 0;
  const std::int64_t nodes = nearby.flow->Advance(*ground.grid, kNearbyNodes);
  if (nearby.flow->IsComplete()) {
    shared.fields[SharedGoal::Spreading].isUsable = false;
    shared.fields[SharedGoal::Finished].isUsable = false;
  }
  return nodes;
}

std::int64_t SpreadWide(SharedGoal& shared, const Ground& ground, std::uint32_t tick, std::int64_t budget) {
  const Field& nearby = shared.fields[SharedGoal::Nearby];
  Field& spreading = shared.fields[SharedGoal::Spreading];
  Field& finished = shared.fields[SharedGoal::Finished];
  if (!spreading.isUsable) {
    if (!nearby.isUsable || nearby.flow->IsComplete()) return 0;
    const float drift = tick - finished.startedAt < kWideTicks ? kWideDrift : 0.5f;
    if (!IsOutdated(finished, shared, ground, drift) || !Start(spreading, shared, ground, tick)) return 0;
  }
  // A field that has begun is always finished, or a goal that never rests would starve distant agents.
  const std::int64_t nodes = Unshare(spreading.flow).Advance(*ground.grid, budget);
  if (spreading.flow->IsComplete()) {
    std::swap(spreading, finished);
    spreading.isUsable = false;
  }
  return nodes;
}

}  // namespace

bool SharedGoals::MoveWith(SharedGoal& shared, const std::optional<Trip>& leader) {
  if (!leader || !shared.IsLike(*leader)) return false;
  if (Distance(leader->to, shared.goal) > kJump) {
    if (shared.target == 0) return false;
    Forget(shared);
  }
  shared.goal = leader->to;
  return true;
}

// In order of preference: a moving point that has lost its leader, unused memory, new memory, a much smaller crowd.
SharedGoal* SharedGoals::FindRoom(const Trip& trip, std::uint32_t members) {
  const auto smallest = std::min_element(
      goals_.begin(), goals_.end(), [](const SharedGoal& a, const SharedGoal& b) { return a.members < b.members; });
  if (smallest != goals_.end() && smallest->members == 0) {
    const bool goesOn = smallest->target == trip.target && smallest->groundKey == trip.ground->key &&
                        smallest->span == SpanOf(trip.radius) && Distance(smallest->goal, trip.to) <= kJump;
    if (!goesOn) Forget(*smallest);
    return &*smallest;
  }
  if (goals_.size() < kMostSharedGoals) return &goals_.emplace_back();
  if (2 * smallest->members > members) return nullptr;
  Forget(*smallest);
  return &*smallest;
}

void SharedGoals::TakeCensus(Requests& requests, bool isFull, std::uint32_t tick, Scratch& scratch) {
  CountByGoal(requests, scratch);
  const auto enrol = [&](SharedGoal& shared, const Tally& tally) {
    const Trip& trip = requests.requests[tally.furthest].trip;
    if (trip.target != 0 && Distance(shared.goal, trip.to) > kJump) Forget(shared);
    shared.groundKey = trip.ground->key;
    shared.target = trip.target;
    shared.goal = trip.to;
    shared.radius = (tally.radius + Roomy(tally.radius)) / 2;
    shared.span = SpanOf(tally.radius);
    shared.leader = tally.furthest;
    shared.members = tally.count;
    shared.lastUsed = tick;
  };

  if (isFull) {
    for (SharedGoal& shared : goals_) {
      if (shared.members == 0) Forget(shared);
      const auto stays = std::find_if(scratch.tallies.begin(), scratch.tallies.end(), [&](const Tally& tally) {
        const Trip& trip = requests.requests[tally.furthest].trip;
        return tally.count > 1 && 2 * tally.count >= CrowdSizeOn(*trip.ground) && shared.Serves(trip);
      });
      shared.members = 0;
      if (stays != scratch.tallies.end()) enrol(shared, *stays);
    }
    std::erase_if(goals_, [&](const SharedGoal& shared) { return tick - shared.lastUsed > kTicksToKeepMemory; });
  }

  bool anyNew = false;
  for (const Tally& tally : scratch.tallies) {
    const Trip& trip = requests.requests[tally.furthest].trip;
    if (tally.count == 1 || tally.count < CrowdSizeOn(*trip.ground) || Find(trip) != nullptr) continue;
    if (SharedGoal* room = FindRoom(trip, tally.count)) {
      enrol(*room, tally);
      anyNew = true;
    }
  }
  if (!anyNew) return;
  for (std::size_t i = 0; i < requests.wants.size(); ++i) {
    if (requests.wants[i] <= Want::ToBeCounted || Find(requests.requests[i].trip) == nullptr) continue;
    requests.wants[i] = Want::ToBeCounted;
    requests.requests[i].route->ticksToNextLook = 0;
  }
}

std::int64_t SharedGoals::Spread(std::span<const Ground> grounds, std::uint32_t tick) {
  std::int64_t spent = 0;
  // Goals take turns to go first, so each gets its share of the budget.
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    SharedGoal& shared = goals_[(tick + i) % goals_.size()];
    const auto ground =
        std::find_if(grounds.begin(), grounds.end(), [&](const Ground& g) { return g.key == shared.groundKey; });
    if (shared.members == 0 || ground == grounds.end()) continue;
    const std::int64_t budget = kNearbyNodes + std::max(kSpreadNodes, CellsOf(*ground) / kLongestSpreadTicks);
    if (spent + kNearbyNodes <= budget) spent += SpreadNearby(shared, *ground, tick);
    if (spent < budget) spent += SpreadWide(shared, *ground, tick, budget - spent);
  }
  return spent;
}

}  // namespace butai::navigation
