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

/// A grid's tables: the cost of each cell, and the clearance maps in use. Callers have checked the arguments.
class GridData {
 public:
  GridData(int width, int height, std::uint8_t cost);
  GridData(const GridData&) = delete;
  GridData& operator=(const GridData&) = delete;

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

  /// The clearance map, up to date. Any number of threads may call it at once.
  [[nodiscard]] const ClearanceMap& GetClearanceMap(int span) const {
    for (const Slot* slot = &base_; slot != nullptr; slot = slot->next.load(std::memory_order_acquire)) {
      if (slot->clearance.Span() == span && slot->revision.load(std::memory_order_acquire) == cells_.revision) {
        return slot->clearance;
      }
    }
    return UpdateClearanceMap(span);
  }

  void SetCost(Cell cell, std::uint8_t cost);
  /// Must follow that, once for the whole edit. False if no cost has changed.
  bool FinishEdit();

 private:
  // Readers walk this list without a lock, so slots are only ever added.
  struct Slot {
    Slot(const GridLayout& layout, int span) : clearance(layout, span) {}
    ClearanceMap clearance;
    std::atomic<std::uint64_t> revision{0};
    std::atomic<Slot*> next{nullptr};
  };

  const ClearanceMap& UpdateClearanceMap(int span) const;
  Slot& AddSlot(int span) const;

  Cells cells_;
  std::array<std::uint32_t, kMaxCost + 1> cellsByCost_{};
  int lowestCost_ = 1;
  bool isEdited_ = false;
  bool costsInUseChanged_ = false;

  mutable std::mutex mutex_;
  mutable Slot base_;
  mutable std::vector<std::unique_ptr<Slot>> wider_;
};

}  // namespace butai::nav::detail
