#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// Values of one type, each at the slot of its object. Pages are made on demand and never move, so neither do values.
class SlotPool {
 public:
  SlotPool() = default;
  explicit SlotPool(const StoredType& type);
  SlotPool(SlotPool&& other) noexcept = default;
  SlotPool& operator=(SlotPool&& other) noexcept;
  SlotPool(const SlotPool& other) { *this = other; }
  // Keeps its own pages, so a snapshot taken again allocates nothing.
  SlotPool& operator=(const SlotPool& other);
  ~SlotPool();

  [[nodiscard]] const StoredType* Type() const { return type_; }
  [[nodiscard]] void* Find(Slot slot) const {
    const bool has = (slot >> shift_) < pages_.size() && (pages_[slot >> shift_].used >> (slot & mask_) & 1) != 0;
    return has ? At(slot) : nullptr;
  }
  [[nodiscard]] void* At(Slot slot) const { return pages_[slot >> shift_].bytes + (slot & mask_) * size_; }

  // Zeroed memory for a value, so that members left uninitialised are at least the same in every run.
  void* Reserve(Slot slot);
  // Says that a value has been constructed in reserved memory.
  void Commit(Slot slot) { pages_[slot >> shift_].used |= std::uint64_t{1} << (slot & mask_); }
  void Erase(Slot slot);
  [[nodiscard]] std::size_t Bytes() const;

 private:
  struct Page {
    std::byte* bytes = nullptr;
    std::uint64_t used = 0;
  };

  void Clear();
  void Allocate(Page& page) const;

  std::vector<Page> pages_;
  const StoredType* type_ = nullptr;
  std::size_t size_ = 0;
  std::uint32_t shift_ = 0;
  std::uint32_t mask_ = 0;
};

// A pool with its type known, for the engine's passes. It lasts until a new type is first stored.
template <class T>
class PoolView {
 public:
  explicit PoolView(const SlotPool& pool) : pool_(&pool) {}
  [[nodiscard]] T* Find(Slot slot) const { return static_cast<T*>(pool_->Find(slot)); }
  T& operator[](Slot slot) const { return *static_cast<T*>(pool_->At(slot)); }

 private:
  const SlotPool* pool_;
};

}  // namespace butai::detail
