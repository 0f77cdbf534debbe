#pragma once

#include <algorithm>

namespace butai::host {

/// Turns the time that frames take into whole ticks.
class FrameClock {
 public:
  /// The most game time that one frame catches up. The rest of a stall is dropped, so the game never races.
  static constexpr double kMaxCatchUp = 0.15;

  /// How many ticks are due after `seconds` more.
  int Advance(double seconds, double tickSeconds) {
    ticksDue_ += std::clamp(seconds, 0.0, std::max(kMaxCatchUp, tickSeconds)) / tickSeconds;
    // A display at the tick rate must not alternate between no tick and two through rounding.
    const int due = static_cast<int>(ticksDue_ + 1e-6);
    ticksDue_ -= due;
    return due;
  }
  /// How far the picture is from the tick before (0) to the latest (1).
  [[nodiscard]] float Blend() const { return static_cast<float>(std::max(ticksDue_, 0.0)); }

 private:
  double ticksDue_ = 0;
};

}  // namespace butai::host
