#pragma once

#include <atomic>
#include <memory>

#include "cell_store.hpp"
#include "grid_data.hpp"

namespace butai::nav::detail {

/// What a Grid holds. A copy, such as a snapshot's, has only the cells, and so costs next to nothing.
/// The large tables are taken at the first query: from a copy that is gone if there is one, with the tiles that differ
/// updated. So a restored stage takes over the tables of the one that it replaces.
class GridState {
 public:
  GridState(int width, int height, std::uint8_t cost);
  GridState(const GridState& other);
  GridState& operator=(const GridState&) = delete;
  ~GridState() { ReleaseTables(); }

  static GridState& Of(const Grid& grid) { return *grid.state_; }

  [[nodiscard]] const CellStore& Store() const { return store_; }
  [[nodiscard]] std::uint64_t Revision() const { return revision_; }
  /// Identifies the cells' contents. A copy has the same id, until either is edited.
  [[nodiscard]] std::uint64_t ContentId() const { return contentId_; }

  /// Any number of threads may call it at once.
  [[nodiscard]] GridData& Tables() {
    GridData* tables = tables_.load(std::memory_order_acquire);
    return tables != nullptr ? *tables : TakeTables();
  }
  /// Lets a copy take them. No other thread may be using this grid.
  void ReleaseTables();

  /// As the store's.
  void SetGround(Cell first, std::span<std::uint8_t> costs);
  /// The same. ApplyObstacles must follow, unless the counts are put back.
  bool CountObstacle(Cell cell, int change);
  void ApplyObstacles(Cell cell) { Tables().SetCost(cell, store_.Cost(cell)); }
  /// Must follow the calls above, once for the whole edit.
  void FinishEdit();

 private:
  struct Spares;

  GridData& TakeTables();

  int width_;
  int height_;
  CellStore store_;
  std::uint64_t revision_ = 1;
  std::uint64_t contentId_;
  std::shared_ptr<Spares> spares_;  // Shared by all copies.
  std::unique_ptr<GridData> owned_;
  std::atomic<GridData*> tables_{nullptr};
};

inline const GridData& TablesOf(const Grid& grid) { return GridState::Of(grid).Tables(); }

}  // namespace butai::nav::detail
