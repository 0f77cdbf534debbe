#include "platform/large_vector.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace butai::platform {

void AdviseLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  // It is only advice, so a refusal changes nothing.
  if (std::align(kLargePage, kLargePage, block, bytes) != nullptr)
    madvise(block, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace butai::platform
