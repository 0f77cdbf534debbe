#pragma once

#include <algorithm>

namespace butai::window {

/// Turns the time that frames take into whole ticks.
class FrameClock {
 public:
  /// The most game time that one frame catches up. The rest of a stall is dropped, so the game never races.
  static constexpr double kMaxCatchUp = 0.15;

  /// How many ticks are due after `seconds` more.
  int Advance(double seconds, double tickSeconds) {
    ticksOwed_ += std::clamp(seconds, 0.0, std::max(kMaxCatchUp, tickSeconds)) / tickSeconds;
    // A display at the tick rate must not alternate between no tick and two through rounding.
    const int due = static_cast<int>(ticksOwed_ + 1e-6);
    ticksOwed_ -= due;
    return due;
  }
  /// How far the picture is from the tick before (0) to the latest (1).
  [[nodiscard]] float Blend() const { return static_cast<float>(std::max(ticksOwed_, 0.0)); }

 private:
  double ticksOwed_ = 0;
};

/// Frames a second, over about half a second so that it can be read.
class FrameRate {
 public:
  void Count(double seconds) {
    seconds_ += seconds;
    ++frames_;
    if (seconds_ < 0.5) return;
    rate_ = frames_ / seconds_;
    seconds_ = frames_ = 0;
  }
  /// 0 at first.
  [[nodiscard]] double PerSecond() const { return rate_; }

 private:
  double seconds_ = 0, frames_ = 0, rate_ = 0;
};

}  // namespace butai::window
