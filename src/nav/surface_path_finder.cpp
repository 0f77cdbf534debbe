#include "butai/nav/surface_path_finder.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "butai/core/misuse.hpp"
#include "funnel.hpp"
#include "surface_locator.hpp"

namespace butai::nav {
namespace detail {

/// One request, from its two points to its finished SurfacePath.
class SurfaceSearch {
 public:
  const SurfacePath& Start(const SurfaceData& data, Vec3 from, Vec3 to, const SurfacePathOptions& options) {
    if (!(options.snapDistance >= 0)) {
      ReportMisuse("nav: snapDistance is " + std::to_string(options.snapDistance) + ". Give 0 or more metres.");
    }
    const std::shared_ptr<const AgentMap>& map = data.GetAgentMap(options.agent);
    options_ = options;
    unfinishedOn_ = nullptr;
    outcome_ = ChooseEnds(data, *map, from, to);
    if (outcome_ != PathStatus::Found && outcome_ != PathStatus::Partial) return Report(outcome_, 0);
    if (options.smooth && map->IsUniform() && map->Shortcuts().empty() && IsClearTo(*map, start_, goal_)) {
      Report(outcome_, 1);
      corners_.assign({start_, goal_});
      AddWalk(*map);
      return path_;
    }
    search_.Begin(*map, start_.node, goal_.node);
    Run(*map, options.maxNodes);
    if (path_.status == PathStatus::OutOfBudget) unfinishedOn_ = map;
    return path_;
  }

  const SurfacePath& Resume(std::int64_t maxNodes) {
    if (!unfinishedOn_) {
      ReportMisuse(
          "nav::SurfacePathFinder: there is no search to resume. Call Resume only after the status OutOfBudget.");
    }
    Run(*unfinishedOn_, maxNodes);
    if (path_.status != PathStatus::OutOfBudget) unfinishedOn_ = nullptr;
    return path_;
  }

 private:
  // The regions give the outcome before any search.
  PathStatus ChooseEnds(const SurfaceData& data, const AgentMap& map, Vec3 from, Vec3 to) {
    const auto whyBlocked = [&](Vec3 point, PathStatus blocked) {
      const bool isInside =
          collision::Overlaps(collision::Expand(data.Bounds(), options_.snapDistance), {point, point});
      return isInside ? blocked : PathStatus::OutOfBounds;
    };
    const SurfaceLocator locator(map);
    start_ = locator.Snap(from, options_.snapDistance);
    if (!start_.IsValid()) return whyBlocked(from, PathStatus::StartBlocked);
    ReachableSet reachable(map, start_.node);
    goal_ = locator.SnapWithin(to, options_.snapDistance, reachable);
    if (goal_.IsValid()) return PathStatus::Found;
    if (options_.partial && IsFinite(to)) {
      goal_ = PlaceOf(map, locator.NearestAnywhere(to, reachable));
      return PathStatus::Partial;
    }
    return locator.Snap(to, options_.snapDistance).IsValid() ? PathStatus::Unreachable
                                                             : whyBlocked(to, PathStatus::GoalBlocked);
  }

  void Run(const AgentMap& map, std::int64_t maxNodes) {
    std::int64_t budget = maxNodes;
    const bool isDone = search_.Run(map, budget);
    Report(isDone ? outcome_ : PathStatus::OutOfBudget, maxNodes - budget);
    if (!isDone && !options_.partial) return;
    const std::uint64_t cost = search_.Reconstruct(map, route_);
    const double metresPerCost = static_cast<double>(map.CellSize()) / kSurfaceStraight;
    for (auto first = route_.begin(); first != route_.end();) {
      const auto last = std::find_if(first + 1, route_.end(), [](const RouteNode& n) { return n.link != nullptr; });
      if (first->link != nullptr) {
        path_.links.push_back({path_.points.size() - 1, map.StepOf(*first->link)});
        path_.cost += first->link->cost * metresPerCost;
      }
      const bool endsAtGoal = last == route_.end() && route_.back().node == goal_.node;
      FindCorners(map, {first, last}, first == route_.begin(), endsAtGoal);
      AddWalk(map);
      first = last;
    }
    if (options_.smooth) return;
    // As on a grid, a step costs what the cell that it enters does.
    path_.cost = static_cast<double>(cost) * metresPerCost + SurfaceLineCost(map, start_, PlaceOf(map, start_.node).at);
    if (isDone) path_.cost += SurfaceLineCost(map, goal_, PlaceOf(map, goal_.node).at);
  }

  const SurfacePath& Report(PathStatus status, std::int64_t nodes) {
    path_.status = status;
    path_.points.clear();
    path_.links.clear();
    path_.cost = 0;
    path_.nodes = nodes;
    return path_;
  }

