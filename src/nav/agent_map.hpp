// A surface as the agents of one profile see it: where they fit, their moves and links, and tables for searching.
// It never changes. An edit gives a new one, which shares the tiles that stay the same.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "jump_table.hpp"
#include "surface_data.hpp"

namespace butai::nav::detail {

/// The cost of a straight and of a diagonal step onto ground of cost 1. Their ratio is right to 1e-5.
inline constexpr std::uint32_t kSurfaceStraight = 169;
inline constexpr std::uint32_t kSurfaceDiagonal = 239;

inline std::uint32_t SurfaceOctile(Node a, Node b) {
  const auto across = static_cast<std::uint32_t>(std::abs(a.x - b.x));
  const auto down = static_cast<std::uint32_t>(std::abs(a.y - b.y));
  return std::max(across, down) * kSurfaceStraight + std::min(across, down) * (kSurfaceDiagonal - kSurfaceStraight);
}

struct NodeState {
  /// An obstacle, a low ceiling, a high step or a cost of kWall is on the floor itself, and not just near it.
  static constexpr std::uint8_t kCovered = 1;
  /// A neighbour has another cost.
  static constexpr std::uint8_t kMixed = 2;
  static constexpr std::uint8_t kLinkEnd = 4;
  /// Every scan stops at such a node, and goes on from it in all directions.
  static constexpr std::uint8_t kFullStop = kMixed | kLinkEnd;
  static constexpr std::uint16_t kNoJumpPoint = 0xFFFF;

  std::uint8_t moves = 0;
  /// 0 where the agent doesn't fit.
  std::uint8_t cost = 0;
  std::uint8_t flags = 0;
  /// Both are numbers within the tile.
  std::uint16_t region = 0;
  std::uint16_t jumpPoint = kNoJumpPoint;

  [[nodiscard]] bool Is(std::uint8_t flag) const { return (flags & flag) != 0; }
};

/// Where the four straight rays from a node end, by half the direction.
struct NodeRays {
  /// Set in a length if the ray ends at a jump point, and not at a wall.
  static constexpr std::uint16_t kAtJumpPoint = 0x8000;

  /// The last node; for a jump point, with its number in the tile in place of its index.
  std::array<std::uint32_t, 4> ends;
  std::array<std::uint16_t, 4> lengths;
  /// How many squares of four free nodes with one cost lie in a row beside the step to +z: toward +x, and toward -x.
  std::array<std::uint16_t, 2> strip;
};

/// A link in one direction.
struct LinkEdge {
  NodeId from;
  NodeId to;
  std::uint32_t cost;
  LinkId id;
  LinkKind kind;
};

/// A node at which a route may have to turn, with a copy of what a search reads of its state.
struct JumpPoint {
  NodeId node;
  std::uint8_t moves;
  std::uint8_t flags;
};

struct AgentTile {
  /// One step from each run of steps into the next tile along +x or +z.
  struct Crossing {
    std::uint16_t region;
    NodeId to;
  };

  std::vector<NodeState> states;
  std::vector<JumpPoint> jumpPoints;
  std::vector<Crossing> crossings;
  /// The drops and jumps that start here.
  std::vector<LinkEdge> ledgeLinks;
  /// The nodes at which any link starts or ends.
  std::vector<std::uint16_t> linkEnds;
  std::uint32_t regionCount = 0;
  std::uint32_t freeCount = 0;
  int lowestCost = kMaxCost;
  int highestCost = 0;
};

/// Lists, for each of a range of keys, some items that lie together in one array.
template <class Item>
struct Adjacency {
  std::vector<std::uint32_t> first;
  std::vector<Item> items;

