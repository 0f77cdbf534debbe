#include "platform/jobs.hpp"

#ifdef BUTAI_THREADS
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif
#ifdef BUTAI_PLAIN_THREADS
#include <thread>
#endif

namespace butai::platform {

#ifdef BUTAI_THREADS
struct JobSystem::Arena {
  tbb::task_arena arena;
  tbb::affinity_partitioner affinity;  // Gives a thread the chunks that the last pass left in its cache.
};
#else
struct JobSystem::Arena {};
#endif

JobSystem::JobSystem([[maybe_unused]] int threads) {
#ifdef BUTAI_THREADS
  threads = std::min(threads, tbb::info::default_concurrency());
  if (threads <= 1) return;
  arena_ = std::make_unique<Arena>();
  arena_->arena.initialize(threads);
#endif
}

JobSystem::~JobSystem() = default;

void JobSystem::Run(std::size_t chunks, const void* closure, void (*call)(const void*, std::size_t)) {
#if defined(BUTAI_PLAIN_THREADS)
  // For ThreadSanitizer, which can't see how a ready-built oneTBB synchronises. Neighbouring chunks always race.
  if (arena_ && chunks > 1) {
    const auto runEveryOther = [&](std::size_t first) {
      for (std::size_t chunk = first; chunk < chunks; chunk += 2) call(closure, chunk);
    };
    std::thread other(runEveryOther, 1);
    runEveryOther(0);
    other.join();
    return;
  }
#elif defined(BUTAI_THREADS)
  if (arena_ && chunks > 1) {
    arena_->arena.execute([&] {
      tbb::parallel_for(std::size_t{0}, chunks, [&](std::size_t chunk) { call(closure, chunk); }, arena_->affinity);
    });
    return;
  }
#endif
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) call(closure, chunk);
}

}  // namespace butai::platform
