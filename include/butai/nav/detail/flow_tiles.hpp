#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace butai::nav::detail {

// The nodes of a flow field. A tile takes memory once it is written, and a copy shares the tiles that neither changes.
// So a snapshot of a field that is expanding costs only the tiles of its frontier.
class FlowTiles {
 public:
  // Every bit is set.
  static constexpr std::uint64_t kUnwritten = ~std::uint64_t{0};

  // Keeps the memory that no copy shares.
  void Reset(std::size_t count);
  [[nodiscard]] std::uint64_t Read(std::size_t tile, std::size_t index) const {
    const std::uint64_t* nodes = tiles_[tile].nodes.get();
    return nodes != nullptr ? nodes[index] : kUnwritten;
  }
  // A tile has the same size in every call between two resets.
  [[nodiscard]] std::uint64_t* Write(std::size_t tile, std::size_t size) {
    Tile& own = tiles_[tile];
    return own.nodes.use_count() == 1 ? own.nodes.get() : MakeOwn(own, size);
  }
  [[nodiscard]] std::size_t HeapBytes() const;

 private:
  struct Tile {
    std::shared_ptr<std::uint64_t[]> nodes;
    std::size_t capacity = 0;
  };

  std::uint64_t* MakeOwn(Tile& tile, std::size_t size);

  std::vector<Tile> tiles_;
  std::vector<Tile> spares_;
};

}  // namespace butai::nav::detail
