// Takes away the floors where the agent's circle would touch a wall, a ledge, an obstacle or a low ceiling.
#include <algorithm>

#include "agent_map_builder.hpp"

namespace butai::nav::detail {
namespace {

// An obstacle that stands less than this above a floor, in millimetres, lies flush with it.
constexpr Height kFlushHeight = 10;

// From a cell's centre to a box that is `cells` away along one axis, in kCellUnits. A box in the same row or column is
// taken as level with the centre, since a step to the next cell passes it there.
std::int64_t GapToBox(int cells, int low, int high) {
  if (cells == 0) return 0;
  return cells > 0 ? cells * kCellUnits + low - kCellUnits / 2 : -cells * kCellUnits - high + kCellUnits / 2;
}

}  // namespace

void AgentMapBuilder::ResetStates(std::size_t tile) {
  AgentMap::Tile& shared = map_.tiles_[tile];
  shared.floors = content_.floors[tile];
  shared.edits = content_.edits[tile];
  shared.agent = nullptr;
  AgentTile& own = Own(tile);
  const FloorTile& floors = *shared.floors;
  const bool mayFit = map_.key_.Cells() <= ProfileKey::kMaxCells;
  own.states.assign(floors.floors.size(), {.cost = static_cast<std::uint8_t>(mayFit ? 1 : 0)});
  for (std::size_t index = 0; mayFit && shared.edits && index < shared.edits->costs.size(); ++index) {
    own.states[index].cost = shared.edits->costs[index];
  }
  AgentMap::TileView& view = map_.views_[tile];
  view.neighbours = floors.neighbours.data();
  view.states = own.states.data();
  view.floors = floors.floors.data();
  view.firstFloor = floors.firstFloor.data();
  view.corner = layout_.CellsOf(tile).low;
  isEroded_[tile] = isNumbered_[tile] = 1;
}

// Erodes from all that lies in one tile and in `near`.
void AgentMapBuilder::ErodeFrom(std::size_t tile, const Block& near) {
  const Block cells = near.Within(layout_.CellsOf(tile));
  if (cells.IsEmpty() || map_.key_.Cells() > ProfileKey::kMaxCells) return;
  const FloorTile& floors = map_.FloorsOf(tile);
  for (const Boundary& boundary : floors.boundaries) {
    const NodeId node = MakeNodeId(tile, boundary.floor);
    if (cells.Contains(map_.CellOf(node))) Erode(node, {boundary.offsetX, boundary.offsetZ}, boundary.box);
  }

  for (const StepUp& step : floors.steps) {
    if (step.rise > map_.key_.step) ErodeFromCover(MakeNodeId(tile, step.floor), kWholeCell);
  }

  const TileEdits* edits = map_.EditsOf(tile);
  const bool hasCosts = edits != nullptr && !edits->costs.empty();
  for (int y = cells.low.y; y <= cells.high.y; ++y) {
    const NodeId last = map_.NodesAt({cells.high.x, y}).second;
    for (NodeId node = map_.NodesAt({cells.low.x, y}).first; node != last; ++node) {
      if ((hasCosts && edits->costs[IndexOf(node)] == 0) || IsTooLow(node)) ErodeFromCover(node, kWholeCell);
    }
  }
  if (edits == nullptr) return;
  for (const auto& [column, obstacle, span] : edits->obstacles) {
    for (unsigned index = floors.firstFloor[column]; index < floors.firstFloor[column + 1]; ++index) {
      const Floor& floor = floors.floors[index];
      const Height head = std::min(floor.ceiling, floor.height + map_.key_.height);
      if (span.top > floor.height + kFlushHeight && span.bottom < head)
        ErodeFromCover(MakeNodeId(tile, index), span.box);
    }
  }
}

void AgentMapBuilder::ErodeFromCover(NodeId node, const CellBox& box) {
  if (isEroded_[TileOf(node)] != 0) {
    NodeState& state = owned_[TileOf(node)]->states[IndexOf(node)];
    state.cost = 0;
    state.flags |= NodeState::kCovered;
  }
  // Deep under a low ceiling, the floors further out reach all that this one would.
  const auto isOpen = [&](int direction) {
    const NodeId other = map_.Neighbour(node, direction);
    return other != kNoNode && map_.FloorOf(other).ceiling - map_.FloorOf(other).height >= map_.key_.height;
  };
  if (isOpen(0) || isOpen(2) || isOpen(4) || isOpen(6)) Erode(node, {0, 0}, box);
}

// Higher ground nearby lifts a body, as on a stair under a lintel, so that ground must clear this ceiling too.
// Beyond the radius, the capsule must pass between the two edges.
bool AgentMapBuilder::IsTooLow(NodeId node) const {
  const Floor& floor = map_.FloorOf(node);
  const Height highestFeet = floor.ceiling - map_.key_.height;
  if (floor.height > highestFeet) return true;
  const int cells = std::max(map_.key_.Cells() - 1, 1);
  const int furthest = 2 * map_.key_.Cells();
  if (std::int64_t{highestFeet} - floor.height >= std::int64_t{furthest} * (layout_.step + 2 * layout_.slopeRise))
    return false;
  const std::int64_t cell = ToHeight(map_.CellSize());
  const std::int64_t diameter = std::min<std::int64_t>(2 * map_.key_.radius * cell / kCellUnits, map_.key_.height);
  for (int direction = 0; direction < 8; direction += 2) {
    NodeId other = map_.Neighbour(node, direction);
    for (int step = 0; step < furthest && other != kNoNode; ++step, other = map_.Neighbour(other, direction)) {
      const std::int64_t lift = map_.FloorOf(other).height - highestFeet;
      if (lift <= 0) continue;
      const std::int64_t between = std::max<std::int64_t>(diameter - lift, 0);
      if (step < cells || step * cell * step * cell + between * between < diameter * diameter) return true;
    }
  }
  return false;
}

// Spreads from a floor through its neighbours, so that the floors above and below are left alone.
// `boxCell` is the box's cell, from the floor's.
void AgentMapBuilder::Erode(NodeId source, Node boxCell, const CellBox& box) {
  const int reach = map_.key_.Cells() + 3;
  const int side = 2 * reach + 1;
  if (visited_.empty()) visited_.resize(static_cast<std::size_t>(side) * side);
  ++visit_;
  const std::int64_t radius = map_.key_.radius - 1;
  const auto isInReach = [&](Node offset) {
    const std::int64_t x = GapToBox(boxCell.x - offset.x, box.lowX, box.highX);
    const std::int64_t z = GapToBox(boxCell.y - offset.y, box.lowZ, box.highZ);
    return x * x + z * z < radius * radius;
  };
  const auto block = [&](NodeId node) {
    if (isEroded_[TileOf(node)] != 0) owned_[TileOf(node)]->states[IndexOf(node)].cost = 0;
  };
  if (isInReach({0, 0})) block(source);
  visited_[reach * side + reach] = visit_;
  queue_.assign(1, {source, {0, 0}});
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const auto [node, offset] = queue_[next];
    for (int direction = 0; direction < 8; direction += 2) {
      const Node at = Step(offset, direction);
      std::uint32_t& visited = visited_[(at.y + reach) * side + at.x + reach];
      const NodeId other = map_.Neighbour(node, direction);
      if (visited == visit_ || other == kNoNode) continue;
      visited = visit_;
      if (!isInReach(at)) continue;
      block(other);
      queue_.push_back({other, at});
    }
  }
}

}  // namespace butai::nav::detail
