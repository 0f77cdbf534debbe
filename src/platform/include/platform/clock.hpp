// Real time. It paces frames and measures costs, and never reaches the simulation.
#pragma once

#include <chrono>
#include <utility>

namespace butai::platform {

using Clock = std::chrono::steady_clock;

/// Starts when it is made.
class Stopwatch {
 public:
  [[nodiscard]] double Seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  /// Returns the seconds so far, and starts again.
  double Lap() {
    const Clock::time_point now = Clock::now();
    return std::chrono::duration<double>(now - std::exchange(start_, now)).count();
  }

 private:
  Clock::time_point start_ = Clock::now();
};

}  // namespace butai::platform
