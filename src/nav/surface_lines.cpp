#include "surface_lines.hpp"

#include <limits>

#include "butai/core/thread_local.hpp"

namespace butai::nav::detail {
namespace {

struct GroundSample {
  float part;
  float height;
};

// Douglas and Peucker's method, on the profile of the ground along a line.
void AddFurthestSamples(std::span<const GroundSample> samples, float tolerance, Vec3 from, Vec3 to,
                        std::vector<Vec3>& points) {
  const GroundSample& first = samples.front();
  const GroundSample& last = samples.back();
  std::size_t furthest = 0;
  float largest = tolerance;
  for (std::size_t i = 1; i + 1 < samples.size() && last.part > first.part; ++i) {
    const float onLine = Lerp(first.height, last.height, (samples[i].part - first.part) / (last.part - first.part));
    if (std::abs(samples[i].height - onLine) <= largest) continue;
    largest = std::abs(samples[i].height - onLine);
    furthest = i;
  }
  if (furthest == 0) return;
  AddFurthestSamples(samples.first(furthest + 1), tolerance, from, to, points);
  points.push_back(FromGround(ToGround(Lerp(from, to, samples[furthest].part)), samples[furthest].height));
  AddFurthestSamples(samples.subspan(furthest), tolerance, from, to, points);
}

}  // namespace

// It holds the corner of each square that lies behind it along both axes. That node's diagonal move is the square.
NodeId WalkClear(const AgentMap& map, Place from, Node to) {
  const std::int64_t across = std::abs(to.x - from.at.x);
  const std::int64_t down = std::abs(to.y - from.at.y);
  const int alongX = to.x >= from.at.x ? 0 : 4;
  const int alongZ = to.y >= from.at.y ? 2 : 6;
  Node cell = CellOfPoint(from.at);
  const int pastX = (from.at.x - cell.x * kPointUnits) * kStepX[alongX];
  const int pastZ = (from.at.y - cell.y * kPointUnits) * kStepY[alongZ];
  NodeId node = from.node;
  const auto step = [&](int direction) {
    node = map.Neighbour(node, direction);
    cell = Step(cell, direction);
    return node != kNoNode;
  };
  if ((pastX < 0 && !step(Turn(alongX, 4))) || (pastZ < 0 && !step(Turn(alongZ, 4)))) return kNoNode;

  const bool hasWidth = across != 0 || pastX != 0;
  const bool hasDepth = down != 0 || pastZ != 0;
  if (!hasWidth && !hasDepth) return map.IsFree(node) ? node : kNoNode;
  const int diagonal = alongZ == 2 ? (alongX == 0 ? 1 : 3) : (alongX == 0 ? 7 : 5);
  const int needed = !hasDepth ? alongX : !hasWidth ? alongZ : diagonal;
  std::int64_t toX = pastX < 0 ? -pastX : kPointUnits - pastX;
  std::int64_t toZ = pastZ < 0 ? -pastZ : kPointUnits - pastZ;
  for (;;) {
    if (!Has(map.StateOf(node).moves, needed)) return kNoNode;
    if (toX >= across && toZ >= down) break;
    const std::int64_t order = toX * down - toZ * across;
    const int direction = order < 0 ? alongX : order > 0 ? alongZ : diagonal;
    toX += order <= 0 ? kPointUnits : 0;
    toZ += order >= 0 ? kPointUnits : 0;
    cell = Step(cell, direction);
    node = map.After(node, direction, cell);
  }
  const Node last = CellOfPoint(to);
  if (cell.x != last.x) step(alongX);
  if (cell.y != last.y) step(alongZ);
  return node;
}

NodeId WalkNearlyClear(const AgentMap& map, Place from, Node to) {
  return WalkCells(map, from, to,
                   [&](NodeId node, int direction, float /*part*/) { return Has(map.StateOf(node).moves, direction); });
}

NodeId WalkInSight(const AgentMap& map, Place from, Node to) {
  return WalkCells(map, from, to, [&](NodeId node, int /*direction*/, float /*part*/) {
    return !map.StateOf(node).Is(NodeState::kCovered);
  });
}

float SurfaceLineCost(const AgentMap& map, Place from, Node to) {
  float cost = 0;
  float behind = 0;
  const auto add = [&](NodeId node, int /*direction*/, float part) {
    cost += (part - behind) * static_cast<float>(std::max<int>(map.StateOf(node).cost, map.LowestCost()));
    behind = part;
    return true;
  };
  const NodeId last = WalkCells(map, from, to, add);
  if (last == kNoNode) return std::numeric_limits<float>::infinity();
  add(last, 0, 1);
  return cost * PointDistance(from.at, to) * (map.CellSize() / kPointUnits);
}

void AddGroundPoints(const AgentMap& map, Place from, Place to, float tolerance, std::vector<Vec3>& points) {
  thread_local auto& samples = butai::detail::MakeThreadLocal<std::vector<GroundSample>>();
  const Vec3 start = ToWorld(map, from);
  const Vec3 end = ToWorld(map, to);
  samples.assign(1, {0, start.y});
  float behind = 0;
  WalkCells(map, from, to.at, [&](NodeId node, int /*direction*/, float part) {
    samples.push_back({(behind + part) / 2, map.FloorOf(node).Metres()});
    behind = part;
    return true;
  });
  samples.push_back({1, end.y});
  AddFurthestSamples(samples, tolerance, start, end, points);
}

}  // namespace butai::nav::detail
