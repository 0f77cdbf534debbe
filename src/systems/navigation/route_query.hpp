// What the parts of navigation pass to each other. Lengths are in cells, and points are in a map's own frame.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>

#include "navigation/map_view.hpp"
#include "world/hasher.hpp"

namespace butai::navigation {

/// A place on a map. On a surface, its height in metres tells the floors apart; on a cell map that is 0.
struct MapPoint {
  Vec2 at{};
  float height = 0;

  bool operator==(const MapPoint&) const = default;
};

/// Where an agent is and where it wants to be.
struct RouteQuery {
  const MapView* map = nullptr;
  /// Names the object that it follows; 0 if the goal is a point.
  std::uint64_t target = 0;
  Vec2 from{};
  Vec2 to{};
  float radius = 0;
  /// It stops this far short of `to`.
  float stopDistance = 0;
  /// It needs more than a cell to brake from its top speed, so it must see corners early.
  bool isFast = false;
  nav::LinkKinds links{};
  /// In metres: the heights of its feet and of the goal's, its own height, and what it can climb.
  float fromHeight = 0;
  float toHeight = 0;
  float height = 0;
  float stepHeight = 0;
  /// How far the goal is above it. On a cell map this is 0.
  float rise = 0;
};

inline nav::AgentProfile ProfileOf(const RouteQuery& query) {
  return {query.radius * query.map->cellSize, query.height, query.links, query.stepHeight};
}

/// Agents of one size class can go to the same places. It is the side of the square of cells that holds their circle.
inline int SizeClassOf(float radius) { return std::max(1, -nav::CellAt({2e-4f - 2 * radius, 0}).x); }

/// The same for either kind of map.
std::uint64_t SizeClassOf(const RouteQuery& query);

/// The radius with some padding, so that bodies don't touch the corners that they pass. It has the same size class.
inline float PaddedRadius(float radius) {
  constexpr float kPadding = 0.25f;
  return std::max(radius, std::min(radius + kPadding, static_cast<float>(SizeClassOf(radius)) / 2));
}

/// A goal this far into a wall or off the map still counts as reached from the nearest free place.
inline float GoalTolerance(float radius) { return 1.5f * PaddedRadius(radius) + 1; }

/// Equal for equal points. Adding zero turns -0 into 0, which compares equal to it.
inline std::uint64_t HashOfPoint(Vec2 point) {
  return detail::HashCombine(detail::HashCombine(0, std::bit_cast<std::uint32_t>(point.x + 0.0f)),
                             std::bit_cast<std::uint32_t>(point.y + 0.0f));
}

/// The object behind `shared`, copied first if a snapshot holds it too.
template <class T>
T& CopyOnWrite(std::shared_ptr<T>& shared) {
  if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
  return *shared;
}

/// An object to be overwritten: the one behind `shared` if nothing else holds it, so that its memory is used again.
template <class T>
T& ReuseOrMake(std::shared_ptr<T>& shared) {
  if (shared.use_count() != 1) shared = std::make_shared<T>();
  return *shared;
}

}  // namespace butai::navigation
