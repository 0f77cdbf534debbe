#include "grid_data.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "butai/core/misuse.hpp"

namespace butai::nav::detail {
namespace {

Cells MakeCells(int width, int height, std::uint8_t cost) {
  const GridLayout layout(width, height);
  Cells cells{
      .layout = layout,
      .costs = std::vector<std::uint8_t>(layout.Size()),
      .tileRevisions = std::vector<std::uint64_t>(static_cast<std::size_t>(layout.words) * layout.TileRows(), 1)};
  for (int y = 0; y < height; ++y) std::fill_n(&cells.costs[layout.Index(Cell{0, y})], width, cost);
  return cells;
}

}  // namespace

void CheckRadius(float radius) {
  if (radius >= 0 && std::isfinite(radius)) return;
  ReportMisuse("nav: the radius is " + std::to_string(radius) + ". Give a finite number of cells, 0 or more.");
}

int SpanFor(float radius) {
  CheckRadius(radius);
  // A radius that is over a half only by rounding, as after a division by the cell size, counts as the half.
  constexpr float kDiameterTolerance = 2e-4f;
  const float diameter = std::min(2 * radius - kDiameterTolerance, static_cast<float>(kMaxSide + 1));
  return diameter <= 1 ? 1 : -CellAt({-diameter, 0}).x;
}

GridData::GridData(int width, int height, std::uint8_t cost)
    : cells_(MakeCells(width, height, cost)), lowestCost_(std::max<int>(cost, 1)), base_(cells_.layout, 1) {
  cellsByCost_[cost] = static_cast<std::uint32_t>(width * height);
}

GridData::Slot& GridData::AddSlot(int span) const {
  Slot& last = wider_.empty() ? base_ : *wider_.back();
  wider_.push_back(std::make_unique<Slot>(cells_.layout, span));
  last.next.store(wider_.back().get(), std::memory_order_release);
  return *wider_.back();
}

const ClearanceMap& GridData::UpdateClearanceMap(int span) const {
  const std::lock_guard lock(mutex_);
  const auto update = [&](Slot& slot) -> const ClearanceMap& {
    if (slot.clearance.Revision() != cells_.revision) {
      slot.clearance.Update(cells_, base_.clearance);
      slot.revision.store(cells_.revision, std::memory_order_release);
    }
    return slot.clearance;
  };
  update(base_);
  // All agents too wide for the grid share one clearance map, which has no free node.
  span = std::min(span, std::min(cells_.layout.width, cells_.layout.height) + 1);
  for (Slot* slot = &base_; slot != nullptr; slot = slot->next.load(std::memory_order_relaxed)) {
    if (slot->clearance.Span() == span) return update(*slot);
  }
  return update(AddSlot(span));
}

void GridData::SetCost(Cell cell, std::uint8_t cost) {
  std::uint8_t& effective = cells_.costs[cells_.layout.Index(cell)];
  if (effective == cost) return;
  if (--cellsByCost_[effective] == 0) costsInUseChanged_ = true;
  if (cellsByCost_[cost]++ == 0) costsInUseChanged_ = true;
  effective = cost;
  isEdited_ = true;
  // The moves of the nodes all around change too.
  for (const unsigned y : {cell.y, cell.y + 2}) {
    for (const unsigned x : {cell.x, cell.x + 2}) {
      cells_.tileRevisions[y / kWordBits * cells_.layout.words + x / kWordBits] = cells_.revision + 1;
    }
  }
}

bool GridData::FinishEdit() {
  if (!std::exchange(isEdited_, false)) return false;
  ++cells_.revision;
  if (!std::exchange(costsInUseChanged_, false)) return true;
  int costsInUse = 0;
  lowestCost_ = 1;
  for (int cost = kMaxCost; cost >= 1; --cost) {
    if (cellsByCost_[cost] == 0) continue;
    ++costsInUse;
    lowestCost_ = cost;
  }
  cells_.isUniform = costsInUse <= 1;
  return true;
}

}  // namespace butai::nav::detail
