#include "butai/math/timer.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "butai/core/misuse.hpp"

namespace butai {

void Timer::Start(float seconds) {
  if (!(seconds >= 0 && std::isfinite(seconds))) {
    ReportMisuse("A timer needs a finite number of seconds, 0 or more; it was given " + std::to_string(seconds) + ".");
  }
  left_ = length_ = seconds;
  isRunning_ = true;
  repeats_ = false;
}

void Timer::Repeat(float seconds) {
  if (seconds < 1e-6f) {
    ReportMisuse("A timer can't repeat every " + std::to_string(seconds) + " seconds. Give it a time above 0.");
  }
  Start(seconds);
  repeats_ = true;
}

int Timer::Update(float dt) {
  if (!isRunning_ || !(dt > 0)) return 0;
  left_ -= dt;
  // Firing up to half a tick early picks the nearest tick, however dt was rounded.
  const double overdue = dt / 2.0 - left_;
  if (overdue < 0) return 0;
  if (!repeats_) {
    Stop();
    return 1;
  }
  const double times = std::floor(overdue / length_) + 1;
  left_ += times * length_;
  return static_cast<int>(std::min(times, 1e9));
}

float Timer::Progress() const {
  if (!isRunning_) return 1;
  return length_ > 0 ? std::clamp(1 - TimeLeft() / length_, 0.0f, 1.0f) : 0;
}

}  // namespace butai
