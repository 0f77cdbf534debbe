#include "jump_table.hpp"

namespace butai::nav::detail {

void JumpTable::Reset(std::size_t arrivals, std::size_t room) {
  // With some to spare, since edits add corners a few at a time.
  if (places_.size() < arrivals) places_ = std::vector<std::atomic<std::uint32_t>>(arrivals + arrivals / 8 + 256);
  for (std::size_t i = 0; i < arrivals; ++i) places_[i].store(0, std::memory_order_relaxed);
  // Left uninitialised, so that the system commits only the part that is used.
  if (room > room_) jumps_ = std::make_unique_for_overwrite<Jump[]>(room);
  arrivals_ = arrivals;
  room_ = std::max(room, room_);
  used_.store(1, std::memory_order_relaxed);
}

void JumpTable::Add(std::uint32_t arrival, const Fan& fan) const {
  const std::size_t size = fan.jumps.size() + 1;
  if (used_.load(std::memory_order_relaxed) + size > room_) return;
  const std::size_t at = used_.fetch_add(size, std::memory_order_relaxed);
  if (at + size > room_) return;
  jumps_[at] = std::bit_cast<Jump>(Header{fan.reach, static_cast<std::uint32_t>(fan.jumps.size())});
  std::copy(fan.jumps.begin(), fan.jumps.end(), &jumps_[at] + 1);
  // Threads that race to this point have found the same fan, so it doesn't matter whose is kept.
  places_[arrival].store(static_cast<std::uint32_t>(at), std::memory_order_release);
}

}  // namespace butai::nav::detail
