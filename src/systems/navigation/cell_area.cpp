#include "butai/stage/cell_area.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "blockers.hpp"
#include "butai/collision/aabb_tree.hpp"
#include "butai/core/misuse.hpp"
#include "butai/core/thread_local.hpp"
#include "footprint.hpp"
#include "route_query.hpp"

namespace butai {
namespace {

using detail::HashCombine;

// Beside the costs, what an edit can do to a block of cells.
constexpr int kCovered = -2;
constexpr int kUncovered = -3;

void CheckMapOrigin(Vec3 origin) {
  if (!IsFinite(origin)) ReportMisuse("CellMap: the origin is not finite. Give the corner with the least X and Z.");
}

void CheckMapOptions(const CellMapOptions& options) {
  CheckMapOrigin(options.origin);
  if (!(options.cellSize >= 0.001f && options.cellSize <= 1000)) {
    ReportMisuse("CellMap: cellSize is " + std::to_string(options.cellSize) + ". Give 0.001 to 1000 metres.");
  }
  if (!(options.stepHeight < options.headroom) || !std::isfinite(options.headroom - options.stepHeight)) {
    ReportMisuse("CellMap: nothing could block a cell. Give a finite headroom above stepHeight.");
  }
}

std::uint64_t CombineFloats(std::uint64_t hash, std::initializer_list<float> values) {
  for (const float value : values) hash = HashCombine(hash, std::bit_cast<std::uint32_t>(value));
  return hash;
}

bool IsSameBlock(nav::CellRect a, nav::CellRect b) {
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

}  // namespace

struct CellArea::Walls {
  struct Wall {
    detail::OwnedBlocker owned;
    std::size_t firstBlock;
    std::size_t lastBlock;
  };

