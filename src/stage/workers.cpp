#include "stage/workers.hpp"

#ifdef BUTAI_THREADS
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace butai::detail {

#ifdef BUTAI_THREADS
struct Workers::Arena {
  tbb::task_arena arena;
};
#else
struct Workers::Arena {};
#endif

Workers::Workers([[maybe_unused]] int threads) {
#ifdef BUTAI_THREADS
  threads = std::min(threads, tbb::info::default_concurrency());
  if (threads <= 1) return;
  arena_ = std::make_unique<Arena>();
  arena_->arena.initialize(threads);
#endif
}

Workers::~Workers() = default;

void Workers::Run(std::size_t chunks, const void* closure, void (*call)(const void*, std::size_t)) {
#ifdef BUTAI_THREADS
  if (arena_ && chunks > 1) {
    arena_->arena.execute(
        [&] { tbb::parallel_for(std::size_t{0}, chunks, [&](std::size_t chunk) { call(closure, chunk); }); });
    return;
  }
#endif
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) call(closure, chunk);
}

}  // namespace butai::detail
