#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

namespace butai::detail {

// An array in which most values are never written, and take no memory. Threads may write different values at once.
template <class T>
class LazyArray {
 public:
  void Resize(std::size_t count) { pages_.resize((count + kPageSize - 1) / kPageSize); }

  // Null if the value is sure to be T{}.
  [[nodiscard]] T* Find(std::size_t index) const {
    Values* values = pages_[index / kPageSize].values.load(std::memory_order_acquire);
    return values != nullptr ? &(*values)[index % kPageSize] : nullptr;
  }
  [[nodiscard]] T Read(std::size_t index) const {
    const T* value = Find(index);
    return value != nullptr ? *value : T{};
  }
  [[nodiscard]] T& Write(std::size_t index) {
    if (T* value = Find(index)) return *value;
    auto made = std::make_unique<Values>();
    Values* none = nullptr;
    if (pages_[index / kPageSize].values.compare_exchange_strong(none, made.get())) static_cast<void>(made.release());
    return *Find(index);
  }

  [[nodiscard]] std::size_t HeapBytes() const {
    std::size_t bytes = pages_.capacity() * sizeof(Page);
    for (const Page& page : pages_) bytes += page.values != nullptr ? sizeof(Values) : 0;
    return bytes;
  }

 private:
  static constexpr std::size_t kPageSize = 32;
  using Values = std::array<T, kPageSize>;

  struct Page {
    Page() = default;
    Page(const Page& other) { *this = other; }
    Page& operator=(const Page& other) {
      if (this == &other) return *this;
      if (const Values* from = other.values; from != nullptr && values != nullptr) {
        *values = *from;
      } else {
        delete values.exchange(from != nullptr ? new Values(*from) : nullptr);
      }
      return *this;
    }
    ~Page() { delete values.load(); }

    std::atomic<Values*> values{nullptr};
  };

  std::vector<Page> pages_;
};

}  // namespace butai::detail
