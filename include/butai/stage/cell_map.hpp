#pragma once

#include <vector>

#include "butai/stage/cell_area.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

class NavSurface;
namespace detail {
struct MapAccess;
}

/// One flat floor that agents find their way over. A stage may have any number. Its position is its origin.
class CellMap final : public GameObject, public CellArea {
 public:
  /// It is baked when it is added, and again in the next tick, so walls may be added before it or after.
  explicit CellMap(const CellMapOptions& options) : CellArea(options), isBaked_(true) {}
  /// Takes its size, costs and walls from `grid`, and is not baked until you call Bake.
  CellMap(nav::Grid grid, const CellMapOptions& options) : CellArea(std::move(grid), options) {}

  /// Blocks the cells that static colliders and meshes overlap now, and frees those that they have left.
  /// Triggers, and colliders that have a Body or are carried by one, don't count.
  void Bake();
  /// Moves the map with its costs, and bakes it again there.
  void MoveTo(Vec3 origin);

  /// Keeps the cells under an object's collider blocked, from now on and wherever it is in each tick.
  /// It blocks nothing while it or its collider is switched off, or once it is destroyed. The map sees such changes,
  /// and moves, once a tick; these two calls act at once.
  void AddObstacle(Handle<> object);
  void RemoveObstacle(Handle<> object);

  /// The surface that the level builder has baked with this map, if any. Agents that are given this map walk on that
  /// instead. Bake, AddObstacle and RemoveObstacle act on both, but SetCost and Fill don't.
  [[nodiscard]] NavSurface* FindNavSurface() const;
  /// @private
  [[nodiscard]] Handle<NavSurface> GetSurface() const { return surface_; }
  /// @private
  void SetSurface(Handle<NavSurface> surface) { surface_ = surface; }

  void OnCreate() override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;

 private:
  friend struct detail::MapAccess;

  void Rebuild();
  void Follow(Handle<> obstacle);
  void FollowAll();
  navigation::MapView Update(detail::DueObstacles due);

  std::vector<Handle<>> followed_;  // By id.
  Handle<NavSurface> surface_;
  bool isBaked_ = false;
  bool isBakeDue_ = true;
};

}  // namespace butai
