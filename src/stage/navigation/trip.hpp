// What the parts of navigation hand each other. Lengths are in cells, and points are in a map's own frame.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>

#include "butai/nav/grid.hpp"

namespace butai::navigation {

/// A cell map as it stands in this tick.
struct Ground {
  /// Names the map and its place. It is never 0, and changes when the map moves.
  std::uint64_t key = 0;
  const nav::Grid* grid = nullptr;
  /// The map's own share of `grid`, for a search that outlasts the tick.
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
struct Trip {
  const Ground* ground = nullptr;
  /// Names the object that it follows; 0 if the goal is a point.
  std::uint64_t target = 0;
  Vec2 from{};
  Vec2 to{};
  float radius = 0;
  /// It stops this far short of `to`.
  float reach = 0;
  /// It needs more than a cell to brake from its top speed, so it must see turns early.
  bool isFast = false;
};

/// Agents of one span can go to the same places: it is the side of the square of cells that holds their circle.
inline int SpanOf(float radius) { return std::max(1, -nav::CellAt({2e-4f - 2 * radius, 0}).x); }

/// The radius with some elbow room, so that bodies round corners without brushing them. It has the same span.
inline float Roomy(float radius) {
  return std::max(radius, std::min(radius + 0.25f, static_cast<float>(SpanOf(radius)) / 2));
}

/// A goal this far into a wall or off the map still counts as reached from the nearest free place.
inline float Leeway(float radius) { return 1.5f * Roomy(radius) + 1; }

/// Where to search to for a goal that may be off the map or in a wall. Empty if it is deep in one.
inline std::optional<Vec2> DestinationFor(const Ground& ground, Vec2 goal, float radius) {
  if (!ground.Contains(goal)) {
    goal = {std::clamp(goal.x, 0.5f, ground.size.x - 0.5f), std::clamp(goal.y, 0.5f, ground.size.y - 0.5f)};
  }
  if (ground.grid->Cost(nav::CellAt(goal)) != nav::kWall) return goal;
  const std::optional<Vec2> nearest = ground.grid->FindNearestFree(goal, Roomy(radius));
  return nearest && Distance(*nearest, goal) <= Leeway(radius) ? nearest : std::nullopt;
}

/// Folds a value into a hash.
inline std::uint64_t Combine(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15 + 1;
  return hash ^ (hash >> 29);
}

/// The object behind `shared`, copied first if a snapshot holds it too.
template <class T>
T& Unshare(std::shared_ptr<T>& shared) {
  if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
  return *shared;
}

/// An object to be overwritten: the one behind `shared` if nothing else holds it, so that its memory is used again.
template <class T>
T& Recycle(std::shared_ptr<T>& shared) {
  if (shared.use_count() != 1) shared = std::make_shared<T>();
  return *shared;
}

}  // namespace butai::navigation
