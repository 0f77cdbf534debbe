// Hints to the compiler and the processor, for the passes over a whole horde. None changes a result.
#pragma once

#include <cstddef>
#include <cstdint>
#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

#if defined(__GNUC__)
#define BUTAI_ALWAYS_INLINE [[gnu::always_inline]] inline
#define BUTAI_NEVER_INLINE [[gnu::noinline]]
#else
#define BUTAI_ALWAYS_INLINE __forceinline
#define BUTAI_NEVER_INLINE __declspec(noinline)
#endif

namespace butai::detail {

inline constexpr std::size_t kCacheLine = 64;

// Starts loading the memory that lies `bytes` after an address. There need be nothing there.
BUTAI_ALWAYS_INLINE void Prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t bytes = 0) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array.
  [[maybe_unused]] const auto* line = reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(address) + bytes);
#if defined(__GNUC__)
  __builtin_prefetch(line);
  __asm__ volatile("");  // Or GCC drops a loop or a function that only prefetches.
#elif defined(_M_X64)
  _mm_prefetch(line, _MM_HINT_T0);
#endif
}

// The same for the element of an array that is so many places after `value`. Doing it for each covers the whole array.
template <class T>
BUTAI_ALWAYS_INLINE void PrefetchElement(const T* value, std::size_t places = 0) {
  for (std::size_t at = 0; at < sizeof(T); at += kCacheLine) Prefetch(value, places * sizeof(T) + at);
}

}  // namespace butai::detail
