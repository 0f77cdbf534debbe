#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "butai/nav/grid.hpp"
#include "layer.hpp"

namespace butai::nav::detail {

/// Reports misuse for a radius that makes no sense.
void CheckRadius(float radius);
/// The side of the smallest square of cells that holds a circle. Checks the radius.
int SpanFor(float radius);

/// What a Grid holds: the cells, and the layers that have been asked for. Callers have checked the arguments.
class Terrain {
 public:
  Terrain(int width, int height, std::uint8_t cost);
  Terrain(const Terrain& other);
  Terrain& operator=(const Terrain&) = delete;

  static const Terrain& Of(const Grid& grid) { return *grid.terrain_; }

  [[nodiscard]] const Shape& GetShape() const { return cells_.shape; }
  /// 0 for a wall.
  [[nodiscard]] int Cost(Cell cell) const { return cells_.costs[cells_.shape.Index(cell)]; }
  /// False for NaN.
  [[nodiscard]] bool Contains(Vec2 point) const {
    return point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(cells_.shape.width) &&
           point.y < static_cast<float>(cells_.shape.height);
  }
  [[nodiscard]] int LowestCost() const { return lowestCost_; }
  [[nodiscard]] bool IsUniform() const { return cells_.isUniform; }
  [[nodiscard]] std::uint64_t Revision() const { return cells_.revision; }
  /// Shared only with copies of this terrain, and only until either changes.
  [[nodiscard]] std::uint64_t Stamp() const { return stamp_; }

  /// The layer, up to date. Safe from many threads.
  [[nodiscard]] const Layer& GetLayer(int span) const {
    for (const Slot* slot = &base_; slot != nullptr; slot = slot->next.load(std::memory_order_acquire)) {
      if (slot->layer.Span() == span && slot->revision.load(std::memory_order_acquire) == cells_.revision) {
        return slot->layer;
      }
    }
    return MendLayer(span);
  }

  /// Changes a cell's count of obstacles by 1 or -1. False, with nothing done, if it would leave its range.
  bool CountObstacle(Cell cell, int change);
  /// Makes the cell a wall, or its ground again, to suit its count.
  void ShowObstacles(Cell cell);
  void SetGround(Cell cell, std::uint8_t cost);
  /// Ends any run of the three calls above.
  void FinishEdit();

 private:
  // Readers walk this list without a lock, so slots are only ever added.
  struct Slot {
    explicit Slot(Layer from) : layer(std::move(from)), revision(layer.Revision()) {}
    Layer layer;
    std::atomic<std::uint64_t> revision;
    std::atomic<Slot*> next{nullptr};
  };

  Terrain(const Terrain& other, const std::lock_guard<std::mutex>& lock);
  const Layer& MendLayer(int span) const;
  Slot& AddSlot(Layer layer) const;
  void Show(Cell cell, std::uint8_t cost);

  // What lies under each cell's cost. Not kept until the first obstacle.
  struct Cover {
    std::uint32_t obstacles : 24;
    std::uint32_t ground : 8;
  };

  Cells cells_;
  std::vector<Cover> covers_;
  std::array<std::uint32_t, kMaxCost + 1> cellsByCost_{};
  int lowestCost_ = 1;
  bool isEdited_ = false;
  bool costsInUseChanged_ = false;
  std::uint64_t stamp_;

  mutable std::mutex mutex_;
  mutable Slot base_;
  mutable std::vector<std::unique_ptr<Slot>> wider_;
};

}  // namespace butai::nav::detail
