#include "butai/nav/path_finder.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "cell_search.hpp"
#include "grid_state.hpp"
#include "jump_search.hpp"
#include "node_locator.hpp"
#include "smoothing.hpp"
#include "sweep.hpp"

namespace butai::nav {
namespace detail {

/// One request, from its two points to its finished Path.
class Search {
 public:
  const Path& Start(const Grid& grid, Vec2 from, Vec2 to, const PathOptions& options) {
    const GridData& data = TablesOf(grid);
    const NodeLocator locator(data, options.radius);
    from_ = from;
    to_ = to;
    options_ = options;
    contentId_ = GridState::Of(grid).ContentId();
    outcome_ = ChooseEnds(data, locator);
    if (outcome_ != PathStatus::Found && outcome_ != PathStatus::Partial) return Report(outcome_, 0);
    usesJumpSearch_ = options.method == PathMethod::Auto && data.IsUniform();
    if (usesJumpSearch_) {
      jumps_.Begin(locator.GetClearanceMap(), start_, goal_);
    } else {
      cells_.Begin(locator.GetClearanceMap(), start_, goal_, data.LowestCost(), options.method == PathMethod::Auto);
    }
    return Run(data, locator, options.maxNodes);
  }

  const Path& Resume(const Grid& grid, std::int64_t maxNodes) {
    const GridData& data = TablesOf(grid);
    if (path_.status != PathStatus::OutOfBudget) {
      ReportMisuse("nav::PathFinder: there is no search to resume. Call Resume only after the status OutOfBudget.");
    }
    if (GridState::Of(grid).ContentId() == contentId_) return Run(data, NodeLocator(data, options_.radius), maxNodes);
    options_.maxNodes = maxNodes;
    return Start(grid, from_, to_, options_);
  }

 private:
  // The region labels give the outcome before any search.
  PathStatus ChooseEnds(const GridData& data, const NodeLocator& locator) {
    if (!data.Contains(from_) || !data.Contains(to_)) return PathStatus::OutOfBounds;
    const auto start = locator.NodeFor(from_);
    if (!start) return PathStatus::StartBlocked;
    start_ = *start;
    const ApproachList approaches = locator.Approaches(to_);
    if (const auto goal = approaches.FindIn(locator.GetClearanceMap(), start_)) {
      goal_ = *goal;
      return PathStatus::Found;
    }
    if (!options_.partial) return approaches.Nodes().empty() ? PathStatus::GoalBlocked : PathStatus::Unreachable;
    goal_ = locator.NearestNode(to_, locator.GetClearanceMap().Region(start_)).value_or(start_);
    return PathStatus::Partial;
  }

  const Path& Run(const GridData& data, const NodeLocator& locator, std::int64_t maxNodes) {
    const ClearanceMap& clearance = locator.GetClearanceMap();
    std::int64_t budget = maxNodes;
    const bool isDone = usesJumpSearch_ ? jumps_.Run(clearance, budget) : cells_.Run(clearance, budget);
    Report(isDone ? outcome_ : PathStatus::OutOfBudget, maxNodes - budget);
    if (!isDone && !options_.partial) return path_;
    turns_.clear();
    const std::uint64_t cost = usesJumpSearch_ ? jumps_.ReconstructPath(turns_) * data.LowestCost()
                                               : cells_.ReconstructPath(clearance, turns_);
    path_.cost = static_cast<double>(cost) / kStraightCost;
    ListPoints(data, locator);
    if (options_.smooth) SmoothPoints(data);
    return path_;
  }

  const Path& Report(PathStatus status, std::int64_t nodes) {
    path_.status = status;
    path_.points.clear();
    path_.cost = 0;
    path_.nodes = nodes;
    return path_;
  }

  // Turns the nodes into points, and adds the short segments that join them to the true ends.
  void ListPoints(const GridData& data, const NodeLocator& locator) {
    const ClearanceMap& clearance = locator.GetClearanceMap();
    const Vec2 first = locator.EndPoint(start_, from_);
    const Vec2 last =
        path_.status == PathStatus::Found ? locator.EndPoint(goal_, to_) : clearance.Center(turns_.front());
    std::vector<Vec2>& points = path_.points;
    const auto addSegment = [&](Vec2 point) {
      if (point == points.back()) return;
      path_.cost += LineCost(data, points.back(), point);
      points.push_back(point);
    };
    points.push_back(first);
    if (turns_.size() > 1 || !IsClear(data, first, last, options_.radius)) {
      addSegment(clearance.Center(start_));
      for (std::size_t i = turns_.size() - 1; i-- > 0;) points.push_back(clearance.Center(turns_[i]));
    }
    addSegment(last);
  }

  void SmoothPoints(const GridData& data) {
    const double saved = Smooth(data, options_.radius, path_.points);
    double length = 0;
    for (std::size_t i = 1; i < path_.points.size(); ++i) length += LineLength(path_.points[i - 1], path_.points[i]);
    // Steps are charged for the cell entered, and savings by the ground crossed, so the two can disagree a little.
    path_.cost = std::min(path_.cost, std::max(path_.cost - saved, length * data.LowestCost()));
  }

  Vec2 from_{};
  Vec2 to_{};
  PathOptions options_;
  std::uint64_t contentId_ = 0;
  Node start_;
  Node goal_;
  PathStatus outcome_ = PathStatus::Unreachable;
  bool usesJumpSearch_ = false;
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
  return search_->Start(grid, from, to, options);
}

const Path& PathFinder::Resume(const Grid& grid, std::int64_t maxNodes) { return search_->Resume(grid, maxNodes); }

}  // namespace butai::nav
