#include "surface_locator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "butai/core/thread_local.hpp"

namespace butai::nav::detail {
namespace {

// Feet may be this much further from their floor than a step and the slope explain, in millimetres.
constexpr Height kFeetTolerance = 50;
// A goal where the agent doesn't fit may be approached from this many cells further than the nearest place.
constexpr float kApproachMargin = 2;

}  // namespace

bool ReachableSet::IsLinkedTo(std::uint32_t region) {
  thread_local auto& isReached = butai::detail::MakeThreadLocal<std::vector<std::uint8_t>>();
  thread_local auto& waiting = butai::detail::MakeThreadLocal<std::vector<std::uint32_t>>();
  if (!std::exchange(hasFlooded_, true)) {
    isReached.assign(map_.RegionCount(), 0);
    isReached[region_] = 1;
    waiting.assign(1, region_);
  }
  while (isReached[region] == 0 && !waiting.empty()) {
    const std::uint32_t from = waiting.back();
    waiting.pop_back();
    for (const std::uint32_t to : map_.RegionsAfter(from)) {
      if (std::exchange(isReached[to], 1) == 0) waiting.push_back(to);
    }
  }
  return isReached[region] != 0;
}

// The highest floor that is at most a step above the feet, unless they are past its ceiling.
NodeId SurfaceLocator::FloorInColumn(Node cell, Height feet) const {
  for (auto [first, node] = map_.NodesAt(cell); node-- != first;) {
    const Floor& floor = map_.FloorOf(node);
    if (floor.Low() <= feet + layout_.step + kFeetTolerance) return feet < floor.ceiling ? node : kNoNode;
  }
  return kNoNode;
}

// Whether a wall in the point's own cell stands between the point and a floor of the cell beside it.
bool SurfaceLocator::IsBehindWall(NodeId floor, Node cell, Node point) const {
  const Node own = map_.CellOf(floor);
  const Node toward{cell.x - own.x, cell.y - own.y};
  const std::vector<Boundary>& boundaries = map_.FloorsOf(TileOf(floor)).boundaries;
  for (const Boundary& wall : std::ranges::equal_range(boundaries, IndexOf(floor), {}, &Boundary::floor)) {
    if (wall.offsetX != toward.x || wall.offsetZ != toward.y) continue;
    const Vec2 middle = Vec2(wall.box.lowX + wall.box.highX, wall.box.lowZ + wall.box.highZ) / (2.0f * kCellUnits);
    const Vec2 inCell = Vec2(point.x, point.y) / static_cast<float>(kPointUnits) - Vec2(cell.x, cell.y) + 0.5f;
    return Dot(inCell - middle, Vec2(toward.x, toward.y)) > 0;
  }
  return false;
}

NodeId SurfaceLocator::FloorUnder(Vec3 point) const {
  if (!IsFinite(point)) return kNoNode;
  const Node at = ToPoint(layout_, ToGround(point));
  const Node cell = CellOfPoint(at);
  const Height feet = ToHeight(point.y);
  const auto isUnderfoot = [&](NodeId floor) {
    return feet - map_.FloorOf(floor).height <= layout_.step + layout_.slopeRise + kFeetTolerance;
  };
  const NodeId own = FloorInColumn(cell, feet);
  if (own != kNoNode && isUnderfoot(own)) return own;

  NodeId best = own;
  float lowestScore = 1e30f;
  for (int direction = 0; direction < 8; ++direction) {
    const NodeId floor = FloorInColumn(Step(cell, direction), feet);
    if (floor == kNoNode || (own != kNoNode && !isUnderfoot(floor))) continue;
    // In cells. The point's own side of a wall comes first, and a floor at a corner can't tell its side.
    constexpr float kWrongSide = 4;
    constexpr float kUnknownSide = 2;
    const float side = IsDiagonal(direction) ? kUnknownSide : IsBehindWall(floor, cell, at) ? kWrongSide : 0;
    const float score = side + PointDistance(PointOfCell(Step(cell, direction)), at) / kPointUnits +
                        (isUnderfoot(floor) ? 0 : HeightAbove(point, floor) / map_.CellSize());
    if (score >= lowestScore) continue;
    lowestScore = score;
    best = floor;
  }
  return best;
}

Place SurfaceLocator::PlaceNear(Vec3 point, NodeId node) const {
  const Node exact = ToPoint(layout_, ToGround(point));
  const Node centre = PointOfCell(map_.CellOf(node));
  const Node inCell{std::clamp(exact.x, centre.x - kPointUnits / 2, centre.x + kPointUnits / 2 - 1),
                    std::clamp(exact.y, centre.y - kPointUnits / 2, centre.y + kPointUnits / 2 - 1)};
  if (map_.StateOf(node).moves == kAllDirections) return {node, inCell};
  for (const Node at : {inCell, Node{inCell.x, centre.y}, Node{centre.x, inCell.y}}) {
    if (Fits(map_, {node, at})) return {node, at};
  }
  return {node, centre};
}

Place SurfaceLocator::Snap(Vec3 point, float range) const {
  if (!IsFinite(point)) return {};
  const NodeId floor = FloorUnder(point);
  NodeId node =
      floor != kNoNode && HeightAbove(point, floor) <= range ? NearestJoined(floor, point, range, kAnyNode) : kNoNode;
  if (node == kNoNode) {
    node = NearestAround(point, range, [&](NodeId other) { return Distance(map_.PositionOf(other), point) <= range; });
  }
  return node != kNoNode ? PlaceNear(point, node) : Place{};
}

Place SurfaceLocator::SnapWithin(Vec3 point, float range, ReachableSet& set) const {
  const Place nearest = Snap(point, range);
  if (!nearest.IsValid() || set(nearest.node)) return nearest;
  const NodeId floor = FloorUnder(point);
  if (floor == kNoNode || map_.IsFree(floor)) return {};
  const float limit = Distance(ToGround(ToWorld(map_, nearest)), ToGround(point)) + kApproachMargin * map_.CellSize();
  const NodeId node = NearestJoined(floor, point, std::min(range, limit), set);
  return node != kNoNode ? PlaceOf(map_, node) : Place{};
}

const LinkEdge* SurfaceLocator::FindLink(Vec3 from, Vec3 to) const {
  const NodeId start = ExactPlace(from).node;
  return start != kNoNode ? map_.CheapestLink(start, ExactPlace(to).node) : nullptr;
}

NodeId SurfaceLocator::NearestAnywhere(Vec3 point, ReachableSet& set) const {
  std::vector<std::pair<float, std::size_t>> tiles;
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    const Vec2 low = layout_.CenterOf(layout_.CellsOf(tile).low);
    const Vec2 high = layout_.CenterOf(layout_.CellsOf(tile).high);
    const Vec2 within{std::clamp(point.x, low.x, high.x), std::clamp(point.z, low.y, high.y)};
    tiles.emplace_back(Distance(within, ToGround(point)), tile);
  }
  std::ranges::sort(tiles);
  NodeId nearest = kNoNode;
  float best = 0;
  for (const auto& [least, tile] : tiles) {
    if (nearest != kNoNode && least >= best) break;
    for (std::size_t index = 0; index < map_.FloorsOf(tile).floors.size(); ++index) {
      const NodeId node = MakeNodeId(tile, index);
      if (!map_.IsFree(node) || !set(node)) continue;
      const float distance = Distance(map_.PositionOf(node), point);
      if (nearest != kNoNode && distance >= best) continue;
      best = distance;
      nearest = node;
    }
  }
  return nearest;
}

}  // namespace butai::nav::detail
