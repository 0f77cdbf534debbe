#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace butai::platform {

// The engine's one parallel-for. Work is cut into chunks that don't depend on the number of threads.
class JobSystem {
 public:
  static constexpr std::size_t kChunkSize = 256;

  explicit JobSystem(int threads);
  JobSystem(const JobSystem&) = delete;
  JobSystem& operator=(const JobSystem&) = delete;
  ~JobSystem();

  static std::size_t ChunksFor(std::size_t count) { return (count + kChunkSize - 1) / kChunkSize; }

  // Covers 0 to `count` with calls of visit(first, last), where first / kChunkSize numbers the chunk.
  template <class Visit>
  void ForEachRange(std::size_t count, const Visit& visit) {
    ForEachIndex(ChunksFor(count),
                 [&](std::size_t chunk) { visit(chunk * kChunkSize, std::min(count, (chunk + 1) * kChunkSize)); });
  }
  // Calls visit(index) for a few large pieces of work.
  template <class Visit>
  void ForEachIndex(std::size_t count, const Visit& visit) {
    Run(count, &visit, [](const void* closure, std::size_t index) { (*static_cast<const Visit*>(closure))(index); });
  }

 private:
  struct Arena;
  void Run(std::size_t chunks, const void* closure, void (*call)(const void*, std::size_t));

  std::unique_ptr<Arena> arena_;
};

}  // namespace butai::platform
