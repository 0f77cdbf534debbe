#include "ledge_links.hpp"

#include <algorithm>
#include <tuple>

#include "nav/jump_arc.hpp"
#include "surface_lines.hpp"

namespace butai::nav::detail {
namespace {

constexpr float kSqrt2 = 1.41422f;
// Links of one kind that lead to the same place start at least this many cells apart.
constexpr int kLinkSpacing = 4;
// A drop may land this much further out for each metre of its height, to clear a steep slope; up to so many cells.
constexpr float kDropSpread = 0.7f;
constexpr int kMaxDropSpread = 12;
// A jump over a gap may also rise or fall by this part of the widest gap.
constexpr float kJumpRise = 0.25f;

class LedgeLinkFinder {
 public:
  explicit LedgeLinkFinder(const AgentMap& map)
      : map_(map),
        layout_(map.Layout()),
        radius_(static_cast<float>(map.Key().radius) / kCellUnits),
        maxDrop_(map.Key().links.Has(LinkKind::Drop) ? ToHeight(layout_.options.dropHeight) : 0),
        maxGap_(map.Key().links.Has(LinkKind::Jump) ? layout_.options.jumpDistance / map.CellSize() : 0),
        maxClimb_(map.Key().links.Has(LinkKind::Jump) ? ToHeight(layout_.options.jumpHeight) : 0),
        maxJumpRise_(std::max({layout_.step, maxClimb_, ToHeight(kJumpRise * maxGap_ * map.CellSize())})),
        inset_(RoundUp(kSqrt2 * radius_) + 2) {}

  [[nodiscard]] int Reach() const {
    if (maxDrop_ == 0 && maxGap_ == 0 && maxClimb_ == 0) return 0;
    return 3 * inset_ + std::max(RoundUp(maxGap_), kMaxDropSpread) + 2 * kLinkSpacing;
  }

  std::vector<LinkEdge> Find(std::size_t tile) {
    for (std::size_t index = 0; index < map_.FloorsOf(tile).floors.size(); ++index) {
      const NodeId node = MakeNodeId(tile, index);
      const NodeState& state = map_.StateOf(node);
      for (int direction = 0; direction < 8 && state.cost != 0 && state.moves != kAllDirections; ++direction) {
        if (!Has(state.moves, direction)) AddCandidates(node, direction);
      }
    }
    // The shortest first, so that links cross a ledge squarely.
    std::ranges::sort(candidates_, {}, [](const Candidate& c) { return std::tuple(c.length, c.from, c.to, c.kind); });
    std::vector<LinkEdge> links;
    for (const Candidate& candidate : candidates_) {
      const auto isAlike = [&](const LinkEdge& link) { return IsRedundant(candidate, link); };
      if (std::ranges::any_of(links, isAlike) || !HasRoom(candidate)) continue;
      const Vec3 from = map_.PositionOf(candidate.from);
      const Vec3 to = map_.PositionOf(candidate.to);
      const std::uint32_t extra = LinkCostOf(std::abs(to.y - from.y) + layout_.options.linkCost, layout_);
      links.push_back({candidate.from, candidate.to, candidate.length + extra, 0, candidate.kind});
    }
    return links;
  }

 private:
  struct Candidate {
    NodeId from;
    NodeId to;
    std::uint32_t length;
    LinkKind kind;
    /// The part of its length that lies on the floor where it starts.
    float takeOff;
    /// The lowest and highest points of the last floor before the ledge.
    Height ledge;
    Height ledgeTop;
  };

  [[nodiscard]] NodeId FloorAfter(NodeId node, int direction) const {
    const NodeId next = map_.Neighbour(node, direction);
    return IsDiagonal(direction) && next != kNoNode ? map_.Neighbour(next, Turn(direction, 1)) : next;
  }

  // How many steps the floor goes on from a free node; -1 if it leads to another, or is covered, or doesn't end soon.
  // It ends at a low ceiling too, whose top may be jumped onto.
  [[nodiscard]] int StepsToEdge(NodeId node, int direction, NodeId& edge) const {
    edge = node;
    for (int steps = 0; steps <= inset_; ++steps) {
      const NodeId next = FloorAfter(edge, direction);
      if (next == kNoNode || map_.FloorOf(next).ceiling - map_.FloorOf(next).height < map_.Key().height) return steps;
      if (map_.IsFree(next) || map_.StateOf(next).Is(NodeState::kCovered)) break;
      edge = next;
    }
    return -1;
  }