  [[nodiscard]] std::span<const Item> Of(std::size_t key) const {
    return items.empty() ? std::span<const Item>() : std::span(items).subspan(first[key], first[key + 1] - first[key]);
  }
};

class AgentMap {
 public:
  /// Raw pointers into a tile's arrays, since every step of a search reads them.
  struct TileView {
    const Neighbours* neighbours = nullptr;
    const NodeState* states = nullptr;
    const NodeRays* rays = nullptr;
    const Floor* floors = nullptr;
    const std::uint16_t* firstFloor = nullptr;
    std::uint32_t firstJumpPoint = 0;
    std::uint32_t firstRegion = 0;
    Node corner;
  };

  [[nodiscard]] const SurfaceLayout& Layout() const { return layout_; }
  [[nodiscard]] const ProfileKey& Key() const { return key_; }
  [[nodiscard]] float CellSize() const { return layout_.options.cellSize; }
  [[nodiscard]] int LowestCost() const { return lowestCost_; }
  [[nodiscard]] bool IsUniform() const { return isUniform_; }
  [[nodiscard]] std::size_t FreeCount() const { return freeCount_; }
  [[nodiscard]] const FloorTile& FloorsOf(std::size_t tile) const { return *tiles_[tile].floors; }
  /// May be null.
  [[nodiscard]] const TileEdits* EditsOf(std::size_t tile) const { return tiles_[tile].edits.get(); }

  [[nodiscard]] const Floor& FloorOf(NodeId node) const { return views_[TileOf(node)].floors[IndexOf(node)]; }
  [[nodiscard]] const NodeState& StateOf(NodeId node) const { return views_[TileOf(node)].states[IndexOf(node)]; }
  [[nodiscard]] const NodeRays& RaysOf(NodeId node) const { return views_[TileOf(node)].rays[IndexOf(node)]; }
  [[nodiscard]] bool IsFree(NodeId node) const { return StateOf(node).cost != 0; }
  /// The floor to which one can step in a straight direction, whether or not the agent fits there; or kNoNode.
  [[nodiscard]] NodeId Neighbour(NodeId node, int direction) const {
    return views_[TileOf(node)].neighbours[IndexOf(node)][static_cast<unsigned>(direction) / 2];
  }
  /// Where a legal move leads.
  [[nodiscard]] NodeId After(NodeId node, int direction) const {
    const NodeId next = Neighbour(node, direction);
    return IsDiagonal(direction) ? Neighbour(next, Turn(direction, 1)) : next;
  }
  /// The same, given the cell that it leads to. Where that has one floor, the result doesn't depend on the node, so the
  /// processor can fetch many steps of a walk at once.
  [[nodiscard]] NodeId After(NodeId node, int direction, Node next) const {
    const std::size_t tile = layout_.TileAt(next);
    const std::uint16_t* first = views_[tile].firstFloor + SurfaceLayout::ColumnAt(next);
    if (first[1] - first[0] == 1) [[likely]]
      return MakeNodeId(tile, first[0]);
    return After(node, direction);
  }
  [[nodiscard]] Node CellOf(NodeId node) const {
    const Node corner = views_[TileOf(node)].corner;
    const unsigned column = FloorOf(node).column;
    return {corner.x + static_cast<int>(column % kTileSide), corner.y + static_cast<int>(column / kTileSide)};
  }
  [[nodiscard]] Vec3 PositionOf(NodeId node) const {
    return FromGround(layout_.CenterOf(CellOf(node)), FloorOf(node).Metres());
  }
  /// The first floor of a cell and the one after its last, which are equal outside.
  [[nodiscard]] std::pair<NodeId, NodeId> NodesAt(Node cell) const {
    if (!layout_.AllCells().Contains(cell)) return {0, 0};
    const std::size_t tile = layout_.TileAt(cell);
    const std::uint16_t* first = views_[tile].firstFloor + SurfaceLayout::ColumnAt(cell);
    return {MakeNodeId(tile, first[0]), MakeNodeId(tile, first[1])};
  }

