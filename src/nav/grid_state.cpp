#include "grid_state.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "nav/grid_sharing.hpp"

namespace butai::nav::detail {
namespace {

std::uint64_t NewContentId() {
  static std::atomic<std::uint64_t> last{0};
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

// `shown` is what the tables hold now, or null if that is not known.
void CopyChangedTiles(const CellStore& store, const CellStore* shown, GridData& tables) {
  constexpr int kSide = CellStore::kTileSide;
  const CellStore::Tiles& tiles = store.GetTiles();
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    if (shown != nullptr && shown->GetTiles()[index] == tiles[index]) continue;
    const Cell first{static_cast<int>(index) % store.TileColumns() * kSide,
                     static_cast<int>(index) / store.TileColumns() * kSide};
    for (int y = 0; y < std::min(kSide, tables.Layout().height - first.y); ++y) {
      for (int x = 0; x < std::min(kSide, tables.Layout().width - first.x); ++x)
        tables.SetCost({first.x + x, first.y + y}, tiles[index]->Cost(y * kSide + x));
    }
  }
  tables.FinishEdit();
}

}  // namespace

// One is enough: copies that are in use together each have their own.
struct GridState::Spares {
  std::mutex mutex;
  std::unique_ptr<GridData> tables;
  std::optional<CellStore> shown;
};

GridState::GridState(int width, int height, std::uint8_t cost)
    : width_(width),
      height_(height),
      store_(width, height, cost),
      contentId_(NewContentId()),
      spares_(std::make_shared<Spares>()),
      owned_(std::make_unique<GridData>(width, height, cost)),
      tables_(owned_.get()) {}

GridState::GridState(const GridState& other)
    : width_(other.width_),
      height_(other.height_),
      store_(other.store_),
      revision_(other.revision_),
      contentId_(other.contentId_),
      spares_(other.spares_) {}

GridData& GridState::TakeTables() {
  const std::lock_guard lock(spares_->mutex);
  if (owned_ != nullptr) return *owned_;
  const std::optional<CellStore> shown = std::exchange(spares_->shown, std::nullopt);
  owned_ = shown ? std::move(spares_->tables) : std::make_unique<GridData>(width_, height_, 1);
  CopyChangedTiles(store_, shown ? &*shown : nullptr, *owned_);
  tables_.store(owned_.get(), std::memory_order_release);
  return *owned_;
}

void GridState::ReleaseTables() {
  if (tables_.exchange(nullptr) == nullptr) return;
  const std::lock_guard lock(spares_->mutex);
  spares_->tables = std::move(owned_);
  spares_->shown = store_;
}

void GridState::SetGround(Cell first, std::span<std::uint8_t> costs) {
  GridData& tables = Tables();
  store_.SetGround(first, costs);
  for (const std::uint8_t cost : costs) tables.SetCost({first.x++, first.y}, cost);
}

bool GridState::CountObstacle(Cell cell, int change) {
  static_cast<void>(Tables());  // Taken later, they would have this change already, and it would not count as one.
  return store_.CountObstacle(cell, change);
}

void GridState::FinishEdit() {
  if (!Tables().FinishEdit()) return;
  ++revision_;
  contentId_ = NewContentId();
}

void ReleaseTables(const Grid& grid) { GridState::Of(grid).ReleaseTables(); }

void ListTiles(const Grid& grid, std::map<const void*, std::size_t>& bytesByAddress) {
  const CellStore::Tiles& tiles = GridState::Of(grid).Store().GetTiles();
  bytesByAddress[&tiles] = tiles.size() * sizeof(tiles[0]);
  for (const auto& tile : tiles)
    bytesByAddress[tile.get()] = sizeof(*tile) + tile->obstacles.size() * sizeof(std::uint32_t);
}

}  // namespace butai::nav::detail
