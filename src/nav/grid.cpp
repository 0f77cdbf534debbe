#include "butai/nav/grid.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include "butai/core/misuse.hpp"
#include "grid_state.hpp"
#include "nav/free_cell.hpp"
#include "node_locator.hpp"
#include "sweep.hpp"

namespace butai::nav {
namespace {

using detail::GridState;

std::string Describe(Cell cell) { return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")"; }

std::string DescribeSize(int width, int height) { return std::to_string(width) + " by " + std::to_string(height); }

bool IsCost(int cost) { return cost == kWall || (cost >= 1 && cost <= kMaxCost); }

std::uint8_t ToByte(int cost) { return static_cast<std::uint8_t>(std::max(cost, 0)); }

void CheckCost(int cost) {
  if (IsCost(cost)) return;
  ReportMisuse("nav::Grid: " + std::to_string(cost) + " is not a cost. Give 1 to " + std::to_string(kMaxCost) +
               ", or nav::kWall.");
}

void CheckArea(CellRect area) {
  if (area.width >= 0 && area.height >= 0) return;
  ReportMisuse("nav::Grid: an area is " + DescribeSize(area.width, area.height) + ". Give sides of 0 or more.");
}

std::unique_ptr<GridState> MakeState(int width, int height, int cost) {
  if (width < 1 || height < 1 || width > kMaxSide || height > kMaxSide) {
    ReportMisuse("nav::Grid: the size is " + DescribeSize(width, height) + ". Give sides from 1 to " +
                 std::to_string(kMaxSide) + " cells.");
  }
  CheckCost(cost);
  return std::make_unique<GridState>(width, height, ToByte(cost));
}

// Both visit only the cells that are in the grid.
template <class Visit>
void ForEachCell(const Grid& grid, CellRect area, Visit visit) {
  CheckArea(area);
  const auto right = static_cast<int>(std::min<std::int64_t>(std::int64_t{area.x} + area.width, grid.Width()));
  const auto bottom = static_cast<int>(std::min<std::int64_t>(std::int64_t{area.y} + area.height, grid.Height()));
  for (int y = std::max(area.y, 0); y < bottom; ++y) {
    for (int x = std::max(area.x, 0); x < right; ++x) visit(Cell{x, y});
  }
}

template <class Visit>
void ForEachCell(const Grid& grid, std::span<const Cell> cells, Visit visit) {
  for (const Cell cell : cells) {
    if (grid.Contains(cell)) visit(cell);
  }
}

template <class CostAt>
void SetGround(const Grid& grid, GridState& state, CellRect area, CostAt costAt) {
  constexpr int kSide = detail::CellStore::kTileSide;
  std::array<std::uint8_t, kSide> run;
  int count = 0;
  const std::int64_t right = std::min<std::int64_t>(std::int64_t{area.x} + area.width, grid.Width());
  ForEachCell(grid, area, [&](Cell cell) {
    run[count++] = ToByte(costAt(cell));
    if (cell.x + 1 != right && (cell.x + 1) % kSide != 0) return;
    state.SetGround({cell.x + 1 - count, cell.y}, std::span(run).first(count));
    count = 0;
  });
  state.FinishEdit();
}

// Changes all the counts before any cost, so that a refused edit can be undone.
template <class Area>
void ChangeObstacles(const Grid& grid, GridState& state, Area area, int change) {
  std::optional<Cell> refused;
  std::int64_t counted = 0;
  ForEachCell(grid, area, [&](Cell cell) {
    if (refused) return;
    if (state.CountObstacle(cell, change)) {
      ++counted;
    } else {
      refused = cell;
    }
  });
  if (refused) {
    ForEachCell(grid, area, [&](Cell cell) {
      if (counted-- > 0) state.CountObstacle(cell, -change);
    });
    ReportMisuse("nav::Grid: " + Describe(*refused) +
                 (change < 0 ? " has no obstacle to remove" : " has too many obstacles") +
                 ". Call RemoveObstacle once for each AddObstacle, with the same cells.");
  }
  ForEachCell(grid, area, [&](Cell cell) { state.ApplyObstacles(cell); });
  state.FinishEdit();
}

}  // namespace

Grid::Grid(int width, int height, int cost) : width_(width), height_(height), state_(MakeState(width, height, cost)) {}

Grid::Grid(int width, int height, std::span<const int> costs) : Grid(width, height) {
  SetCosts({0, 0, width, height}, costs);
}

Grid::Grid(const Grid& other)
    : width_(other.width_), height_(other.height_), state_(std::make_unique<GridState>(*other.state_)) {}

Grid& Grid::operator=(const Grid& other) {
  if (this != &other) *this = Grid(other);
  return *this;
}

Grid::Grid(Grid&& other) noexcept = default;
Grid& Grid::operator=(Grid&& other) noexcept = default;
Grid::~Grid() = default;

int Grid::Cost(Cell cell) const {
  const int cost = Contains(cell) ? state_->Tables().Cost(cell) : 0;
  return cost == 0 ? kWall : cost;
}

bool detail::IsFreeCell(const Grid& grid, Cell cell) {
  if (!grid.Contains(cell)) return false;
  const ClearanceMap& clearance = TablesOf(grid).GetClearanceMap(1);
  const Node node{cell.x + 1, cell.y + 1};
  return !IsSet(clearance.TileBand(node.y / kWordBits), node.x) || !IsSet(clearance.BlockedRow(node.y), node.x);
}

bool Grid::IsUniform() const { return state_->Tables().IsUniform(); }

std::uint64_t Grid::Revision() const { return state_->Revision(); }

void Grid::SetCost(Cell cell, int cost) {
  if (!Contains(cell)) {
    ReportMisuse("nav::Grid: " + Describe(cell) + " is outside the grid, which is " + DescribeSize(width_, height_) +
                 ". Check with Contains first.");
  }
  Fill({cell.x, cell.y, 1, 1}, cost);
}

void Grid::Fill(CellRect area, int cost) {
  CheckCost(cost);
  SetGround(*this, *state_, area, [&](Cell /*cell*/) { return cost; });
}

void Grid::SetCosts(CellRect area, std::span<const int> costs) {
  CheckArea(area);
  const auto width = static_cast<std::size_t>(area.width);
  if (costs.size() != width * area.height) {
    ReportMisuse("nav::Grid: " + std::to_string(costs.size()) + " costs were given for " +
                 DescribeSize(area.width, area.height) + " cells. Give one for each cell, row by row.");
  }
  if (const auto bad = std::find_if_not(costs.begin(), costs.end(), IsCost); bad != costs.end()) CheckCost(*bad);
  SetGround(*this, *state_, area, [&](Cell cell) { return costs[(cell.y - area.y) * width + (cell.x - area.x)]; });
}

void Grid::AddObstacle(CellRect area) { ChangeObstacles(*this, *state_, area, 1); }

void Grid::AddObstacle(std::span<const Cell> cells) { ChangeObstacles(*this, *state_, cells, 1); }

void Grid::RemoveObstacle(CellRect area) { ChangeObstacles(*this, *state_, area, -1); }

void Grid::RemoveObstacle(std::span<const Cell> cells) { ChangeObstacles(*this, *state_, cells, -1); }

bool Grid::IsClear(Vec2 from, Vec2 to, float radius) const {
  detail::CheckRadius(radius);
  return detail::IsClear(state_->Tables(), from, to, radius);
}

float Grid::LineCost(Vec2 from, Vec2 to) const {
  if (!detail::IsClear(state_->Tables(), from, to, 0)) return std::numeric_limits<float>::infinity();
  return static_cast<float>(detail::LineCost(state_->Tables(), from, to));
}

bool Grid::IsReachable(Vec2 from, Vec2 to, float radius) const {
  const detail::NodeLocator locator(state_->Tables(), radius);
  const detail::ClearanceMap& clearance = locator.GetClearanceMap();
  if (const detail::Node a = clearance.NodeAt(from), b = clearance.NodeAt(to);
      clearance.IsFree(a) && clearance.IsFree(b)) {
    return clearance.Region(a) == clearance.Region(b);
  }
  const auto start = locator.NodeFor(from);
  return start && locator.Approaches(to).FindIn(clearance, *start);
}

std::optional<Vec2> Grid::FindNearestFree(Vec2 point, float radius) const {
  const detail::NodeLocator locator(state_->Tables(), radius);
  if (!IsFinite(point)) return std::nullopt;
  auto node = locator.NodeFor(point);
  if (node && IsClear(point, point, radius)) return point;
  if (!node) node = locator.NearestNode(point, std::nullopt);
  return node ? std::optional(locator.GetClearanceMap().Center(*node)) : std::nullopt;
}

std::optional<Vec2> Grid::FindNearestReachable(Vec2 from, Vec2 to, float radius) const {
  const detail::NodeLocator locator(state_->Tables(), radius);
  const detail::ClearanceMap& clearance = locator.GetClearanceMap();
  const auto start = locator.NodeFor(from);
  if (!start || !IsFinite(to)) return std::nullopt;
  if (const auto goal = locator.Approaches(to).FindIn(clearance, *start)) return locator.EndPoint(*goal, to);
  return clearance.Center(locator.NearestNode(to, clearance.Region(*start)).value_or(*start));
}

void Grid::Prepare(float radius) const { static_cast<void>(state_->Tables().GetClearanceMap(detail::SpanFor(radius))); }

}  // namespace butai::nav
