#pragma once

namespace butai {

/// A countdown or a cooldown, as a plain value. It fires on the tick nearest to its time, the next at the earliest.
class Timer {
 public:
  /// It fires once.
  void Start(float seconds);
  /// It fires again and again, and rounding to ticks never adds up.
  void Repeat(float seconds);
  void Stop() { *this = {}; }

  /// Call it once a tick. Returns how many times it fired, which is above 1 only if it repeats faster than ticks.
  int Update(float dt);

  /// A cooldown is ready when this is false.
  [[nodiscard]] bool IsRunning() const { return isRunning_; }
  /// Seconds until it fires; 0 unless it is running.
  [[nodiscard]] float TimeLeft() const { return static_cast<float>(left_); }
  /// From 0 at its start to 1 when it fires, for Ease; 1 unless it is running.
  [[nodiscard]] float Progress() const;

 private:
  double left_ = 0;
  float length_ = 0;
  bool isRunning_ = false;
  bool repeats_ = false;
};

}  // namespace butai
