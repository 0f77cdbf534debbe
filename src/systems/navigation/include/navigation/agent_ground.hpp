// Where one agent can stand and walk, on whichever kind of map it has. Points are in the world, at the feet.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "butai/nav/path_finder.hpp"
#include "butai/nav/surface_path_finder.hpp"
#include "navigation/agent_size.hpp"
#include "navigation/map_view.hpp"

namespace butai::navigation {

/// Of any object.
AgentSize SizeOf(const GameObject& object);

/// Whether the agent's status, which is of the last tick, is about the goal that it has been given in this one.
bool IsStatusOfPresentGoal(const Agent& agent);

/// The memory of AgentGround's searches, and the last route.
struct GroundRoute {
  nav::PathFinder onGrid;
  nav::SurfacePathFinder onSurface;
  /// Empty if there is none, or if the search ran out of work.
  std::vector<Vec3> points;
  bool isOutOfWork = false;
  /// In nodes of a grid.
  std::int64_t work = 0;
};

/// It must not outlast an edit of the map. With no map, all is open ground at the height of the agent's feet.
class AgentGround {
 public:
  /// The object must have an Agent.
  explicit AgentGround(const GameObject& object);

  [[nodiscard]] const AgentSize& Size() const { return size_; }
  /// Where the agent's routes start: at its feet, or at a free place close by. Empty if there is none.
  [[nodiscard]] const std::optional<Vec3>& Start() const { return start_; }

  /// The nearest place within `range` where it can stand. On a surface, it prefers the floor under the point.
  [[nodiscard]] std::optional<Vec3> FindPlace(Vec3 point, float range) const;
  /// Appends such a place for each floor at a point.
  void ListPlaces(Vec2 point, float range, std::vector<Vec3>& places) const;
  /// Does no search.
  [[nodiscard]] bool IsReachable(Vec3 place) const;
  /// The same, from the place to where it is now.
  [[nodiscard]] bool HasWayBack(Vec3 place) const;
  /// Whether it can walk straight from a place toward a point as far as that, to whatever height the ground leads.
  [[nodiscard]] bool IsClearToward(Vec3 place, Vec2 point) const;
  /// Whether that walk ends at the second place.
  [[nodiscard]] bool IsClear(Vec3 from, Vec3 to) const;
  void FindRoute(Vec3 place, std::int64_t maxWork, GroundRoute& route) const;

 private:
  [[nodiscard]] Vec2 ToCells(Vec3 point) const { return map_.ToCells(ToGround(point)); }
  [[nodiscard]] Vec3 ToWorld(Vec2 cells) const { return FromGround(map_.ToMetres(cells), floor_); }

  AgentSize size_;
  nav::AgentProfile profile_;
  MapView map_;
  float cellRadius_ = 0;
  float floor_ = 0;  // Unless it is on a surface.
  std::optional<Vec3> start_;
};

}  // namespace butai::navigation
