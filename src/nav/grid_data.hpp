#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "butai/nav/grid.hpp"
#include "clearance_map.hpp"

namespace butai::nav::detail {

/// Reports misuse for a radius that makes no sense.
void CheckRadius(float radius);
/// The side of the smallest square of cells that holds a circle. Checks the radius.
int SpanFor(float radius);

/// What a Grid holds: the cells, and the clearance maps in use. Callers have checked the arguments.
class GridData {
 public:
  GridData(int width, int height, std::uint8_t cost);
  GridData(const GridData& other);
  GridData& operator=(const GridData&) = delete;

  static const GridData& Of(const Grid& grid) { return *grid.data_; }

  [[nodiscard]] const GridLayout& Layout() const { return cells_.layout; }
  /// 0 for a wall.
  [[nodiscard]] int Cost(Cell cell) const { return cells_.costs[cells_.layout.Index(cell)]; }
  /// False for NaN.
  [[nodiscard]] bool Contains(Vec2 point) const {
    return point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(cells_.layout.width) &&
           point.y < static_cast<float>(cells_.layout.height);
  }
  [[nodiscard]] int LowestCost() const { return lowestCost_; }
  [[nodiscard]] bool IsUniform() const { return cells_.isUniform; }
  [[nodiscard]] std::uint64_t Revision() const { return cells_.revision; }
  /// Identifies the cells' contents. A copy has the same id, until either is edited.
  [[nodiscard]] std::uint64_t ContentId() const { return contentId_; }

  /// The clearance map, up to date. Any number of threads may call it at once.
  [[nodiscard]] const ClearanceMap& GetClearanceMap(int span) const {
    for (const Slot* slot = &base_; slot != nullptr; slot = slot->next.load(std::memory_order_acquire)) {
      if (slot->clearance.Span() == span && slot->revision.load(std::memory_order_acquire) == cells_.revision) {
        return slot->clearance;
      }
    }
    return UpdateClearanceMap(span);
  }

  /// Changes a cell's count of obstacles by 1 or -1. False, with nothing done, if it would leave its range.
  bool CountObstacle(Cell cell, int change);
  /// Makes the cell a wall, or its ground again, as its count says.
  void ApplyObstacles(Cell cell);
  void SetGround(Cell cell, std::uint8_t cost);
  /// Must follow the three calls above, once for the whole edit.
  void FinishEdit();

 private:
  // Readers walk this list without a lock, so slots are only ever added.
  struct Slot {
    explicit Slot(ClearanceMap from) : clearance(std::move(from)), revision(clearance.Revision()) {}
    ClearanceMap clearance;
    std::atomic<std::uint64_t> revision;
    std::atomic<Slot*> next{nullptr};
  };

  GridData(const GridData& other, const std::lock_guard<std::mutex>& lock);
  const ClearanceMap& UpdateClearanceMap(int span) const;
  Slot& AddSlot(ClearanceMap clearance) const;
  void SetEffectiveCost(Cell cell, std::uint8_t cost);

  // A cell's count of obstacles, and the cost of the ground under them. Not allocated until the first obstacle.
  struct ObstacleCell {
    std::uint32_t obstacles : 24;
    std::uint32_t ground : 8;
  };

  Cells cells_;
  std::vector<ObstacleCell> obstacleCells_;
  std::array<std::uint32_t, kMaxCost + 1> cellsByCost_{};
  int lowestCost_ = 1;
  bool isEdited_ = false;
  bool costsInUseChanged_ = false;
  std::uint64_t contentId_;

  mutable std::mutex mutex_;
  mutable Slot base_;
  mutable std::vector<std::unique_ptr<Slot>> wider_;
};

}  // namespace butai::nav::detail
