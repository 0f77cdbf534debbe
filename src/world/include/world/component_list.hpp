#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "platform/jobs.hpp"
#include "world/pool_view.hpp"

namespace butai::detail {

// Pointers to one type of component for a chunk of objects, for vector code. An object without one, and each spare
// lane after the last, has a pointer to a stand-in.
template <class T>
class ComponentList {
 public:
  ComponentList(PoolView<T> pool, std::span<const Slot> slots, const T& standIn = {}) : standIn_(standIn) {
    pool.FindAll(slots, pointers_.data(), &standIn_);
    std::fill_n(&pointers_[slots.size()], kSpares, &standIn_);
  }
  ComponentList(const ComponentList&) = delete;
  ComponentList& operator=(const ComponentList&) = delete;

  [[nodiscard]] T* const* From(std::size_t at) const { return &pointers_[at]; }
  [[nodiscard]] T& operator[](std::size_t at) const { return *pointers_[at]; }

 private:
  static constexpr std::size_t kSpares = 8;

  T standIn_;
  std::array<T*, platform::JobSystem::kChunkSize + kSpares> pointers_;
};

}  // namespace butai::detail
