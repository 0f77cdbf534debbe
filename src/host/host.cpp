#include "host/host.hpp"

#include <cmath>
#include <utility>

#include "platform/clock.hpp"

namespace butai::host {

void Host::Frame(double seconds, InputDevice& device) {
  for (Observer* observer : observers_) observer->BeginFrame();
  time.paused ^= device.TakePause();
  const bool stepOnce = std::exchange(time.stepOnce, false);
  if (time.paused) {
    device.DropPending();
    if (stepOnce && !game_.IsOver()) Step(device.TakeInput());
  } else {
    RunDueTicks(seconds, device);
  }
  game_.Poll();
}

void Host::RunDueTicks(double seconds, InputDevice& device) {
  // If ticks are slower than real time, the game slows down and its frame rate stays usable.
  constexpr double kMaxSecondsOfTicks = 0.05;
  const platform::Stopwatch stopwatch;
  // Widened from a float, a sixtieth would be a little long, and a tick would go missing now and then.
  const double tickSeconds = 1 / std::round(1 / double{game_.GetStage().TickLength()});
  for (int due = clock_.Advance(seconds * time.speed, tickSeconds); due > 0 && !game_.IsOver(); --due) {
    Step(device.TakeInput());
    if (stopwatch.Seconds() > kMaxSecondsOfTicks) break;
  }
}

void Host::Step(const Input& input) {
  for (Observer* observer : observers_) observer->BeforeTick();
  game_.Step(input);
  for (Observer* observer : observers_) observer->AfterTick();
}

void Host::Seek(std::int64_t tick) {
  game_.Seek(tick);
  for (Observer* observer : observers_) observer->AfterSeek();
}

}  // namespace butai::host
