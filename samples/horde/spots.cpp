#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double2.hpp>
#include <string>

#include "horde.hpp"

using namespace butai;

namespace horde {
namespace {

[[noreturn]] void Refuse(const std::string& cause) { throw InputError({}, cause); }

void RequireFree(const nav::Grid& grid, nav::Cell cell, const std::string& flag) {
  const std::string given = flag + " " + std::to_string(cell.x) + "," + std::to_string(cell.y);
  if (!grid.Contains(cell)) {
    Refuse(given + " is outside the map of " + std::to_string(grid.Width()) + " x " + std::to_string(grid.Height()));
  }
  if (grid.Cost(cell) == nav::kWall) Refuse(given + " is in a wall");
}

std::vector<nav::Cell> LargestRegion(const nav::Grid& grid) {
  std::vector<bool> isSeen(static_cast<std::size_t>(grid.Width()) * grid.Height());
  std::vector<nav::Cell> largest;
  std::vector<nav::Cell> region;
  const auto visit = [&](nav::Cell cell) {
    if (grid.Cost(cell) == nav::kWall || isSeen[cell.y * grid.Width() + cell.x]) return;
    isSeen[cell.y * grid.Width() + cell.x] = true;
    region.push_back(cell);
  };
  for (int index = 0; index < grid.Width() * grid.Height(); ++index) {
    region.clear();
    visit({index % grid.Width(), index / grid.Width()});
    for (std::size_t next = 0; next < region.size();) {
      const nav::Cell cell = region[next++];
      for (const nav::Cell step : {nav::Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
        visit({cell.x + step.x, cell.y + step.y});
    }
    if (region.size() > largest.size()) largest.swap(region);
  }
  return largest;
}

// The cell of the largest region that is nearest to its middle and has room for an enemy to come up to it.
nav::Cell MiddleCell(const nav::Grid& grid, float radius) {
  const std::vector<nav::Cell> region = LargestRegion(grid);
  if (region.empty()) Refuse("the map has no free cell");
  glm::dvec2 total(0);
  for (const nav::Cell cell : region) total += glm::dvec2(nav::CenterOf(cell));
  const Vec2 middle(total / static_cast<double>(region.size()));
  const auto rank = [&](nav::Cell cell) {
    const Vec2 center = nav::CenterOf(cell);
    return std::pair(!grid.IsClear(center, center, radius), LengthSquared(center - middle));
  };
  return *std::min_element(region.begin(), region.end(), [&](nav::Cell a, nav::Cell b) { return rank(a) < rank(b); });
}

// Places that are a diameter apart, from each of which the player can be reached.
std::vector<Vec2> OpenSpots(const nav::Grid& grid, Vec2 player, float radius) {
  const std::optional<Vec2> beside = grid.FindNearestFree(player, radius);
  if (!beside) Refuse("an enemy of that --radius fits nowhere on this map");
  const int span = static_cast<int>(std::ceil(2 * radius));
  std::vector<Vec2> spots;
  for (int y = 0; y + span <= grid.Height(); y += span) {
    for (int x = 0; x + span <= grid.Width(); x += span) {
      const Vec2 spot = Vec2(x, y) + static_cast<float>(span) / 2;
      const bool isFree = Distance(spot, player) > radius + 0.25f && grid.IsClear(spot, spot, radius);
      if (isFree && grid.IsReachable(spot, *beside, radius)) spots.push_back(spot);
    }
  }
  return spots;
}

}  // namespace

Spots ChooseSpots(const CellMap& map, const Options& options, Random& random) {
  const nav::Grid& grid = map.GetGrid();
  if (options.playerCell) RequireFree(grid, *options.playerCell, "--player");
  Spots spots{.player = map.CenterOf(options.playerCell ? *options.playerCell : MiddleCell(grid, options.radius))};
  std::vector<Vec2> open = OpenSpots(grid, ToGround(spots.player), options.radius);

  for (const nav::Cell cell : options.enemyCells) {
    RequireFree(grid, cell, "--enemy");
    const Vec2 spot = grid.FindNearestFree(nav::CenterOf(cell), options.radius).value_or(nav::CenterOf(cell));
    spots.enemies.push_back(FromGround(spot));
    std::erase_if(open, [&](Vec2 other) { return Distance(other, spot) < 2 * options.radius; });
  }
  const std::size_t named = spots.enemies.size();
  const std::size_t wanted = options.enemies.value_or(named > 0 ? 0 : kDefaultEnemies);
  if (options.enemies && wanted > named + open.size()) {
    Refuse("--enemies " + std::to_string(wanted) + " is more than this map can hold: it has room for " +
           std::to_string(named + open.size()) + " of that radius");
  }
  while (spots.enemies.size() < wanted && !open.empty()) {
    std::swap(open[random.Int(0, static_cast<int>(open.size()) - 1)], open.back());
    spots.enemies.push_back(FromGround(open.back()));
    open.pop_back();
  }
  return spots;
}

}  // namespace horde
