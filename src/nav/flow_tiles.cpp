#include "butai/nav/detail/flow_tiles.hpp"

#include <algorithm>
#include <utility>

namespace butai::nav::detail {

void FlowTiles::Reset(std::size_t count) {
  for (Tile& tile : tiles_) {
    if (tile.nodes.use_count() == 1) spares_.push_back(std::move(tile));
    tile = {};
  }
  tiles_.resize(count);
  spares_.reserve(count);
}

std::uint64_t* FlowTiles::MakeOwn(Tile& tile, std::size_t size) {
  Tile own;
  for (; !spares_.empty() && own.nodes == nullptr; spares_.pop_back()) {
    if (spares_.back().nodes.use_count() == 1 && spares_.back().capacity >= size) own = std::move(spares_.back());
  }
  if (own.nodes == nullptr) own = {std::shared_ptr<std::uint64_t[]>(new std::uint64_t[size]), size};
  if (tile.nodes != nullptr) {
    std::copy_n(tile.nodes.get(), size, own.nodes.get());
  } else {
    std::fill_n(own.nodes.get(), size, kUnwritten);
  }
  tile = std::move(own);
  return tile.nodes.get();
}

std::size_t FlowTiles::HeapBytes() const {
  std::size_t bytes = 0;
  for (const std::vector<Tile>* tiles : {&tiles_, &spares_}) {
    for (const Tile& tile : *tiles) bytes += sizeof(Tile) + tile.capacity * sizeof(std::uint64_t);
  }
  return bytes;
}

}  // namespace butai::nav::detail
