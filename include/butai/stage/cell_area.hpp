#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/collision/triangle_mesh.hpp"
#include "butai/nav/grid.hpp"
#include "butai/nav/path_finder.hpp"
#include "butai/stage/collider.hpp"
#include "butai/stage/transform.hpp"

namespace butai {

class DrawList;
namespace navigation {
struct CellSpace;
struct MapView;
}  // namespace navigation

namespace detail {
// A mesh that blocks cells, and its place in the world.
struct BlockingMesh {
  std::shared_ptr<const collision::TriangleMesh> mesh;
  Transform place;

  bool operator==(const BlockingMesh&) const = default;
};
using Blocker = std::variant<collision::Shape, BlockingMesh>;
struct OwnedBlocker {
  std::uint32_t id = 0;  // Of its object.
  Blocker blocker;

  bool operator==(const OwnedBlocker&) const = default;
};
// The obstacles that may have changed, by id, of any map. With nothing, all may have.
using DueObstacles = std::optional<std::span<const ObjectKey>>;
}  // namespace detail

/// How much of a cell map is drawn.
enum class CellDrawing : std::uint8_t {
  Nothing,
  Grid,   ///< The lines between cells, with a cross on each blocked one.
  Costs,  ///< The same, with each cell's index and cost.
};

struct CellMapOptions {
  /// The corner with the least X and Z, at the height of the floor.
  Vec3 origin{};
  /// In cells, along X and along Z.
  int width = 1;
  int height = 1;
  float cellSize = 1;
  int defaultCost = 1;
  CellDrawing drawing = CellDrawing::Nothing;
  /// A collider blocks a cell if it reaches into the space between these two heights above the floor.
  float stepHeight = 0.01f;
  float headroom = 2;
  /// The layers whose colliders are baked.
  Layers layers = kAllLayers;
  /// Baking also blocks the cells that have no floor, so that agents go round holes.
  bool needsFloor = false;
};

/// The answer to a search, in the world.
struct WorldPath {
  nav::PathStatus status = nav::PathStatus::Unreachable;
  /// The start, each turn and the end, at the height of the floor.
  std::vector<Vec3> points;
  /// Metres, each times the cost of its ground.
  double cost = 0;
};

/// A grid of costs laid on the world: the part of a cell map that needs no stage.
/// Cell (x, y) lies along X and Z. Copies share their cells until one of them is edited.
class CellArea {
 public:
  explicit CellArea(const CellMapOptions& options);
  /// Takes its width, height and costs from `grid`.
  CellArea(nav::Grid grid, const CellMapOptions& options);

  [[nodiscard]] Vec3 Origin() const { return options_.origin; }
  [[nodiscard]] float CellSize() const { return options_.cellSize; }
  [[nodiscard]] int Width() const { return options_.width; }
  [[nodiscard]] int Height() const { return options_.height; }
  /// For queries in cell units. The reference lasts until the next edit.
  [[nodiscard]] const nav::Grid& GetGrid() const { return grid_; }

  /// Ignores height.
  [[nodiscard]] bool Contains(Vec3 point) const {
    const Vec2 at = ToCells(point);
    return at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(Width()) && at.y < static_cast<float>(Height());
  }
  /// Rounds down, and may lie outside the map.
  [[nodiscard]] nav::Cell CellAt(Vec3 point) const { return nav::CellAt(ToCells(point)); }
  /// The middle of a cell, at the height of the floor.
  [[nodiscard]] Vec3 CenterOf(nav::Cell cell) const { return ToWorld(nav::CenterOf(cell)); }

  /// From 1 to nav::kMaxCost, or nav::kWall for a cell that is blocked or outside.
  [[nodiscard]] int Cost(nav::Cell cell) const { return grid_.Cost(cell); }
  /// Sets the cost of the ground, which baked walls and obstacles hide but do not erase.
  void SetCost(nav::Cell cell, int cost);
  void Fill(nav::CellRect area, int cost);

  /// Searches at once. The radius in `options` is in metres.
  [[nodiscard]] WorldPath FindPath(Vec3 from, Vec3 to, nav::PathOptions options = {}) const;

  /// Whether the true shape of a wall or an obstacle lies between two points, just above feet at that height.
  /// @private
  [[nodiscard]] bool IsWallBetween(Vec2 from, Vec2 to, float feet) const;

  [[nodiscard]] CellDrawing Drawing() const { return options_.drawing; }
  void SetDrawing(CellDrawing drawing) { options_.drawing = drawing; }

 protected:
  [[nodiscard]] const CellMapOptions& Options() const { return options_; }
  /// Blocks the cells that these shapes overlap, in place of those from the last call.
  void SetWalls(std::span<const collision::Shape> walls);
  /// Moves the map with its costs, and finds the cells under the walls and obstacles again.
  void Place(Vec3 origin, std::span<const collision::Shape> walls);
  /// The same with meshes too, in order of their ids. With `needsFloor`, it also blocks the cells that have none of
  /// them as a floor.
  void PlaceBlockers(Vec3 origin, std::vector<detail::OwnedBlocker> blockers, bool needsFloor);
  /// Frees the cells of the one among those that has this id. False, with nothing done, if it may be a floor too.
  bool RemoveWall(std::uint32_t id);
  /// Adds an obstacle, or moves the one with this id. A cell is blocked while any obstacle covers it.
  void PutObstacle(std::uint64_t id, const detail::Blocker& shape);
  void DropObstacle(std::uint64_t id);

  /// Draws the cells round `focus`: all of a small map, and a window on a large one.
  void DrawCells(DrawList& list, Vec3 focus) const;
  /// Of everything that has been done to the map. It is kept up with each edit.
  [[nodiscard]] std::uint64_t CellHash() const { return hash_; }
  /// The map as navigation reads it. `id` tells maps apart.
  [[nodiscard]] navigation::MapView GetView(std::uint64_t id) const;
  /// The same, with what has changed since the last call.
  navigation::MapView TakeView(std::uint64_t id);

 private:
  using Blocks = std::vector<nav::CellRect>;
  struct Walls;
  struct Obstacle {
    std::uint64_t id = 0;
    detail::Blocker shape;
    Blocks blocks;
  };

  [[nodiscard]] Vec2 ToCells(Vec3 point) const { return ToGround(point - options_.origin) * (1 / options_.cellSize); }
  [[nodiscard]] Vec3 ToWorld(Vec2 point) const { return options_.origin + FromGround(point * options_.cellSize); }
  [[nodiscard]] navigation::CellSpace Space() const;
  void Replace(std::span<const nav::CellRect> before, std::span<const nav::CellRect> after);
  [[nodiscard]] Blocks BlocksOfWalls() const;
  void Cover(Obstacle& obstacle);
  void RecordEdit(nav::CellRect area, int what);

  CellMapOptions options_;
  nav::Grid grid_;
  std::shared_ptr<const Walls> walls_;
  std::vector<std::uint32_t> removedWalls_;  // Their places in `walls_`, ascending.
  std::vector<Obstacle> obstacles_;
  std::uint64_t hash_ = 0;
  std::uint32_t moves_ = 0;
  std::uint64_t takenRevision_ = 0;
  nav::CellRect changed_;
};

}  // namespace butai
