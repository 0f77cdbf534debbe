#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "butai/nav/detail/flow_tiles.hpp"
#include "butai/nav/grid.hpp"
#include "butai/nav/path_finder.hpp"

namespace butai::nav {

/// What a flow field tells an agent.
struct Flow {
  /// A point half a cell or more ahead, which the circle can reach in a straight line. Near the goal, FlowField::End.
  Vec2 target{};
  /// The remaining cost to the goal.
  float cost = 0;
};

/// The cheapest route to one goal from everywhere, for one radius. It takes 8 bytes for each cell that it has come to,
/// and reuses them. A copy shares those that neither has changed. It keeps no pointer to its grid: pass the same grid,
/// or a copy, to every call.
class FlowField {
 public:
  /// Clears the field and sets a new goal, without expanding any cell. Returns Found, GoalBlocked or OutOfBounds.
  PathStatus Start(const Grid& grid, Vec2 goal, float radius = 0);
  /// Expands at most `maxNodes` more cells, the cheapest first, and returns how many.
  std::int64_t Advance(const Grid& grid, std::int64_t maxNodes = kUnlimited);
  /// Start, and Advance to the end.
  PathStatus Build(const Grid& grid, Vec2 goal, float radius = 0);

  /// True once the field covers every cell that can reach the goal.
  [[nodiscard]] bool IsComplete() const { return openCount_ == 0; }
  /// False if the grid has changed since Start. A stale field leads into no wall, but may miss the cheapest route.
  [[nodiscard]] bool IsCurrent(const Grid& grid) const;
  /// As given to Start.
  [[nodiscard]] Vec2 Goal() const { return goal_; }
  [[nodiscard]] float Radius() const { return radius_; }
  /// Where the field leads: the goal, or the nearest place to it where the circle fits.
  [[nodiscard]] Vec2 End() const { return end_; }

  /// Where to go from a point. Empty in a wall, where the field has not expanded yet, and where a new wall blocks it.
  /// Any number of threads may sample at once.
  [[nodiscard]] std::optional<Flow> Sample(const Grid& grid, Vec2 position) const;

  /// @private
  [[nodiscard]] std::size_t HeapBytes() const { return nodes_.HeapBytes(); }

 private:
  class Builder;
  class Sampler;

  // A ring of buckets by cost. It has more buckets than the most expensive step can cross.
  static constexpr std::size_t kBuckets = 512;

  void Clear(const Grid& grid);
  [[noreturn]] static void ReportWrongGrid();

  detail::FlowTiles nodes_;
  std::vector<std::vector<std::uint32_t>> buckets_;  // Of nodes, with the row in the high half.
  std::uint64_t bucket_ = 0;
  std::size_t openCount_ = 0;
  std::uint64_t contentId_ = 0;
  int width_ = 0;
  int height_ = 0;
  int span_ = 1;
  float radius_ = 0;
  Vec2 goal_{};
  Vec2 end_{};
};

}  // namespace butai::nav
