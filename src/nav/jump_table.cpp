#include "jump_table.hpp"

#include <limits>

namespace butai::nav::detail {

void JumpTable::Reset(std::size_t arrivals, std::size_t capacity) {
  // With spare capacity, since edits add corners a few at a time.
  if (offsets_.size() < arrivals) offsets_ = std::vector<std::atomic<std::uint32_t>>(arrivals + arrivals / 8 + 256);
  const std::uint64_t next =
      std::uint64_t{firstOffset_} + std::min(used_.exchange(0, std::memory_order_relaxed), capacity_);
  const bool wraps = next + std::max(capacity, capacity_) > std::numeric_limits<std::uint32_t>::max();
  for (std::size_t i = 0; wraps && i < offsets_.size(); ++i) offsets_[i].store(0, std::memory_order_relaxed);
  firstOffset_ = wraps ? 1 : static_cast<std::uint32_t>(next);
  // Left uninitialised, so that the system commits only the part that is used.
  if (capacity > capacity_) jumps_ = std::make_unique_for_overwrite<Jump[]>(capacity);
  capacity_ = std::max(capacity, capacity_);
}

void JumpTable::Add(std::uint32_t arrival, const Successors& successors) const {
  const std::size_t size = successors.jumps.size() + 1;
  if (used_.load(std::memory_order_relaxed) + size > capacity_) return;
  const std::size_t at = used_.fetch_add(size, std::memory_order_relaxed);
  if (at + size > capacity_) return;
  jumps_[at] = std::bit_cast<Jump>(Header{successors.scannedBox, static_cast<std::uint32_t>(successors.jumps.size())});
  std::copy(successors.jumps.begin(), successors.jumps.end(), &jumps_[at] + 1);
  // Threads that race to this point have found the same successors, so it doesn't matter whose is kept.
  offsets_[arrival].store(firstOffset_ + static_cast<std::uint32_t>(at), std::memory_order_release);
}

}  // namespace butai::nav::detail
