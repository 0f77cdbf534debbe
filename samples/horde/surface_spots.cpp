// Where everyone starts on a level that has floors above floors.
#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double3.hpp>
#include <limits>
#include <map>
#include <sstream>
#include <string>
#include <tuple>

#include "horde.hpp"

using namespace butai;

namespace horde {
namespace {

// A metre up or down counts as this many across, so that a crowd fills its own floor first.
constexpr float kHeightWeight = 4;

// The free cells of a surface, by the region that they can walk in.
using Regions = std::map<std::uint32_t, std::vector<Vec3>>;

Regions FreeRegions(const nav::Surface& surface, const nav::AgentProfile& agent) {
  Regions regions;
  for (const nav::SurfaceCell& cell : surface.Cells(collision::Expand(surface.Bounds(), 1), agent)) {
    if (cell.cost != nav::kWall) regions[cell.region].push_back(cell.center);
  }
  return regions;
}

// Upright cylinders of one size, none of which overlaps another.
class Occupancy {
 public:
  explicit Occupancy(const nav::AgentProfile& agent) : diameter_(2 * agent.radius), height_(agent.height) {}

  // False if there is no room for it.
  bool TryAdd(Vec3 feet) {
    const nav::Cell own = nav::CellAt(ToGround(feet) / diameter_);
    for (int x = own.x - 1; x <= own.x + 1; ++x) {
      const auto end = taken_.upper_bound({x, own.y + 1});
      for (auto other = taken_.lower_bound({x, own.y - 1}); other != end; ++other) {
        const Vec3 offset = other->second - feet;
        if (Length(ToGround(offset)) < diameter_ && std::abs(offset.y) < height_) return false;
      }
    }
    taken_.insert({{own.x, own.y}, feet});
    return true;
  }

