#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace butai::detail {

// The engine's one parallel-for. Work is cut into chunks that don't depend on the number of threads.
class Workers {
 public:
  static constexpr std::size_t kChunk = 256;

  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  static std::size_t ChunksFor(std::size_t count) { return (count + kChunk - 1) / kChunk; }

  // Covers 0 to `count` with calls of visit(first, last), where first / kChunk numbers the chunk.
  template <class Visit>
  void ForEachRange(std::size_t count, const Visit& visit) {
    const auto visitChunk = [&](std::size_t chunk) { visit(chunk * kChunk, std::min(count, (chunk + 1) * kChunk)); };
    Run(ChunksFor(count), &visitChunk,
        [](const void* closure, std::size_t chunk) { (*static_cast<const decltype(visitChunk)*>(closure))(chunk); });
  }

 private:
  struct Arena;
  void Run(std::size_t chunks, const void* closure, void (*call)(const void*, std::size_t));

  std::unique_ptr<Arena> arena_;
};

}  // namespace butai::detail
