#include "terrain.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "butai/core/misuse.hpp"

namespace butai::nav::detail {
namespace {

std::uint64_t NewStamp() {
  static std::atomic<std::uint64_t> last{0};
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

Cells MakeCells(int width, int height, std::uint8_t cost) {
  const Shape shape(width, height);
  Cells cells{.shape = shape,
              .costs = std::vector<std::uint8_t>(shape.Size()),
              .tileRevisions = std::vector<std::uint64_t>(static_cast<std::size_t>(shape.words) * shape.TileRows(), 1)};
  for (int y = 0; y < height; ++y) std::fill_n(&cells.costs[shape.Index(Cell{0, y})], width, cost);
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
  const float diameter = std::min(2 * radius - 2e-4f, static_cast<float>(kMaxSide + 1));
  return diameter <= 1 ? 1 : -CellAt({-diameter, 0}).x;
}

Terrain::Terrain(int width, int height, std::uint8_t cost)
    : cells_(MakeCells(width, height, cost)),
      lowestCost_(std::max<int>(cost, 1)),
      stamp_(NewStamp()),
      base_(Layer(cells_.shape, 1)) {
  cellsByCost_[cost] = static_cast<std::uint32_t>(width * height);
}

// A reader of `other` may be mending its layers.
Terrain::Terrain(const Terrain& other) : Terrain(other, std::lock_guard(other.mutex_)) {}

Terrain::Terrain(const Terrain& other, const std::lock_guard<std::mutex>& /*lock*/)
    : cells_(other.cells_),
      covers_(other.covers_),
      cellsByCost_(other.cellsByCost_),
      lowestCost_(other.lowestCost_),
      stamp_(other.stamp_),
      base_(other.base_.layer) {
  for (const auto& slot : other.wider_) AddSlot(slot->layer);
}

Terrain::Slot& Terrain::AddSlot(Layer layer) const {
  Slot& last = wider_.empty() ? base_ : *wider_.back();
  wider_.push_back(std::make_unique<Slot>(std::move(layer)));
  last.next.store(wider_.back().get(), std::memory_order_release);
  return *wider_.back();
}

const Layer& Terrain::MendLayer(int span) const {
  const std::lock_guard lock(mutex_);
  const auto mend = [&](Slot& slot) -> const Layer& {
    if (slot.layer.Revision() != cells_.revision) {
      slot.layer.Mend(cells_, base_.layer);
      slot.revision.store(cells_.revision, std::memory_order_release);
    }
    return slot.layer;
  };
  mend(base_);
  // All agents too wide for the grid share one layer, which has no free node.
  span = std::min(span, std::min(cells_.shape.width, cells_.shape.height) + 1);
  for (Slot* slot = &base_; slot != nullptr; slot = slot->next.load(std::memory_order_relaxed)) {
    if (slot->layer.Span() == span) return mend(*slot);
  }
  return mend(AddSlot(Layer(cells_.shape, span)));
}

void Terrain::SetGround(Cell cell, std::uint8_t cost) {
  if (covers_.empty()) {
    Show(cell, cost);
  } else {
    covers_[cells_.shape.Index(cell)].ground = cost;
    ShowObstacles(cell);
  }
}

bool Terrain::CountObstacle(Cell cell, int change) {
  constexpr std::uint32_t kMostObstacles = (1 << 24) - 1;
  if (covers_.empty()) {
    covers_.reserve(cells_.costs.size());
    for (const std::uint8_t ground : cells_.costs) covers_.push_back({0, ground});
  }
  Cover& cover = covers_[cells_.shape.Index(cell)];
  const auto count = static_cast<std::uint32_t>(cover.obstacles + change);
  if (count > kMostObstacles) return false;
  cover.obstacles = count & kMostObstacles;
  return true;
}

void Terrain::ShowObstacles(Cell cell) {
  const Cover cover = covers_[cells_.shape.Index(cell)];
  Show(cell, static_cast<std::uint8_t>(cover.obstacles == 0 ? cover.ground : 0));
}

void Terrain::Show(Cell cell, std::uint8_t cost) {
  std::uint8_t& shown = cells_.costs[cells_.shape.Index(cell)];
  if (shown == cost) return;
  if (--cellsByCost_[shown] == 0) costsInUseChanged_ = true;
  if (cellsByCost_[cost]++ == 0) costsInUseChanged_ = true;
  shown = cost;
  isEdited_ = true;
  // The moves of the nodes all around change too.
  for (const unsigned y : {cell.y, cell.y + 2}) {
    for (const unsigned x : {cell.x, cell.x + 2}) {
      cells_.tileRevisions[y / kWordBits * cells_.shape.words + x / kWordBits] = cells_.revision + 1;
    }
  }
}

void Terrain::FinishEdit() {
  if (!std::exchange(isEdited_, false)) return;
  ++cells_.revision;
  stamp_ = NewStamp();
  if (!std::exchange(costsInUseChanged_, false)) return;
  int costsInUse = 0;
  lowestCost_ = 1;
  for (int cost = kMaxCost; cost >= 1; --cost) {
    if (cellsByCost_[cost] == 0) continue;
    ++costsInUse;
    lowestCost_ = cost;
  }
  cells_.isUniform = costsInUse <= 1;
}

}  // namespace butai::nav::detail
