#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "butai/core/prefetch.hpp"
#include "steps.hpp"

namespace butai::nav::detail {

/// A node in four bytes.
struct PackedNode {
  std::uint16_t x;
  std::uint16_t y;

  static PackedNode Of(Node node) { return {static_cast<std::uint16_t>(node.x), static_cast<std::uint16_t>(node.y)}; }
  [[nodiscard]] Node Unpack() const { return {x, y}; }
};

/// Diagonal steps and then straight ones, which end where a route may have to turn round a wall's corner.
struct Jump {
  /// The corner's number times 4, plus half the direction of arrival.
  std::uint32_t arrival;
  std::uint32_t cost;
  PackedNode to;
};

/// A box of nodes, both ends included.
struct NodeBox {
  PackedNode low;
  PackedNode high;

  static NodeBox Around(Node node) { return {PackedNode::Of(node), PackedNode::Of(node)}; }
  void Include(PackedNode node) {
    low = {std::min(low.x, node.x), std::min(low.y, node.y)};
    high = {std::max(high.x, node.x), std::max(high.y, node.y)};
  }
  [[nodiscard]] bool Contains(Node node) const {
    // One branch, which is rarely taken, in place of four that are hard to predict.
    return ((node.x - low.x) | (high.x - node.x) | (node.y - low.y) | (high.y - node.y)) >= 0;
  }
};

/// The jumps that can follow one arrival at a corner.
struct Successors {
  /// Holds all the nodes that were scanned, so a goal outside it is not directly ahead.
  NodeBox scannedBox;
  std::span<const Jump> jumps;
};

/// Caches the successors that searches have scanned, until the walls change. Any number of threads may fill it at once.
/// It holds nothing that depends on a start or a goal, and what it lacks is simply scanned again.
class JumpTable {
 public:
  /// Empties the table. It will have capacity for at least that many jumps.
  void Reset(std::size_t arrivals, std::size_t capacity);

  bool Find(std::uint32_t arrival, Successors& successors) const {
    const std::uint32_t offset = offsets_[arrival].load(std::memory_order_acquire);
    if (offset < firstOffset_) return false;
    const std::uint32_t at = offset - firstOffset_;
    const auto header = std::bit_cast<Header>(jumps_[at]);
    successors = {header.scannedBox, {&jumps_[at] + 1, header.count}};
    return true;
  }
  /// Find reads two places, the second by way of the first.
  BUTAI_ALWAYS_INLINE void PrefetchOffset(std::uint32_t arrival) const { butai::detail::Prefetch(&offsets_[arrival]); }
  BUTAI_ALWAYS_INLINE void PrefetchJumps(std::uint32_t arrival) const {
    const std::size_t at = std::max(offsets_[arrival].load(std::memory_order_relaxed), firstOffset_) - firstOffset_;
    butai::detail::Prefetch(jumps_.get(), at * sizeof(Jump));
    butai::detail::Prefetch(jumps_.get(), (at + 4) * sizeof(Jump) - 1);
  }
  void Add(std::uint32_t arrival, const Successors& successors) const;

 private:
  // Takes the place of one jump, just before the jumps that it describes.
  struct Header {
    NodeBox scannedBox;
    std::uint32_t count;
  };

  // Offsets go on rising, so the table is emptied by raising this past them all.
  std::uint32_t firstOffset_ = 1;
  std::size_t capacity_ = 0;
  mutable std::vector<std::atomic<std::uint32_t>> offsets_;
  std::unique_ptr<Jump[]> jumps_;
  mutable std::atomic<std::size_t> used_{0};
};

}  // namespace butai::nav::detail
