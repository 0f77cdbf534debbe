// The one way in which Butai reports a mistake in the calling code, in release builds too.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

namespace butai {

/// Thrown on misuse by default. Its message says what was wrong and how to fix it.
class MisuseError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Told of each misuse first. If it returns, Butai throws MisuseError, or aborts where exceptions are off.
using MisuseHandler = void (*)(std::string_view message);

namespace detail {
inline std::atomic<MisuseHandler> misuseHandler{nullptr};
}

/// Replaces the handler and returns the one before. Null means none.
inline MisuseHandler SetMisuseHandler(MisuseHandler handler) { return detail::misuseHandler.exchange(handler); }

/// Reports a mistake in the calling code, and never returns.
[[noreturn]] inline void ReportMisuse(std::string_view message) {
  if (const MisuseHandler handler = detail::misuseHandler.load()) handler(message);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw MisuseError(std::string(message));
#else
  std::fprintf(stderr, "butai: %.*s\n", static_cast<int>(message.size()), message.data());
  std::abort();
#endif
}

}  // namespace butai
