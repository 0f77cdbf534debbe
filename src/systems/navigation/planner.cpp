#include "planner.hpp"

#include <utility>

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

std::int64_t WorkOf(const nav::Path& path) {
  return kNodesPerSearch + path.nodes + kNodesPerCorner * static_cast<std::int64_t>(path.points.size());
}

const nav::Path& FindPathFor(nav::PathFinder& finder, const RouteQuery& query, std::int64_t maxNodes, bool partial) {
  const Vec2 destination = DestinationFor(*query.map, query.to, query.radius).value_or(query.to);
  return finder.FindPath(
      *query.map->grid, query.from, destination,
      {.radius = PaddedRadius(query.radius), .smooth = true, .partial = partial, .maxNodes = maxNodes});
}

float CostOf(const nav::Grid& grid, Vec2 from, std::span<const Vec2> points) {
  float cost = 0;
  for (const Vec2 point : points) cost += grid.LineCost(std::exchange(from, point), point);
  return cost;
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
  scratch.served.reserve(requests.needs.size());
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
    if (unfinished_.finder && unfinished_.agent == index) return true;
    const PathRequest& request = requests.requests[index];
    const nav::Path& path = FindPathFor(scratch.quickFinder, request.query, share, true);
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
  const auto hasRoom = [&] { return !unfinished_.finder && spent < kBetterNodes * 3 / 4; };
  if (!hasRoom()) return spent;
  RoundRobin(requests.needs, PathNeed::BetterPath, nextBetter_, [&](std::uint32_t index) {
    const PathRequest& request = requests.requests[index];
    const RouteQuery& query = request.query;
    const nav::Path& path = FindPathFor(ReuseOrMake(scratch.fullFinder), query, kBetterNodes - spent, false);
    spent += WorkOf(path);
    Search search{nullptr, nullptr, query.map->key, query.to, query.radius, query.map->revision, index, tick};
    if (path.status == nav::PathStatus::OutOfBudget) {
      search.finder = std::move(scratch.fullFinder);
      search.grid = *query.map->owner;
      unfinished_ = std::move(search);
    } else {
      StorePath(path, search, request, tick, scratch);
    }
    return hasRoom();
  });
  return spent;
}

std::int64_t Planner::Resume(PathRequests& requests, std::uint32_t tick, Scratch& scratch) {
  if (!unfinished_.finder) return 0;
  const std::uint32_t agent = unfinished_.agent;
  const auto stillHelps = [&](const RouteQuery& query) {
    return query.map->key == unfinished_.mapKey && query.radius == unfinished_.radius &&
           2 * Distance(query.to, unfinished_.goal) <= Distance(query.to, query.from);
  };
  if (agent >= requests.needs.size() || requests.needs[agent] <= PathNeed::OnlyGrouping ||
      !stillHelps(requests.requests[agent].query)) {
    EndSearch(scratch);
    return 0;
  }
  const PathRequest& request = requests.requests[agent];
  const nav::Path& path = CopyOnWrite(unfinished_.finder).Resume(*unfinished_.grid, kBetterNodes);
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

void Planner::EndSearch(Scratch& scratch) {
  scratch.fullFinder = std::move(unfinished_.finder);
  unfinished_ = {};
}

// Moves the old path's end to the new goal. False if that cannot be done, or costs much more than the new path.
bool Planner::RetargetOldPath(const nav::Path& path, const PathRequest& request, std::vector<Vec2>& points) const {
  const RouteQuery& query = request.query;
  const std::span<const Corner> old = paths_.Of(*request.follower);
  if (old.empty() || request.follower->isPartial || request.follower->plannedRevision != query.map->revision) {
    return false;
  }
  const nav::Grid& grid = *query.map->grid;
  const Vec2 end = path.points.back();
  points.clear();
  for (const Corner& corner : old) points.push_back(corner.point);
  if (grid.IsClear(points.size() > 1 ? points[points.size() - 2] : query.from, end, PaddedRadius(query.radius))) {
    points.pop_back();
  } else if (!grid.IsClear(points.back(), end, PaddedRadius(query.radius))) {
    return false;
  }
  points.push_back(end);
  return CostOf(grid, query.from, points) <= CostOf(grid, path.points.front(), path.points) + kReplanHysteresis;
}

void Planner::StorePath(const nav::Path& path, const Search& search, const PathRequest& request, std::uint32_t tick,
                        Scratch& scratch) {
  std::vector<Vec2>& points = scratch.points;
  const bool isFound = path.status == nav::PathStatus::Found;
  const bool isPartial = path.status == nav::PathStatus::OutOfBudget;
  if (!isFound && !isPartial) {
    points.clear();  // The agent will find out why at its next check.
  } else if (!isFound || !RetargetOldPath(path, request, points)) {
    points.assign(path.points.begin(), path.points.end());
  }

  FollowerState& follower = *request.follower;
  follower.firstCorner = static_cast<std::uint32_t>(paths_.corners.size());
  follower.cornerCount = static_cast<std::uint32_t>(points.size());
  follower.generation = paths_.generation;
  follower.plannedFor = search.goal;
  follower.plannedRevision = search.revision;
  follower.plannedTick = tick;
  follower.isPartial = isPartial;
  follower.ticksToNextCheck = 0;
  scratch.served.push_back(search.agent);

  paths_.corners.resize(paths_.corners.size() + points.size());
  float lengthAfter = 0;
  for (std::size_t i = points.size(); i-- > 0;) {
    paths_.corners[follower.firstCorner + i] = {points[i], lengthAfter};
    if (i > 0) lengthAfter += Distance(points[i - 1], points[i]);
  }
}

void Planner::Compact(const PathRequests& requests, Scratch& scratch) {
  if (paths_.corners.size() < 2 * paths_.sizeAfterCompacting + 256) return;
  scratch.corners.clear();
  for (std::size_t i = 0; i < requests.needs.size(); ++i) {
    if (requests.needs[i] == PathNeed::Nothing) continue;
    FollowerState& follower = *requests.requests[i].follower;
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
