// The one way in which Butai reports a mistake in the calling code, in release builds too.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

namespace butai {

/// Thrown on misuse by default. Its message says what was wrong, how to fix it, and in which hook it happened.
class MisuseError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Told of each misuse first. If it returns, Butai throws MisuseError, or aborts where exceptions are off.
using MisuseHandler = void (*)(std::string_view message);

namespace detail {
inline std::atomic<MisuseHandler> misuseHandler{nullptr};

// Says which of the game's functions is running on this thread.
class MisuseContext {
 public:
  // A sentence to add to the message, or nothing.
  [[nodiscard]] virtual std::string Describe() const = 0;

 protected:
  ~MisuseContext() = default;
};
inline constinit thread_local const MisuseContext* misuseContext = nullptr;
}  // namespace detail

/// Replaces the handler and returns the one before. Null means none.
inline MisuseHandler SetMisuseHandler(MisuseHandler handler) { return detail::misuseHandler.exchange(handler); }

/// Reports a mistake in the calling code, and never returns.
[[noreturn]] inline void ReportMisuse(std::string_view message) {
  const std::string text =
      std::string(message) + (detail::misuseContext != nullptr ? detail::misuseContext->Describe() : "");
  if (const MisuseHandler handler = detail::misuseHandler.load()) handler(text);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw MisuseError(text);
#else
  std::fprintf(stderr, "butai: %s\n", text.c_str());
  std::abort();
#endif
}

}  // namespace butai
