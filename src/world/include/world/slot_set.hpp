#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "butai/stage/handle.hpp"

namespace butai::detail {

// Slots in the order of adding, each once.
class SlotSet {
 public:
  // False if it was there already.
  bool Add(Slot slot) {
    if (slot >= has_.size()) has_.resize(slot + 1);
    if (std::exchange(has_[slot], 1) != 0) return false;
    slots_.push_back(slot);
    return true;
  }
  void KeepFirst(std::size_t count) {
    for (; slots_.size() > count; slots_.pop_back()) has_[slots_.back()] = 0;
  }
  [[nodiscard]] const std::vector<Slot>& Slots() const { return slots_; }

 private:
  std::vector<Slot> slots_;
  std::vector<std::uint8_t> has_;
};

}  // namespace butai::detail
