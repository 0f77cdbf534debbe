#pragma once

#include <memory>

#include "butai/nav/grid.hpp"

namespace butai::bench {

/// The peer: Boost.Graph's astar_search, set up as for speed. The graph is built beforehand, in compressed rows and of
/// free cells only; its maps are reused; it has the octile heuristic, and stops at the goal.
class BoostSearcher {
 public:
  explicit BoostSearcher(const nav::Grid& grid);
  BoostSearcher(const BoostSearcher&) = delete;
  BoostSearcher& operator=(const BoostSearcher&) = delete;
  ~BoostSearcher();

  /// Finds and lists the cheapest route, and returns its cost, or -1 if there is none.
  double FindPath(nav::Cell from, nav::Cell to);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace butai::bench
