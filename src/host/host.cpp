#include "host/host.hpp"

#include <cmath>
#include <utility>

#include "platform/clock.hpp"

namespace butai::host {

void Host::Frame(double seconds, InputDevice& device) {
  for (Observer* observer : observers_) observer->BeginFrame();
  if (!std::exchange(hasBegun_, true)) SkipTowardFinding();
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

// The ticks that are skipped can still be rewound to.
void Host::SkipTowardFinding() {
  constexpr float kSecondsShown = 4;
  const FindingNote* finding = game_.Finding();
  if (finding == nullptr) return;
  const Stage& stage = game_.GetStage();
  const std::int64_t first = finding->tick - std::lround(kSecondsShown / stage.TickLength());
  while (stage.TickCount() < first && !game_.IsOver() && !game_.TakesPlayerInput()) Step({});
  time.paused = stage.TickCount() == finding->tick;
}

void Host::RunDueTicks(double seconds, InputDevice& device) {
  // If ticks are slower than real time, the game slows down and its frame rate stays usable.
  constexpr double kMaxSecondsOfTicks = 0.05;
  const platform::Stopwatch stopwatch;
  // Widened from a float, a sixtieth would be a little long, and a tick would go missing now and then.
  const double tickSeconds = 1 / std::round(1 / double{game_.GetStage().TickLength()});
  for (int due = clock_.Advance(seconds * time.speed, tickSeconds); due > 0 && !game_.IsOver(); --due) {
    Step(device.TakeInput());
    if (const FindingNote* finding = game_.Finding()) time.paused = game_.GetStage().TickCount() == finding->tick;
    if (time.paused || stopwatch.Seconds() > kMaxSecondsOfTicks) break;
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
