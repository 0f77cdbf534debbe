// What the parts of navigation pass to each other. Lengths are in cells, and points are in a map's own frame.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

#include "butai/nav/grid.hpp"
#include "world/hasher.hpp"

namespace butai::navigation {

/// A cell map as it is in this tick.
struct MapView {
  /// Names the map and its place. It is never 0, and changes when the map moves.
  std::uint64_t key = 0;
  const nav::Grid* grid = nullptr;
  /// The map's own pointer to `grid`, for a search that outlasts the tick.
  const std::shared_ptr<nav::Grid>* owner = nullptr;
  std::uint32_t revision = 0;
  bool isUniform = true;
  Vec2 size{};
  /// In metres.
  Vec2 origin{};
  float cellSize = 1;
  float cellsPerMetre = 1;
  /// The corners of what has changed since the last tick; `changedLow` is above `changedHigh` if nothing has.
  Vec2 changedLow{1e9f, 1e9f};
  Vec2 changedHigh{-1e9f, -1e9f};

  [[nodiscard]] bool Contains(Vec2 point) const {
    return point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
  }
  [[nodiscard]] bool HasChangedNear(Vec2 point, float range) const {
    return point.x + range >= changedLow.x && point.x - range <= changedHigh.x && point.y + range >= changedLow.y &&
           point.y - range <= changedHigh.y;
  }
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
};

/// Agents of one size class can go to the same places. It is the side of the square of cells that holds their circle.
inline int SizeClassOf(float radius) { return std::max(1, -nav::CellAt({2e-4f - 2 * radius, 0}).x); }

/// The radius with some padding, so that bodies don't touch the corners that they pass. It has the same size class.
inline float PaddedRadius(float radius) {
  constexpr float kPadding = 0.25f;
  return std::max(radius, std::min(radius + kPadding, static_cast<float>(SizeClassOf(radius)) / 2));
}

/// A goal this far into a wall or off the map still counts as reached from the nearest free place.
inline float GoalTolerance(float radius) { return 1.5f * PaddedRadius(radius) + 1; }

/// Where to search to for a goal that may be off the map or in a wall. Empty if it is deep in one.
inline std::optional<Vec2> DestinationFor(const MapView& map, Vec2 goal, float radius) {
  if (!map.Contains(goal)) {
    goal = {std::clamp(goal.x, 0.5f, map.size.x - 0.5f), std::clamp(goal.y, 0.5f, map.size.y - 0.5f)};
  }
  if (map.grid->Cost(nav::CellAt(goal)) != nav::kWall) return goal;
  const std::optional<Vec2> nearest = map.grid->FindNearestFree(goal, PaddedRadius(radius));
  return nearest && Distance(*nearest, goal) <= GoalTolerance(radius) ? nearest : std::nullopt;
}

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
