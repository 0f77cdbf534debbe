#include "stage/navigation/planner.hpp"

#include <utility>

namespace butai::navigation {
namespace {

// Those who wait get the first, and up to the second when they would otherwise not all be served in time.
constexpr std::int64_t kUsualWaitingNodes = 6000;
constexpr std::int64_t kWaitingNodes = 18000;
constexpr std::int64_t kBetterNodes = 6000;
// Shares are cut so that all who wait are served within this many ticks.
constexpr std::uint32_t kTicksToServeAll = 105;
constexpr std::int64_t kLeastShare = 48;
// What a search costs beside its nodes: setting out, and smoothing each turn.
constexpr std::int64_t kNodesPerSearch = 32;
constexpr std::int64_t kNodesPerTurn = 8;
// An agent may follow a provisional path for this long into its full search. Then it waits, to be able to join it.
constexpr std::uint32_t kTicksToWander = 30;
// When only the goal has moved, a new path must save this many cells to replace the old one. This stops dithering.
constexpr float kLoyalty = 2;

std::int64_t WorkOf(const nav::Path& path) {
  return kNodesPerSearch + path.nodes + kNodesPerTurn * static_cast<std::int64_t>(path.points.size());
}

const nav::Path& FindPathFor(nav::PathFinder& finder, const Trip& trip, std::int64_t maxNodes, bool partial) {
  const Vec2 destination = DestinationFor(*trip.ground, trip.to, trip.radius).value_or(trip.to);
  return finder.FindPath(*trip.ground->grid, trip.from, destination,
                         {.radius = Roomy(trip.radius), .smooth = true, .partial = partial, .maxNodes = maxNodes});
}

float CostOf(const nav::Grid& grid, Vec2 from, std::span<const Vec2> points) {
  float cost = 0;
  for (const Vec2 point : points) cost += grid.LineCost(std::exchange(from, point), point);
  return cost;
}

// Calls `serve(index)` for each agent with this want, from where the last call left off, until it returns false.
template <class Serve>
bool TakeTurns(const std::vector<Want>& wants, Want want, std::uint32_t& next, Serve serve) {
  const auto start = wants.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(next, wants.size()));
  for (const auto& [first, last] : {std::pair{start, wants.end()}, std::pair{wants.begin(), start}}) {
    for (auto at = std::find(first, last, want); at != last; at = std::find(at + 1, last, want)) {
      const auto index = static_cast<std::uint32_t>(at - wants.begin());
      next = index + 1;
      if (!serve(index)) return false;
    }
  }
  return true;
}

}  // namespace

std::int64_t Planner::Serve(Requests& requests, std::size_t waiting, std::uint32_t tick, Scratch& scratch) {
  scratch.served.clear();
  scratch.served.reserve(requests.wants.size());
  const std::int64_t spent = ServeWaiting(requests, waiting, tick, scratch);
  return spent + ServeBetter(requests, tick, scratch);
}

std::int64_t Planner::ServeWaiting(Requests& requests, std::size_t waiting, std::uint32_t tick, Scratch& scratch) {
  if (waiting == 0) {
    ticksBehind_ = 0;
    return 0;
  }
  const std::int64_t ticksLeft = kTicksToServeAll - std::min(ticksBehind_, kTicksToServeAll - 1);
  const std::int64_t even = kWaitingNodes * ticksLeft / static_cast<std::int64_t>(waiting);
  const std::int64_t share = std::clamp(even - kNodesPerSearch - 4 * kNodesPerTurn, kLeastShare, kWaitingNodes / 4);
  std::int64_t quota = (static_cast<std::int64_t>(waiting) + ticksLeft - 1) / ticksLeft;
  std::int64_t spent = 0;
  const bool servedAll = TakeTurns(requests.wants, Want::AnyPath, nextWaiting_, [&](std::uint32_t index) {
    if (unfinished_.finder && unfinished_.agent == index) return true;
    const Request& request = requests.requests[index];
    const nav::Path& path = FindPathFor(scratch.quickFinder, request.trip, share, true);
    Deliver(path, {.goal = request.trip.to, .revision = request.trip.ground->revision, .agent = index}, request, tick,
            scratch);
    spent += WorkOf(path);
    return spent < (--quota > 0 ? kWaitingNodes : kUsualWaitingNodes);
  });
  ticksBehind_ = servedAll ? 0 : ticksBehind_ + 1;
  return spent;
}

std::int64_t Planner::ServeBetter(Requests& requests, std::uint32_t tick, Scratch& scratch) {
  std::int64_t spent = Resume(requests, tick, scratch);
  // A search that starts on the dregs of the budget would only have to be kept for the next tick.
  const auto hasRoom = [&] { return !unfinished_.finder && spent < kBetterNodes * 3 / 4; };
  if (!hasRoom()) return spent;
  TakeTurns(requests.wants, Want::BetterPath, nextBetter_, [&](std::uint32_t index) {
    const Request& request = requests.requests[index];
    const Trip& trip = request.trip;
    const nav::Path& path = FindPathFor(Recycle(scratch.fullFinder), trip, kBetterNodes - spent, false);
    spent += WorkOf(path);
    Search search{nullptr, nullptr, trip.ground->key, trip.to, trip.radius, trip.ground->revision, index, tick};
    if (path.status == nav::PathStatus::OutOfBudget) {
      search.finder = std::move(scratch.fullFinder);
      search.grid = *trip.ground->owner;
      unfinished_ = std::move(search);
    } else {
      Deliver(path, search, request, tick, scratch);
    }
    return hasRoom();
  });
  return spent;
}

