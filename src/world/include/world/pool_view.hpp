#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "butai/stage/detail/object_tables.hpp"

namespace butai::detail {

// A pool with its type known, for the engine's passes. It lasts until a new type is first stored.
template <class T>
class PoolView {
 public:
  explicit PoolView(const SlotPool& pool) : pool_(&pool) {}
  [[nodiscard]] T* Find(Slot slot) const { return static_cast<T*>(pool_->Find(slot, kLayout)); }
  T& operator[](Slot slot) const { return *static_cast<T*>(pool_->At(slot, kLayout)); }
  // A pointer for each of the slots, which ascend: to its value, or else to `absent`.
  template <class Pointer>
  void FindAll(std::span<const Slot> slots, Pointer* values, Pointer absent) const {
    const std::span<const SlotPool::Page> pages = pool_->pages_;
    constexpr std::size_t kRun = 8;
    for (std::size_t at = 0; at < slots.size();) {
      const Slot slot = slots[at];
      const std::size_t page = slot >> kLayout.shift;
      const std::uint64_t used = page < pages.size() ? pages[page].used >> (slot & kLayout.mask) : 0;
      if ((used & 1) == 0) {
        values[at++] = absent;
        continue;
      }
      T* const value = reinterpret_cast<T*>(pages[page].bytes) + (slot & kLayout.mask);
      // In a horde, most slots follow each other.
      if (at + kRun <= slots.size() && slots[at + kRun - 1] == slot + kRun - 1 && (~used & 0xFF) == 0) {
        for (std::size_t i = 0; i < kRun; ++i) values[at + i] = value + i;
        at += kRun;
      } else {
        values[at++] = value;
      }
    }
  }

 private:
  static constexpr SlotPool::Layout kLayout{sizeof(T)};

  const SlotPool* pool_;
};

}  // namespace butai::detail