 private:
  float diameter_;
  float height_;
  std::multimap<std::pair<int, int>, Vec3> taken_;  // By squares of one diameter.
};

std::string FlagText(const char* flag, Vec3 point) {
  std::ostringstream text;
  text << flag << ' ' << point.x << ',' << point.y << ',' << point.z;
  return text.str();
}

Vec3 SnapToSurface(const nav::Surface& surface, const nav::AgentProfile& agent, const char* flag, Vec3 point) {
  if (const std::optional<Vec3> feet = surface.FindNearestFree(point, agent)) return *feet;
  throw InputError({}, FlagText(flag, point) + " is more than 1 m from any walkable place; give the place of the feet");
}

// The back of a ceiling, or of a level's underside, is walkable too, and is often its largest region.
bool FacesUp(const collision::TriangleMesh& mesh, const std::vector<Vec3>& cells, float cellSize) {
  constexpr std::size_t kSamples = 16;
  int votes = 0;
  std::vector<std::uint32_t> near;
  for (std::size_t i = 0; i < cells.size(); i += cells.size() / kSamples + 1) {
    near.clear();
    mesh.Query({cells[i] - kUp * cellSize, cells[i] + kUp * cellSize}, near);
    const auto facesUp = [&](std::uint32_t index) {
      const collision::Triangle& triangle = mesh.Triangles()[index];
      return Cross(triangle.b - triangle.a, triangle.c - triangle.a).y > 0;
    };
    votes += std::ranges::any_of(near, facesUp) ? 1 : -1;
  }
  return votes > 0;
}

// The cell that is nearest to the middle of the largest floor. With a first enemy, it is one that the enemy can reach.
Vec3 MiddleOfSurface(const nav::Surface& surface, const nav::AgentProfile& agent, const Regions& regions,
                     const std::vector<Vec3>& enemies, const collision::TriangleMesh* mesh) {
  const auto rank = [&](const Regions::value_type& region) {
    return std::tuple(enemies.empty() || surface.IsReachable(enemies[0], region.second[0], agent),
                      mesh == nullptr || FacesUp(*mesh, region.second, surface.Options().cellSize),
                      region.second.size());
  };
  const std::vector<Vec3>& cells = std::ranges::max_element(regions, {}, rank)->second;
  glm::dvec3 total(0);
  for (const Vec3 cell : cells) total += glm::dvec3(cell);
  const Vec3 middle(total / static_cast<double>(cells.size()));
  return std::ranges::min(cells, {}, [&](Vec3 cell) { return LengthSquared(cell - middle); });
}

float SpreadDistance(Vec3 a, Vec3 b) { return Length((a - b) * Vec3(1, kHeightWeight, 1)); }

// A place in the open, and the enemy's point that it is nearest to.
struct OpenPlace {
  Vec3 feet{};
  // It can't get back to any of the points, and so is used last.
  bool isApart = false;
  float distance = 0;
};

// Packs the regions that can reach the player or one of the points, in the order of their cells, which leaves few gaps.
std::vector<OpenPlace> OpenPlaces(const nav::Surface& surface, const nav::AgentProfile& agent, const Regions& regions,
                                  Vec3 player, const std::vector<Vec3>& points, Occupancy& occupancy) {
  std::vector<OpenPlace> places;
  for (const auto& [id, cells] : regions) {
    const Vec3 first = cells[0];
    std::vector<Vec3> joined = points;
    std::erase_if(joined, [&](Vec3 point) {
      return !surface.IsReachable(first, point, agent) || !surface.IsReachable(point, first, agent);
    });
    if (joined.empty() && !surface.IsReachable(first, player, agent)) continue;
    for (const Vec3 cell : cells) {
      if (!occupancy.TryAdd(cell)) continue;
      float distance = std::numeric_limits<float>::infinity();
      for (const Vec3 point : joined.empty() ? points : joined)
        distance = std::min(distance, SpreadDistance(cell, point));
      places.push_back({cell, joined.empty(), distance});
    }
  }
  return places;
}

}  // namespace

Spots ChooseSpots(const nav::Surface& surface, const SurfaceOptions& options, const StartHints& hints, Random& random) {
  const nav::AgentProfile agent = options.Profile();
  const Regions regions = FreeRegions(surface, agent);
  if (regions.empty()) {
    throw InputError({},
                     "an enemy of that --radius and --height fits nowhere on this level; check --cell and --scale too");
  }
  std::vector<Vec3> points;
  points.reserve(options.enemyPoints.size());
  for (const Vec3 point : options.enemyPoints) points.push_back(SnapToSurface(surface, agent, "--enemy", point));
  std::optional<Vec3> player = hints.player ? surface.FindNearestFree(*hints.player, agent) : std::nullopt;
  if (options.playerPoint) player = SnapToSurface(surface, agent, "--player", *options.playerPoint);
  Spots spots{.player = player ? *player : MiddleOfSurface(surface, agent, regions, points, hints.mesh.get())};

  const std::size_t wanted =
      std::max<std::size_t>(points.size(), options.enemies.value_or(points.empty() ? kDefaultEnemies : 0));
  Occupancy occupancy(agent);
  occupancy.TryAdd(spots.player);
  // An enemy whose point is taken gets one of the open places.
  for (const Vec3 point : points) {
    if (occupancy.TryAdd(point)) spots.enemies.push_back(point);
  }
  if (spots.enemies.size() == wanted) return spots;

  std::vector<OpenPlace> open = OpenPlaces(surface, agent, regions, spots.player, points, occupancy);
  if (const std::size_t room = spots.enemies.size() + open.size(); wanted > room && options.enemies) {
    throw InputError({}, "--enemies " + std::to_string(wanted) + " is more than this level can hold: it has room for " +
                             std::to_string(room) + " of that size");
  }
  // The next one is at the back.
  std::ranges::stable_sort(open, std::greater(),
                           [](const OpenPlace& place) { return std::pair(place.isApart, place.distance); });
  while (spots.enemies.size() < wanted && !open.empty()) {
    if (points.empty()) std::swap(open[random.Int(0, static_cast<int>(open.size()) - 1)], open.back());
    spots.enemies.push_back(open.back().feet);
    open.pop_back();
  }
  return spots;
}

}  // namespace horde