  void AddCandidates(NodeId from, int direction) {
    NodeId edge = kNoNode;
    const int toEdge = StepsToEdge(from, direction, edge);
    if (toEdge < 0 || (!map_.FloorOf(edge).isAtLedge && maxClimb_ == 0)) return;
    const Node start = map_.CellOf(from);
    const Height height = map_.FloorOf(edge).height;
    const float stride = IsDiagonal(direction) ? kSqrt2 : 1;
    const int furthest = inset_ + std::max(RoundUp(maxGap_ / stride) + 1, maxDrop_ > 0 ? kMaxDropSpread : 0);
    int drops = 0;
    for (int beyond = 1; beyond <= furthest; ++beyond) {
      const Node cell = Step(start, direction, toEdge + beyond);
      for (auto [to, last] = map_.NodesAt(cell); to != last; ++to) {
        if (!map_.IsFree(to)) continue;
        const Height rise = map_.FloorOf(to).height - height;
        const float spread = kDropSpread * static_cast<float>(-rise) / kHeightsPerMetre / map_.CellSize();
        // Under an overhang the first free nodes are too near, so a drop has a few tries.
        const bool isDrop = -rise > layout_.step && -rise <= maxDrop_ + 2 && drops <= inset_ &&
                            static_cast<float>(beyond - inset_) * stride <= spread &&
                            !CrossesHole(to, direction, beyond, height);
        drops += isDrop ? 1 : 0;
        if (isDrop || IsJump(to, direction, beyond, rise)) {
          candidates_.push_back({from, to, SurfaceOctile(start, cell), isDrop ? LinkKind::Drop : LinkKind::Jump,
                                 static_cast<float>(toEdge + 1) / static_cast<float>(toEdge + beyond),
                                 map_.FloorOf(edge).Low(), height});
        }
      }
    }
  }

  // Whether there is a hole between a ledge and the end of a drop, past where the body is still over the ledge.
  [[nodiscard]] bool CrossesHole(NodeId to, int direction, int beyond, Height ledge) const {
    const int overLedge = RoundDown(radius_ / (IsDiagonal(direction) ? kSqrt2 : 1));
    for (int back = 1; back < beyond - overLedge; ++back) {
      const Height lowest = map_.FloorOf(to).Low() - layout_.step - back * layout_.slopeRise;
      const auto isGround = [&](const SolidSpan& solid) { return solid.top >= lowest && solid.bottom <= ledge; };
      if (!AnySolid(Step(map_.CellOf(to), Turn(direction, 4), back), isGround)) return true;
    }
    return false;
  }

  [[nodiscard]] bool IsJump(NodeId to, int direction, int beyond, Height rise) const {
    if (rise > maxJumpRise_ + 2 || -rise > std::max(maxJumpRise_, maxDrop_) + 2) return false;
    NodeId lip = kNoNode;
    const int toLip = StepsToEdge(to, Turn(direction, 4), lip);
    if (toLip < 0 || toLip >= beyond || !map_.FloorOf(lip).isAtLedge) return false;
    const int emptyCells = beyond - toLip - 1;
    // A wall's own cell may have no floor at either height.
    if (rise > layout_.step && rise <= maxClimb_ + 2 && emptyCells <= 1) return true;
    return maxGap_ > 0 && emptyCells > 0 &&
           static_cast<float>(emptyCells) * (IsDiagonal(direction) ? kSqrt2 : 1) <= maxGap_ + 1e-3f;
  }

  [[nodiscard]] bool IsRedundant(const Candidate& candidate, const LinkEdge& link) const {
    const auto isNear = [&](NodeId a, NodeId b, int cells) {
      const Node first = map_.CellOf(a);
      const Node second = map_.CellOf(b);
      return std::max(std::abs(first.x - second.x), std::abs(first.y - second.y)) < cells &&
             WalkNearlyClear(map_, PlaceOf(map_, a), PointOfCell(second)) == b;
    };
    const int length = static_cast<int>(candidate.length / kSurfaceStraight);
    return isNear(link.from, candidate.from, kLinkSpacing) && isNear(link.to, candidate.to, kLinkSpacing + length);
  }

  // A jump is at least at the height of its higher end. A drop walks to the ledge, and then follows a parabola.
  [[nodiscard]] Height FeetAt(const Candidate& link, float part) const {
    const Height from = map_.FloorOf(link.from).height;
    const Height to = map_.FloorOf(link.to).height;
    if (link.kind != LinkKind::Drop) return std::max(from, to);
    const Height ledge = std::min(from, link.ledge);
    if (part <= link.takeOff) return from - RoundDown(part / link.takeOff * static_cast<float>(from - ledge));
    const float flown = (part - link.takeOff) / (1 - link.takeOff);
    return ledge - RoundDown(flown * flown * static_cast<float>(ledge - to));
  }

