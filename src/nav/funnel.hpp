// String pulling by the funnel algorithm. Between two rows of nodes, the free squares beside a route form a rectangle,
// and the edges that these rectangles share are the portals. So it takes one pass, and tests no line.
#pragma once

#include <span>
#include <vector>

#include "surface_jump_search.hpp"
#include "surface_lines.hpp"

namespace butai::nav::detail {

class Funnel {
 public:
  /// Appends the corners of the shortest line that passes each wall on the same side as `route`, and keeps to the
  /// ground of each cost where it does. The route must have no link. Its first node is not appended, and its last is.
  void Pull(const AgentMap& map, std::span<const RouteNode> route, std::vector<Place>& corners);

 private:
  // A run of nodes in one row.
  struct Portal {
    int low;
    int high;
    // Any node of the row that is joined to the run.
    NodeId node;
    Node cell;
  };

  void CrossRow(NodeId from, Node fromCell, NodeId to, Node toCell);
  void Pin(const Portal& row, int x);
  void AddCorner(const Portal& row, int x);

  const AgentMap* map_ = nullptr;
  std::vector<Place>* corners_ = nullptr;
  // Those since the last corner that is certain, each a row further than the one before.
  std::vector<Portal> portals_;
  Node apex_;
  // The far edge of the last rectangle, and the direction along z in which it was crossed; 0 at a corner.
  Portal edge_{};
  int heading_ = 0;
};

}  // namespace butai::nav::detail
