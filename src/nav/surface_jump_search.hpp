// Jump point search over floors and links. Where costs change or a link ends, it stops and goes on in all directions.
#pragma once

#include <array>
#include <vector>

#include "agent_map.hpp"
#include "open_list.hpp"

namespace butai::nav::detail {

/// A node of a route. It is reached by a link, or else by diagonal steps and then straight ones.
struct RouteNode {
  NodeId node;
  Node cell;
  const LinkEdge* link = nullptr;
};

/// How to get from one cell to another on open ground.
struct DiagonalFirst {
  DiagonalFirst(Node from, Node to);

  int diagonal;
  int diagonalSteps;
  int straight;
  int straightSteps;
};

class SurfaceJumpSearch {
 public:
  void Begin(const AgentMap& map, NodeId start, NodeId goal);
  /// Takes its work from `budget`, and returns true when it has finished.
  bool Run(const AgentMap& map, std::int64_t& budget);
  /// The route from the start: to the goal, or as near to it as the search has come. Returns its cost.
  std::uint64_t Reconstruct(const AgentMap& map, std::vector<RouteNode>& route) const;

 private:
  struct Label {
    // The cost so far plus the search's base. Bases count down, so an earlier search's costs are always higher.
    std::uint64_t cost;
    std::uint32_t parent : 31;
    std::uint32_t isByLink : 1;
    PackedNode cell;
  };
  struct Entry {
    // As in a Jump. With the start's number, it stands for one of the start's diagonals.
    std::uint32_t arrival;
    std::uint32_t costCheck;
  };
  // Where a scan along a diagonal has come to.
  struct Cursor {
    NodeId node;
    Node cell;
    std::uint32_t cost;
  };

  [[nodiscard]] std::uint64_t Heuristic(Node cell) const {
    return std::min(std::uint64_t{SurfaceOctile(cell, goalCell_)} * lowestCost_, shortcutBound_);
  }
  void Push(std::uint64_t estimate, Entry entry);
  void Relax(std::uint32_t from, std::uint64_t cost, const Jump& jump, bool isByLink);
  void ExpandStart(const AgentMap& map);
  void ScanFromStart(const AgentMap& map, int side);
  void Expand(const AgentMap& map, std::uint32_t arrival);
  bool TryDirect(const AgentMap& map, std::uint32_t from, NodeId node);

  // The start comes after the map's jump points.
  std::vector<Label> labels_;
  std::vector<Jump> scanned_;
  OpenList<Entry> open_;
  // The start has no cached jumps. Its diagonals are scanned bit by bit, and only while they look promising.
  std::array<Cursor, 4> cursors_{};
  std::uint64_t base_ = 0;
  std::uint64_t best_ = 0;
  std::uint64_t nearestHeuristic_ = 0;
  std::uint64_t lowestCost_ = 1;
  // No route that takes a link cheaper than its straight line costs less than this from there on.
  std::uint64_t shortcutBound_ = 0;
  std::uint32_t start_ = 0;
  std::uint32_t last_ = 0;
  NodeId startNode_ = kNoNode;
  NodeId goal_ = kNoNode;
  Node goalCell_;
  bool hasStarted_ = false;
};

}  // namespace butai::nav::detail