  // Whether the body can pass over the whole line, and rise or fall at each end.
  [[nodiscard]] bool HasRoom(const Candidate& link) const {
    const Node first = map_.CellOf(link.from);
    const Node last = map_.CellOf(link.to);
    const Vec2 from(first.x, first.y);
    const Vec2 to(last.x, last.y);
    const Height fromHeight = map_.FloorOf(link.from).height;
    const Height toHeight = map_.FloorOf(link.to).height;
    const Height arc = link.kind == LinkKind::Jump ? ToHeight(JumpArcHeight(Distance(from, to) * map_.CellSize())) : 0;
    const Height head = std::max({fromHeight, link.ledgeTop, toHeight}) + arc + map_.Key().height;
    const float radius = radius_ - 1.0f / kCellUnits;
    const Block cells = Block{first, first}.With({last, last}).Grown(map_.Key().Cells() + 1).Within(layout_.AllCells());
    for (int y = cells.low.y; y <= cells.high.y; ++y) {
      for (int x = cells.low.x; x <= cells.high.x; ++x) {
        const Vec2 centre(x, y);
        const float part = std::clamp(Dot(centre - from, to - from) / LengthSquared(to - from), 0.0f, 1.0f);
        const Vec2 onLine = Lerp(from, to, part);
        if (Distance(onLine, centre) >= radius + kSqrt2 / 2) continue;
        const Height feet = FeetAt(link, part);
        const Height highestFeet = FeetAt(link, std::min(part, link.takeOff));
        const auto blocks = [&](const SolidSpan& solid) {
          // Ground may rise beside the feet as a slope does, but what is overhead may not be there at all.
          const auto isInWay = [&](Vec2 point, Height height, Height highest) {
            const float distance = DistanceToBox(point - centre, solid.box);
            const Height slope = RoundUp(std::min(distance + 0.5f, radius_) * static_cast<float>(layout_.slopeRise));
            return distance < radius && (solid.top > std::min(height + slope, highest) + layout_.step ||
                                         solid.bottom > height + layout_.step);
          };
          return solid.bottom < head && (isInWay(onLine, feet, highestFeet) || isInWay(from, fromHeight, kNoCeiling) ||
                                         isInWay(to, toHeight, kNoCeiling));
        };
        if (AnySolid({x, y}, blocks)) return false;
      }
    }
    return true;
  }

  static float DistanceToBox(Vec2 offset, const CellBox& box) {
    const Vec2 point = (offset + 0.5f) * static_cast<float>(kCellUnits);
    const Vec2 nearest{std::clamp<float>(point.x, box.lowX, box.highX),
                       std::clamp<float>(point.y, box.lowZ, box.highZ)};
    return Distance(point, nearest) / kCellUnits;
  }

  template <class Test>
  [[nodiscard]] bool AnySolid(Node cell, const Test& test) const {
    const std::size_t tile = layout_.TileAt(cell);
    const unsigned column = SurfaceLayout::ColumnAt(cell);
    if (const FloorTile& floors = map_.FloorsOf(tile); !floors.solids.empty()) {
      for (std::uint32_t at = floors.firstSolid[column]; at < floors.firstSolid[column + 1]; ++at) {
        if (test(floors.solids[at])) return true;
      }
    }
    const TileEdits* edits = map_.EditsOf(tile);
    return edits != nullptr &&
           std::ranges::any_of(std::ranges::equal_range(edits->obstacles, column, {}, &ObstacleSpan::column), test,
                               &ObstacleSpan::span);
  }

  const AgentMap& map_;
  const SurfaceLayout& layout_;
  // Lengths are in cells.
  float radius_;
  Height maxDrop_;
  float maxGap_;
  Height maxClimb_;
  Height maxJumpRise_;
  // The most steps from a free node to the edge of its floor.
  int inset_;
  std::vector<Candidate> candidates_;
};

}  // namespace

int LedgeLinkReach(const AgentMap& map) { return LedgeLinkFinder(map).Reach(); }

std::vector<LinkEdge> FindLedgeLinks(const AgentMap& map, std::size_t tile) { return LedgeLinkFinder(map).Find(tile); }

std::uint32_t LinkCostOf(float metres, const SurfaceLayout& layout) {
  constexpr double kMaxLinkCost = 1e9;
  const double cost = static_cast<double>(metres) / layout.options.cellSize * kSurfaceStraight;
  return static_cast<std::uint32_t>(std::clamp<double>(cost + 0.5, kSurfaceStraight, kMaxLinkCost));
}

}  // namespace butai::nav::detail
