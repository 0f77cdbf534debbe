#include "planner.hpp"

#include <atomic>
#include <utility>

#include "nav/grid_sharing.hpp"
#include "route_maps.hpp"

namespace butai::navigation {
namespace {

// Nodes a tick for agents with no path.
constexpr std::int64_t kUsualWaitingNodes = 6000;
// The same at most, when they would not all be served in time.
constexpr std::int64_t kWaitingNodes = 18000;
// Nodes a tick for improving paths.
constexpr std::int64_t kBetterNodes = 6000;
// Shares are cut so that all who wait are served within this many ticks.
constexpr std::uint32_t kTicksToServeAll = 105;
constexpr std::int64_t kMinShare = 48;
// What a search costs beside its nodes: starting, and smoothing each corner.
constexpr std::int64_t kNodesPerSearch = 32;
constexpr std::int64_t kNodesPerCorner = 8;
// An agent may follow a partial path for this long during its full search. Then it waits, so that it can join the
// result.
constexpr std::uint32_t kMaxTicksOnPartialPath = 30;
// When only the goal has moved, a new path must save this many cells to replace the old one. This stops dithering.
constexpr float kReplanHysteresis = 2;
// After an edit it must save this many, which is more than a detour to the centre of the agent's own cell.
constexpr float kEditHysteresis = 0.75f;

std::uint64_t NewStep() {
  static std::atomic<std::uint64_t> last{0};
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

std::int64_t WorkOf(const RouteFinder& found) {
  return kNodesPerSearch + found.nodes + kNodesPerCorner * static_cast<std::int64_t>(found.corners.size());
}

const RouteFinder& FindPathFor(RouteFinder& finder, const RouteQuery& query, std::int64_t maxNodes, bool partial) {
  WithRouteMap(query, [&](RouteMap& map) {
    map.FindStart();
    map.FindPath(finder, maxNodes, partial);
  });
  return finder;
}

// A link counts for its length, except a teleport.
float LengthOfLeg(const Corner& from, const Corner& to, const MapView& map) {
  const float rise = from.link ? (to.point.height - from.point.height) * map.cellsPerMetre : 0;
  return from.link == nav::LinkKind::Teleport ? 0 : Length(FromGround(to.point.at - from.point.at, rise));
}

float CostOf(const RouteMap& map, MapPoint from, std::span<const Corner> corners) {
  float cost = 0;
  for (const Corner& corner : corners) cost += map.LineCost(std::exchange(from, corner.point), corner.point);
  return cost;
}

// The corners up to and including the start of the first link.
std::span<const Corner> BeforeAnyLink(std::span<const Corner> corners) {
  const auto link = std::ranges::find_if(corners, [](const Corner& corner) { return corner.link.has_value(); });
  return link == corners.end() ? corners : std::span(corners.begin(), link + 1);
}

// Calls `serve(index)` for each agent with this need, from where the last call left off, until it returns false.
template <class Update>
bool RoundRobin(const std::vector<PathNeed>& needs, PathNeed need, std::uint32_t& next, Update serve) {
  const auto start = needs.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(next, needs.size()));
  for (const auto& [first, last] : {std::pair{start, needs.end()}, std::pair{needs.begin(), start}}) {
    for (auto at = std::find(first, last, need); at != last; at = std::find(at + 1, last, need)) {
      const auto index = static_cast<std::uint32_t>(at - needs.begin());
      next = index + 1;
      if (!serve(index)) return false;
    }
  }
  return true;
}

}  // namespace

std::int64_t Planner::Update(PathRequests& requests, std::size_t waiting, std::uint32_t tick, Scratch& scratch) {
  scratch.served.clear();
  const std::int64_t spent = PlanFirstPaths(requests, waiting, tick, scratch);
  return spent + PlanBetterPaths(requests, tick, scratch);
}

std::int64_t Planner::PlanFirstPaths(PathRequests& requests, std::size_t waiting, std::uint32_t tick,
                                     Scratch& scratch) {
  if (waiting == 0) {
    ticksBehind_ = 0;
    return 0;
  }
  const std::int64_t ticksLeft = kTicksToServeAll - std::min(ticksBehind_, kTicksToServeAll - 1);
  const std::int64_t even = kWaitingNodes * ticksLeft / static_cast<std::int64_t>(waiting);
  const std::int64_t share = std::clamp(even - kNodesPerSearch - 4 * kNodesPerCorner, kMinShare, kWaitingNodes / 4);
  std::int64_t quota = (static_cast<std::int64_t>(waiting) + ticksLeft - 1) / ticksLeft;
  std::int64_t spent = 0;
  const bool servedAll = RoundRobin(requests.needs, PathNeed::AnyPath, nextWaiting_, [&](std::uint32_t index) {
    if (unfinished_.IsActive() && unfinished_.agent == index) return true;
    const PathRequest& request = requests[index];
    const RouteFinder& path = FindPathFor(scratch.quickFinder, request.query, share, true);
    StorePath(path, {.goal = request.query.to, .revision = request.query.map->revision, .agent = index}, request, tick,
              scratch);
    spent += WorkOf(path);
    return spent < (--quota > 0 ? kWaitingNodes : kUsualWaitingNodes);
  });
  ticksBehind_ = servedAll ? 0 : ticksBehind_ + 1;
  return spent;
}

std::int64_t Planner::PlanBetterPaths(PathRequests& requests, std::uint32_t tick, Scratch& scratch) {
  std::int64_t spent = Resume(requests, tick, scratch);
  // A search that starts with little budget left would only have to be kept for the next tick.
  const auto hasRoom = [&] { return !unfinished_.IsActive() && spent < kBetterNodes * 3 / 4; };
  if (!hasRoom()) return spent;
  RoundRobin(requests.needs, PathNeed::BetterPath, nextBetter_, [&](std::uint32_t index) {
    const PathRequest& request = requests[index];
    const RouteQuery& query = request.query;
    const bool isOnGrid = query.map->grid != nullptr;
    RouteFinder& path = isOnGrid ? scratch.gridFinder : ReuseOrMake(scratch.surfaceFinder);
    scratch.gridStep = 0;
    spent += WorkOf(FindPathFor(path, query, kBetterNodes - spent, false));
    Search search{query.map->key, query.to, query.radius, query.map->revision, index, tick};
    if (path.status != nav::PathStatus::OutOfBudget) {
      StorePath(path, search, request, tick, scratch);
    } else if (unfinished_ = std::move(search); isOnGrid) {
      unfinished_.grid = *query.map->grid;
      unfinished_.gridRequest = path.gridRequest;
      unfinished_.step = scratch.gridStep = NewStep();
    } else {
      unfinished_.surfaceFinder = std::move(scratch.surfaceFinder);
    }
    return hasRoom();
  });
  return spent;
}

std::int64_t Planner::Resume(PathRequests& requests, std::uint32_t tick, Scratch& scratch) {
  if (!unfinished_.IsActive()) return 0;
  const std::uint32_t agent = unfinished_.agent;
  const auto stillHelps = [&](const RouteQuery& query) {
    return query.map->key == unfinished_.mapKey && query.radius == unfinished_.radius &&
           2 * Distance(query.to, unfinished_.goal) <= Distance(query.to, query.from);
  };
  if (agent >= requests.needs.size() || requests.needs[agent] <= PathNeed::OnlyGrouping ||
      !stillHelps(requests[agent].query)) {
    EndSearch(scratch);
    return 0;
  }
  const PathRequest& request = requests[agent];
  if (unfinished_.surfaceFinder != nullptr)
    SurfaceRouteMap(request.query).Resume(CopyOnWrite(unfinished_.surfaceFinder), kBetterNodes);
  const RouteFinder& path = unfinished_.grid ? ResumeOnGrid(request.query, scratch) : *unfinished_.surfaceFinder;
  const std::int64_t spent = WorkOf(path);
  if (path.status != nav::PathStatus::OutOfBudget) {
    StorePath(path, unfinished_, request, tick, scratch);
    requests.needs[agent] = PathNeed::OnlyGrouping;
    EndSearch(scratch);
  } else if (request.follower->isPartial && request.follower->cornerCount > 0 &&
             tick - unfinished_.startedAt >= kMaxTicksOnPartialPath) {
    request.follower->cornerCount = 0;
    request.follower->ticksToNextCheck = 0;
  }
  return spent;
}

const RouteFinder& Planner::ResumeOnGrid(const RouteQuery& query, Scratch& scratch) {
  // The map lends its tables to its earlier self, which costs only as much as has changed.
  const bool isEdited = unfinished_.revision != query.map->revision;
  const nav::Grid& grid = isEdited ? *unfinished_.grid : *query.map->grid;
  if (isEdited) nav::detail::ReleaseTables(*query.map->grid);
  if (scratch.gridStep != unfinished_.step) {
    const auto& [from, to, options] = unfinished_.gridRequest;
    scratch.gridFinder.onGrid.FindPath(grid, from, to, options);
    for (std::uint32_t i = 0; i < unfinished_.resumes; ++i) scratch.gridFinder.onGrid.Resume(grid, kBetterNodes);
  }
  GridRouteMap::Resume(scratch.gridFinder, grid, kBetterNodes);
  ++unfinished_.resumes;
  unfinished_.step = scratch.gridStep = NewStep();
  if (isEdited) nav::detail::ReleaseTables(grid);
  return scratch.gridFinder;
}

void Planner::EndSearch(Scratch& scratch) {
  if (unfinished_.surfaceFinder != nullptr) scratch.surfaceFinder = std::move(unfinished_.surfaceFinder);
  unfinished_ = {};
}

// Keeps the old path if it still leads there and costs little more than the new one, so that a new plan never turns an
// agent back. Its end moves to the new goal. With links, only the parts before the first of each are compared.
bool Planner::RetargetOldPath(const RouteFinder& found, const PathRequest& request,
                              std::vector<Corner>& corners) const {
  const std::span<const Corner> old = BeforeAnyLink(paths_.Of(*request.follower));
  const std::span<const Corner> fresh = BeforeAnyLink(found.corners);
  if (old.empty() || request.follower->isPartial || old.back().link != fresh.back().link) return false;
  const bool isEdited = request.follower->plannedRevision != request.query.map->revision;
  return WithRouteMap(request.query, [&](RouteMap& map) {
    const MapPoint end = fresh.back().point;
    corners.assign(old.begin(), old.end());
    corners.back().link.reset();
    for (std::size_t i = 1; isEdited && i < corners.size(); ++i) {
      if (!map.IsClear(corners[i - 1].point, corners[i].point, Fit::Roomy)) return false;
    }
    const bool isBeforeLastInSight =
        corners.size() > 1 && map.IsClear(corners[corners.size() - 2].point, end, Fit::Roomy);
    const bool isLastInSight = corners.back().point == end || map.IsClear(corners.back().point, end, Fit::Roomy);
    const RouteEnd start = map.FindStart();
    if (!start.IsUsable()) return false;
    if (isBeforeLastInSight || corners.back().point == end ||
        (corners.size() == 1 && map.IsClear(start.point, end, Fit::Roomy))) {
      corners.pop_back();
    } else if (!isLastInSight) {
      return false;
    }
    corners.push_back(fresh.back());
    if (isEdited && !map.IsClear(start.point, corners.front().point, Fit::Touching)) return false;
    const float margin = isEdited ? kEditHysteresis : kReplanHysteresis;
    if (!(CostOf(map, start.point, corners) <= CostOf(map, fresh.front().point, fresh) + margin)) return false;
    corners.insert(corners.end(), found.corners.begin() + std::ssize(fresh), found.corners.end());
    return true;
  });
}

void Planner::StorePath(const RouteFinder& found, const Search& search, const PathRequest& request, std::uint32_t tick,
                        Scratch& scratch) {
  std::vector<Corner>& corners = scratch.corners;
  const bool isFound = found.status == nav::PathStatus::Found;
  const bool isPartial = found.status == nav::PathStatus::OutOfBudget;
  if (!isFound && !isPartial) {
    corners.clear();  // The agent will find out why at its next check.
  } else if (!isFound || !RetargetOldPath(found, request, corners)) {
    corners.assign(found.corners.begin(), found.corners.end());
  }

  FollowerState& follower = *request.follower;
  follower.firstCorner = static_cast<std::uint32_t>(paths_.corners.size());
  follower.cornerCount = static_cast<std::uint32_t>(corners.size());
  follower.generation = paths_.generation;
  follower.plannedFor = search.goal;
  follower.plannedRevision = search.revision;
  follower.plannedTick = tick;
  follower.isPartial = isPartial;
  follower.ticksToNextCheck = 0;
  scratch.served.push_back(search.agent);

  float lengthAfter = 0;
  for (std::size_t i = corners.size(); i-- > 0;) {
    corners[i].lengthAfter = lengthAfter;
    if (i > 0) lengthAfter += LengthOfLeg(corners[i - 1], corners[i], *request.query.map);
  }
  paths_.corners.insert(paths_.corners.end(), corners.begin(), corners.end());
}

void Planner::Compact(const PathRequests& requests, Scratch& scratch) {
  if (paths_.corners.size() < 2 * paths_.sizeAfterCompacting + 256) return;
  scratch.corners.clear();
  for (std::size_t i = 0; i < requests.needs.size(); ++i) {
    if (requests.needs[i] == PathNeed::Nothing) continue;
    FollowerState& follower = *requests[i].follower;
    const std::span<const Corner> corners = paths_.Of(follower);
    if (corners.empty()) continue;
    follower.firstCorner = static_cast<std::uint32_t>(scratch.corners.size());
    follower.generation = paths_.generation + 1;
    scratch.corners.insert(scratch.corners.end(), corners.begin(), corners.end());
  }
  paths_.corners.assign(scratch.corners.begin(), scratch.corners.end());
  paths_.sizeAfterCompacting = paths_.corners.size();
  ++paths_.generation;
}

}  // namespace butai::navigation