  // Of a part of the route that has no link.
  void FindCorners(const AgentMap& map, std::span<const RouteNode> walk, bool isFirst, bool isLast) {
    corners_.clear();
    if (isFirst) corners_.push_back(start_);
    corners_.push_back({walk.front().node, PointOfCell(walk.front().cell)});
    options_.smooth ? funnel_.Pull(map, walk, corners_) : AddTurns(map, walk);
    if (isLast) corners_.push_back(goal_);
    const auto repeats = std::ranges::unique(corners_, {}, &Place::at);
    corners_.erase(repeats.begin(), repeats.end());
    if (!options_.smooth) return;
    if (!map.IsUniform()) return CutCorners(map);
    // The funnel ran between the centres of the first and the last cell.
    const auto cutAt = [&](std::size_t at) {
      if (corners_.size() > 2 && IsClearTo(map, corners_[at - 1], corners_[at + 1]))
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(at));
    };
    if (isFirst && start_.at != PointOfCell(walk.front().cell)) cutAt(1);
    if (isLast && goal_.at != PointOfCell(walk.back().cell)) cutAt(corners_.size() - 2);
  }

  void AddTurns(const AgentMap& map, std::span<const RouteNode> walk) {
    int heading = -1;
    const auto add = [&](NodeId node, int direction) {
      if (std::exchange(heading, direction) == direction) corners_.pop_back();
      corners_.push_back(PlaceOf(map, node));
    };
    for (std::size_t i = 1; i < walk.size(); ++i) {
      const DiagonalFirst way(walk[i - 1].cell, walk[i].cell);
      NodeId bend = walk[i - 1].node;
      for (int step = 0; step < way.diagonalSteps; ++step) bend = map.After(bend, way.diagonal);
      if (way.diagonalSteps > 0) add(bend, way.diagonal);
      if (way.straightSteps > 0) add(walk[i].node, way.straight);
    }
  }

  // The funnel leaves a corner at each change of cost. This drops those that save nothing.
  void CutCorners(const AgentMap& map) {
    constexpr float kRounding = 1.0001f;
    std::size_t kept = 0;
    for (std::size_t i = 1; i < corners_.size(); ++i) {
      const Place& from = corners_[kept];
      const bool canCut = i + 1 < corners_.size() && IsClearTo(map, from, corners_[i + 1]) &&
                          SurfaceLineCost(map, from, corners_[i + 1].at) <=
                              kRounding * (SurfaceLineCost(map, from, corners_[i].at) +
                                           SurfaceLineCost(map, corners_[i], corners_[i + 1].at));
      if (!canCut) corners_[++kept] = corners_[i];
    }
    corners_.resize(kept + 1);
  }

  void AddWalk(const AgentMap& map) {
    path_.points.push_back(ToWorld(map, corners_.front()));
    const float uniformCost = static_cast<float>(map.LowestCost()) * map.CellSize() / kPointUnits;
    for (std::size_t i = 1; i < corners_.size(); ++i) {
      const Place& from = corners_[i - 1];
      if (from.at == corners_[i].at) continue;
      if (options_.groundTolerance > 0) AddGroundPoints(map, from, corners_[i], options_.groundTolerance, path_.points);
      path_.points.push_back(ToWorld(map, corners_[i]));
      path_.cost += map.IsUniform() ? uniformCost * PointDistance(from.at, corners_[i].at)
                                    : SurfaceLineCost(map, from, corners_[i].at);
    }
  }

  SurfacePathOptions options_;
  std::shared_ptr<const AgentMap> unfinishedOn_;
  Place start_;
  Place goal_;
  PathStatus outcome_ = PathStatus::Unreachable;
  SurfaceJumpSearch search_;
  Funnel funnel_;
  std::vector<RouteNode> route_;
  std::vector<Place> corners_;
  SurfacePath path_;
};

}  // namespace detail

float SurfacePath::Length() const {
  float length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += Distance(points[i - 1], points[i]);
  return length;
}

SurfacePathFinder::SurfacePathFinder() : search_(std::make_unique<detail::SurfaceSearch>()) {}

SurfacePathFinder::SurfacePathFinder(const SurfacePathFinder& other)
    : search_(std::make_unique<detail::SurfaceSearch>(*other.search_)) {}

SurfacePathFinder& SurfacePathFinder::operator=(const SurfacePathFinder& other) {
  if (this != &other) *this = SurfacePathFinder(other);
  return *this;
}

SurfacePathFinder::SurfacePathFinder(SurfacePathFinder&& other) noexcept = default;
SurfacePathFinder& SurfacePathFinder::operator=(SurfacePathFinder&& other) noexcept = default;
SurfacePathFinder::~SurfacePathFinder() = default;

const SurfacePath& SurfacePathFinder::FindPath(const Surface& surface, Vec3 from, Vec3 to,
                                               const SurfacePathOptions& options) {
  return search_->Start(detail::SurfaceData::Of(surface), from, to, options);
}

const SurfacePath& SurfacePathFinder::Resume(std::int64_t maxNodes) { return search_->Resume(maxNodes); }

}  // namespace butai::nav