  /// Nodes of one region can walk to each other.
  [[nodiscard]] std::uint32_t RegionOf(NodeId node) const {
    return regions_[views_[TileOf(node)].firstRegion + StateOf(node).region];
  }
  [[nodiscard]] std::size_t RegionCount() const { return regions_.size(); }
  /// The other regions to which links lead from one.
  [[nodiscard]] std::span<const std::uint32_t> RegionsAfter(std::uint32_t region) const {
    return regionLinks_.Of(region);
  }

  [[nodiscard]] std::uint32_t JumpPointCount() const { return static_cast<std::uint32_t>(jumpPoints_.size()); }
  [[nodiscard]] const JumpPoint& JumpPointOfNumber(std::uint32_t number) const { return jumpPoints_[number]; }
  /// The number in the whole map of a jump point that a ray names.
  [[nodiscard]] std::uint32_t JumpPointAt(std::uint32_t rayEnd) const {
    return views_[TileOf(rayEnd)].firstJumpPoint + IndexOf(rayEnd);
  }
  [[nodiscard]] std::uint32_t JumpPointOf(NodeId node) const {
    return views_[TileOf(node)].firstJumpPoint + StateOf(node).jumpPoint;
  }
  [[nodiscard]] const JumpTable& Jumps() const { return jumps_; }

  /// In the order of the nodes at which they start.
  [[nodiscard]] std::span<const LinkEdge> Links() const { return linksFrom_.items; }
  /// These two are for a node with the flag kLinkEnd.
  [[nodiscard]] std::span<const LinkEdge> LinksFrom(NodeId node) const { return linksFrom_.Of(JumpPointOf(node)); }
  [[nodiscard]] std::span<const LinkEdge> LinksTo(NodeId node) const { return linksTo_.Of(JumpPointOf(node)); }
  /// Null if none joins the two.
  [[nodiscard]] const LinkEdge* CheapestLink(NodeId from, NodeId to) const {
    const LinkEdge* cheapest = nullptr;
    if (!StateOf(from).Is(NodeState::kLinkEnd)) return nullptr;
    for (const LinkEdge& link : LinksFrom(from)) {
      if (link.to == to && (cheapest == nullptr || link.cost < cheapest->cost)) cheapest = &link;
    }
    return cheapest;
  }
  [[nodiscard]] std::span<const LinkEdge> LedgeLinksOf(std::size_t tile) const {
    return tiles_[tile].agent->ledgeLinks;
  }
  /// The links that cost less than the straight line would.
  [[nodiscard]] std::span<const LinkEdge> Shortcuts() const { return shortcuts_; }
  [[nodiscard]] LinkStep StepOf(const LinkEdge& link) const {
    return {PositionOf(link.from), PositionOf(link.to), link.kind, link.id};
  }

 private:
  friend class AgentMapBuilder;

  struct Tile {
    std::shared_ptr<const FloorTile> floors;
    std::shared_ptr<const TileEdits> edits;
    std::shared_ptr<const AgentTile> agent;
    std::shared_ptr<const std::vector<NodeRays>> rays;
  };

  SurfaceLayout layout_;
  ProfileKey key_;
  std::uint64_t revision_ = 0;
  std::vector<Tile> tiles_;
  std::vector<TileView> views_;
  std::vector<std::uint32_t> regions_;
  Adjacency<std::uint32_t> regionLinks_;
  std::vector<JumpPoint> jumpPoints_;
  Adjacency<LinkEdge> linksFrom_;
  Adjacency<LinkEdge> linksTo_;
  std::vector<LinkEdge> shortcuts_;
  JumpTable jumps_;
  std::size_t freeCount_ = 0;
  int lowestCost_ = 1;
  bool isUniform_ = true;
};

/// `older` is the map of the same key for an earlier revision of `content`, or null.
std::shared_ptr<const AgentMap> BuildAgentMap(const SurfaceContent& content, const ProfileKey& key,
                                              const AgentMap* older);

}  // namespace butai::nav::detail
