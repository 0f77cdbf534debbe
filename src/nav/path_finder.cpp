#include "butai/nav/path_finder.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "cell_search.hpp"
#include "footing.hpp"
#include "jump_search.hpp"
#include "smoothing.hpp"
#include "sweep.hpp"

namespace butai::nav {
namespace detail {

/// One request, from its two points to its finished Path.
class Search {
 public:
  const Path& Start(const Terrain& terrain, Vec2 from, Vec2 to, const PathOptions& options) {
    const Footing footing(terrain, options.radius);
    from_ = from;
    to_ = to;
    options_ = options;
    stamp_ = terrain.Stamp();
    outcome_ = ChooseEnds(terrain, footing);
    if (outcome_ != PathStatus::Found && outcome_ != PathStatus::Partial) return Report(outcome_, 0);
    isJumping_ = options.method == PathMethod::Auto && terrain.IsUniform();
    if (isJumping_) {
      jumps_.Begin(footing.GetLayer(), start_, goal_);
    } else {
      cells_.Begin(footing.GetLayer(), start_, goal_, terrain.LowestCost(), options.method == PathMethod::Auto);
    }
    return Run(terrain, footing, options.maxNodes);
  }

  const Path& Resume(const Terrain& terrain, std::int64_t maxNodes) {
    if (path_.status != PathStatus::OutOfBudget) {
      ReportMisuse("nav::PathFinder: there is no search to resume. Call Resume only after the status OutOfBudget.");
    }
    if (terrain.Stamp() == stamp_) return Run(terrain, Footing(terrain, options_.radius), maxNodes);
    options_.maxNodes = maxNodes;
    return Start(terrain, from_, to_, options_);
  }

 private:
  // Regions tell the outcome before any search.
  PathStatus ChooseEnds(const Terrain& terrain, const Footing& footing) {
    if (!terrain.Contains(from_) || !terrain.Contains(to_)) return PathStatus::OutOfBounds;
    const auto start = footing.NodeFor(from_);
    if (!start) return PathStatus::StartBlocked;
    start_ = *start;
    const ApproachList approaches = footing.Approaches(to_);
    if (const auto goal = approaches.FindIn(footing.GetLayer(), start_)) {
      goal_ = *goal;
      return PathStatus::Found;
    }
    if (!options_.partial) return approaches.Nodes().empty() ? PathStatus::GoalBlocked : PathStatus::Unreachable;
    goal_ = footing.NearestNode(to_, footing.GetLayer().Region(start_)).value_or(start_);
    return PathStatus::Partial;
  }

  const Path& Run(const Terrain& terrain, const Footing& footing, std::int64_t maxNodes) {
    const Layer& layer = footing.GetLayer();
    std::int64_t budget = maxNodes;
    const bool isDone = isJumping_ ? jumps_.Run(layer, budget) : cells_.Run(layer, budget);
    Report(isDone ? outcome_ : PathStatus::OutOfBudget, maxNodes - budget);
    if (!isDone && !options_.partial) return path_;
    turns_.clear();
    const std::uint64_t cost = isJumping_ ? jumps_.Trace(turns_) * terrain.LowestCost() : cells_.Trace(layer, turns_);
    path_.cost = static_cast<double>(cost) / kStraightCost;
    ListPoints(terrain, footing);
    if (options_.smooth) SmoothPoints(terrain);
    return path_;
  }

  const Path& Report(PathStatus status, std::int64_t nodes) {
    path_.status = status;
    path_.points.clear();
    path_.cost = 0;
    path_.nodes = nodes;
    return path_;
  }

  // Turns the nodes into points, and adds the short legs that join them to the true ends.
  void ListPoints(const Terrain& terrain, const Footing& footing) {
    const Layer& layer = footing.GetLayer();
    const Vec2 first = footing.EndPoint(start_, from_);
    const Vec2 last = path_.status == PathStatus::Found ? footing.EndPoint(goal_, to_) : layer.Center(turns_.front());
    std::vector<Vec2>& points = path_.points;
    const auto addLeg = [&](Vec2 point) {
      if (point == points.back()) return;
      path_.cost += LineCost(terrain, points.back(), point);
      points.push_back(point);
    };
    points.push_back(first);
    if (turns_.size() > 1 || !IsClear(terrain, first, last, options_.radius)) {
      addLeg(layer.Center(start_));
      for (std::size_t i = turns_.size() - 1; i-- > 0;) points.push_back(layer.Center(turns_[i]));
    }
    addLeg(last);
  }

  void SmoothPoints(const Terrain& terrain) {
    const double saved = Smooth(terrain, options_.radius, path_.points);
    double length = 0;
    for (std::size_t i = 1; i < path_.points.size(); ++i) length += LineLength(path_.points[i - 1], path_.points[i]);
    // Steps are charged for the cell entered, and savings by the ground crossed, so the two can disagree a little.
    path_.cost = std::min(path_.cost, std::max(path_.cost - saved, length * terrain.LowestCost()));
  }

  Vec2 from_{};
  Vec2 to_{};
  PathOptions options_;
  std::uint64_t stamp_ = 0;
  Node start_;
  Node goal_;
  PathStatus outcome_ = PathStatus::Unreachable;
  bool isJumping_ = false;
  JumpSearch jumps_;
  CellSearch cells_;
  std::vector<Node> turns_;
  Path path_;
};

}  // namespace detail

std::string_view ToString(PathStatus status) {
  switch (status) {
    case PathStatus::Found:
      return "found";
    case PathStatus::Partial:
      return "partial";
    case PathStatus::StartBlocked:
      return "start_blocked";
    case PathStatus::GoalBlocked:
      return "goal_blocked";
    case PathStatus::Unreachable:
      return "unreachable";
    case PathStatus::OutOfBounds:
      return "out_of_bounds";
    case PathStatus::OutOfBudget:
      return "out_of_budget";
  }
  return "unknown";
}

PathFinder::PathFinder() : search_(std::make_unique<detail::Search>()) {}

PathFinder::PathFinder(const PathFinder& other) : search_(std::make_unique<detail::Search>(*other.search_)) {}

PathFinder& PathFinder::operator=(const PathFinder& other) {
  if (this != &other) *this = PathFinder(other);
  return *this;
}

PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

const Path& PathFinder::FindPath(const Grid& grid, Vec2 from, Vec2 to, const PathOptions& options) {
  return search_->Start(detail::Terrain::Of(grid), from, to, options);
}

const Path& PathFinder::Resume(const Grid& grid, std::int64_t maxNodes) {
  return search_->Resume(detail::Terrain::Of(grid), maxNodes);
}

}  // namespace butai::nav