  std::vector<Wall> walls;  // Those that block a cell, by id.
  collision::AabbTree tree;
  Blocks blocks;                        // Of the cells with no floor, and then of each wall.
  std::vector<std::uint32_t> floorIds;  // Of all that may be a floor, if the map needs one.
};

CellArea::CellArea(const CellMapOptions& options)
    : CellArea(nav::Grid(options.width, options.height, options.defaultCost), options) {}

CellArea::CellArea(nav::Grid grid, const CellMapOptions& options)
    : options_(options),
      grid_(std::move(grid)),
      walls_(std::make_shared<const Walls>()),
      takenRevision_(grid_.Revision()) {
  CheckMapOptions(options);
  options_.width = grid_.Width();
  options_.height = grid_.Height();
  hash_ =
      CombineFloats(Width(), {Origin().x, Origin().y, Origin().z, CellSize(), options.stepHeight, options.headroom});
  for (int y = 0; y < Height(); ++y) {
    for (int x = 0; x < Width(); ++x) hash_ = HashCombine(hash_, static_cast<std::uint32_t>(Cost({x, y})));
  }
}

void CellArea::SetCost(nav::Cell cell, int cost) {
  grid_.SetCost(cell, cost);
  RecordEdit({cell.x, cell.y, 1, 1}, cost);
}

void CellArea::Fill(nav::CellRect area, int cost) {
  grid_.Fill(area, cost);
  RecordEdit(area, cost);
}

void CellArea::RecordEdit(nav::CellRect area, int what) {
  for (const int value : {area.x, area.y, area.width, area.height, what}) {
    hash_ = HashCombine(hash_, static_cast<std::uint32_t>(value));
  }
  const auto within = [](std::int64_t value, int size) {
    return static_cast<int>(std::clamp<std::int64_t>(value, 0, size));
  };
  nav::Cell low{within(area.x, Width()), within(area.y, Height())};
  nav::Cell high{within(std::int64_t{area.x} + area.width, Width()),
                 within(std::int64_t{area.y} + area.height, Height())};
  if (changed_.width > 0) {
    low = {std::min(low.x, changed_.x), std::min(low.y, changed_.y)};
    high = {std::max(high.x, changed_.x + changed_.width), std::max(high.y, changed_.y + changed_.height)};
  }
  changed_ = {low.x, low.y, high.x - low.x, high.y - low.y};
}

WorldPath CellArea::FindPath(Vec3 from, Vec3 to, nav::PathOptions options) const {
  // Scratch memory only: no answer depends on what it was last used for.
  thread_local auto& finder = detail::MakeThreadLocal<nav::PathFinder>();
  options.radius /= CellSize();
  const nav::Path& path = finder.FindPath(grid_, ToCells(from), ToCells(to), options);
  WorldPath result{path.status, {}, path.cost * CellSize()};
  result.points.reserve(path.points.size());
  for (const Vec2 point : path.points) result.points.push_back(ToWorld(point));
  return result;
}

navigation::CellSpace CellArea::Space() const {
  return {Origin(), CellSize(), Width(), Height(), options_.stepHeight, options_.headroom};
}

// Only the range in which the lists differ is touched, and new blocks are added first so that shared cells never open.
void CellArea::Replace(std::span<const nav::CellRect> before, std::span<const nav::CellRect> after) {
  const auto [removed, added] = std::mismatch(before.begin(), before.end(), after.begin(), after.end(), IsSameBlock);
  const auto [removedEnd, addedEnd] = std::mismatch(before.rbegin(), std::make_reverse_iterator(removed),
                                                    after.rbegin(), std::make_reverse_iterator(added), IsSameBlock);
  for (const nav::CellRect block : std::span(added, addedEnd.base())) {
    grid_.AddObstacle(block);
    RecordEdit(block, kCovered);
  }
  for (const nav::CellRect block : std::span(removed, removedEnd.base())) {
    grid_.RemoveObstacle(block);
    RecordEdit(block, kUncovered);
  }
}

void CellArea::SetWalls(std::span<const collision::Shape> walls) { Place(Origin(), walls); }

void CellArea::Place(Vec3 origin, std::span<const collision::Shape> walls) {
  std::vector<detail::OwnedBlocker> blockers;
  blockers.reserve(walls.size());
  for (const collision::Shape& wall : walls) blockers.push_back({0, wall});
  PlaceBlockers(origin, std::move(blockers), false);
}

void CellArea::PlaceBlockers(Vec3 origin, std::vector<detail::OwnedBlocker> blockers, bool needsFloor) {
  CheckMapOrigin(origin);
  if (std::exchange(options_.origin, origin) != origin) {
    ++moves_;
    hash_ = CombineFloats(hash_, {origin.x, origin.y, origin.z});
  }

  const navigation::CellSpace space = Space();
  const auto walls = std::make_shared<Walls>();
  if (needsFloor) navigation::AddCellsWithoutFloor(space, blockers, walls->blocks);
  std::vector<collision::Aabb> bounds;
  for (detail::OwnedBlocker& owned : blockers) {
    if (needsFloor) walls->floorIds.push_back(owned.id);
    const std::size_t before = walls->blocks.size();
    std::visit([&](const auto& shape) { navigation::AddFootprint(space, shape, walls->blocks); }, owned.blocker);
    if (walls->blocks.size() == before) continue;
    bounds.push_back(detail::BoundsOf(owned.blocker));
    walls->walls.push_back({std::move(owned), before, walls->blocks.size()});
  }
  walls->tree = collision::AabbTree(bounds);
  Replace(BlocksOfWalls(), walls->blocks);
  walls_ = walls;
  removedWalls_.clear();
  for (Obstacle& obstacle : obstacles_) Cover(obstacle);
}

CellArea::Blocks CellArea::BlocksOfWalls() const {
  Blocks blocks;
  auto next = walls_->blocks.begin();
  for (const std::uint32_t removed : removedWalls_) {
    blocks.insert(blocks.end(), next,
                  walls_->blocks.begin() + static_cast<std::ptrdiff_t>(walls_->walls[removed].firstBlock));
    next = walls_->blocks.begin() + static_cast<std::ptrdiff_t>(walls_->walls[removed].lastBlock);
  }
  blocks.insert(blocks.end(), next, walls_->blocks.end());
  return blocks;
}

bool CellArea::RemoveWall(std::uint32_t id) {
  if (std::ranges::binary_search(walls_->floorIds, id)) return false;
  const auto wall =
      std::ranges::lower_bound(walls_->walls, id, {}, [](const Walls::Wall& one) { return one.owned.id; });
  if (wall == walls_->walls.end() || wall->owned.id != id) return true;
  const auto place = static_cast<std::uint32_t>(wall - walls_->walls.begin());
  const auto at = std::ranges::lower_bound(removedWalls_, place);
  if (at != removedWalls_.end() && *at == place) return true;
  removedWalls_.insert(at, place);
  Replace(std::span(walls_->blocks).subspan(wall->firstBlock, wall->lastBlock - wall->firstBlock), {});
  return true;
}

bool CellArea::IsWallBetween(Vec2 from, Vec2 to, float feet) const {
  constexpr float kAnkle = 0.05f;
  const float height = std::max(Origin().y + options_.stepHeight, feet) + kAnkle;
  const Vec3 start = FromGround(from, height);
  const Vec3 end = FromGround(to, height);
  // What the line starts in has no sides.
  const auto crosses = [&](const detail::Blocker& blocker) {
    return detail::Raycast(start, end, blocker).value_or(collision::Hit{}).fraction > 0;
  };
  bool isCrossed = false;
  walls_->tree.Raycast(start, end, [&](std::uint32_t place) {
    isCrossed =
        isCrossed || (!std::ranges::binary_search(removedWalls_, place) && crosses(walls_->walls[place].owned.blocker));
  });
  return isCrossed || std::ranges::any_of(obstacles_, crosses, &Obstacle::shape);
}

void CellArea::Cover(Obstacle& obstacle) {
  thread_local auto& blocks = detail::MakeThreadLocal<Blocks>();
  blocks.clear();
  std::visit([&](const auto& shape) { navigation::AddFootprint(Space(), shape, blocks); }, obstacle.shape);
  Replace(obstacle.blocks, blocks);
  obstacle.blocks = blocks;
}

void CellArea::PutObstacle(std::uint64_t id, const detail::Blocker& shape) {
  auto at = std::partition_point(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& o) { return o.id < id; });
  if (at == obstacles_.end() || at->id != id) {
    at = obstacles_.insert(at, {id, shape, {}});
  } else if (at->shape == shape) {
    return;
  } else {
    at->shape = shape;
  }
  Cover(*at);
}

void CellArea::DropObstacle(std::uint64_t id) {
  const auto at = std::ranges::lower_bound(obstacles_, id, {}, &Obstacle::id);
  if (at == obstacles_.end() || at->id != id) return;
  Replace(at->blocks, {});
  obstacles_.erase(at);
}

navigation::MapView CellArea::GetView(std::uint64_t id) const {
  return {.key = HashCombine(HashCombine(1, id), moves_) | 1,
          .grid = &grid_,
          .area = this,
          .revision = static_cast<std::uint32_t>(grid_.Revision()),
          .size = {Width(), Height()},
          .origin = ToGround(Origin()),
          .cellSize = CellSize(),
          .cellsPerMetre = 1 / CellSize()};
}

navigation::MapView CellArea::TakeView(std::uint64_t id) {
  navigation::MapView map = GetView(id);
  const nav::CellRect changed = std::exchange(changed_, {});
  if (std::exchange(takenRevision_, grid_.Revision()) != grid_.Revision()) {
    map.changedLow = {changed.x, changed.y};
    map.changedHigh = {changed.x + changed.width, changed.y + changed.height};
  }
  return map;
}

}  // namespace butai