std::int64_t Planner::Resume(Requests& requests, std::uint32_t tick, Scratch& scratch) {
  if (!unfinished_.finder) return 0;
  const std::uint32_t agent = unfinished_.agent;
  const auto stillHelps = [&](const Trip& trip) {
    return trip.ground->key == unfinished_.groundKey && trip.radius == unfinished_.radius &&
           2 * Distance(trip.to, unfinished_.goal) <= Distance(trip.to, trip.from);
  };
  if (agent >= requests.wants.size() || requests.wants[agent] <= Want::ToBeCounted ||
      !stillHelps(requests.requests[agent].trip)) {
    EndSearch(scratch);
    return 0;
  }
  const Request& request = requests.requests[agent];
  const nav::Path& path = Unshare(unfinished_.finder).Resume(*unfinished_.grid, kBetterNodes);
  const std::int64_t spent = WorkOf(path);
  if (path.status != nav::PathStatus::OutOfBudget) {
    Deliver(path, unfinished_, request, tick, scratch);
    requests.wants[agent] = Want::ToBeCounted;
    EndSearch(scratch);
  } else if (request.route->isProvisional && request.route->turnCount > 0 &&
             tick - unfinished_.startedAt >= kTicksToWander) {
    request.route->turnCount = 0;
    request.route->ticksToNextLook = 0;
  }
  return spent;
}

void Planner::EndSearch(Scratch& scratch) {
  scratch.fullFinder = std::move(unfinished_.finder);
  unfinished_ = {};
}

// Points the old path's tail at the new end. False if that cannot be done, or costs much more than the new path.
bool Planner::MendOldPath(const nav::Path& path, const Request& request, std::vector<Vec2>& points) const {
  const Trip& trip = request.trip;
  const std::span<const Turn> old = paths_.Of(*request.route);
  if (old.empty() || request.route->isProvisional || request.route->plannedRevision != trip.ground->revision) {
    return false;
  }
  const nav::Grid& grid = *trip.ground->grid;
  const Vec2 end = path.points.back();
  points.clear();
  for (const Turn& turn : old) points.push_back(turn.point);
  if (grid.IsClear(points.size() > 1 ? points[points.size() - 2] : trip.from, end, Roomy(trip.radius))) {
    points.pop_back();
  } else if (!grid.IsClear(points.back(), end, Roomy(trip.radius))) {
    return false;
  }
  points.push_back(end);
  return CostOf(grid, trip.from, points) <= CostOf(grid, path.points.front(), path.points) + kLoyalty;
}

void Planner::Deliver(const nav::Path& path, const Search& search, const Request& request, std::uint32_t tick,
                      Scratch& scratch) {
  std::vector<Vec2>& points = scratch.points;
  const bool isFound = path.status == nav::PathStatus::Found;
  const bool isProvisional = path.status == nav::PathStatus::OutOfBudget;
  if (!isFound && !isProvisional) {
    points.clear();  // The agent will find out why when it looks about.
  } else if (!isFound || !MendOldPath(path, request, points)) {
    points.assign(path.points.begin(), path.points.end());
  }

  Route& route = *request.route;
  route.firstTurn = static_cast<std::uint32_t>(paths_.turns.size());
  route.turnCount = static_cast<std::uint32_t>(points.size());
  route.generation = paths_.generation;
  route.plannedFor = search.goal;
  route.plannedRevision = search.revision;
  route.plannedTick = tick;
  route.isProvisional = isProvisional;
  route.ticksToNextLook = 0;
  scratch.served.push_back(search.agent);

  paths_.turns.resize(paths_.turns.size() + points.size());
  float rest = 0;
  for (std::size_t i = points.size(); i-- > 0;) {
    paths_.turns[route.firstTurn + i] = {points[i], rest};
    if (i > 0) rest += Distance(points[i - 1], points[i]);
  }
}

void Planner::Sweep(const Requests& requests, Scratch& scratch) {
  if (paths_.turns.size() < 2 * paths_.sizeAfterSweep + 256) return;
  scratch.turns.clear();
  for (std::size_t i = 0; i < requests.wants.size(); ++i) {
    if (requests.wants[i] == Want::Nothing) continue;
    Route& route = *requests.requests[i].route;
    const std::span<const Turn> turns = paths_.Of(route);
    if (turns.empty()) continue;
    route.firstTurn = static_cast<std::uint32_t>(scratch.turns.size());
    route.generation = paths_.generation + 1;
    scratch.turns.insert(scratch.turns.end(), turns.begin(), turns.end());
  }
  paths_.turns.assign(scratch.turns.begin(), scratch.turns.end());
  paths_.sizeAfterSweep = paths_.turns.size();
  ++paths_.generation;
}

}  // namespace butai::navigation
