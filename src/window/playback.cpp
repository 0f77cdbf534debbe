#include "window/playback.hpp"

#include <chrono>
#include <cmath>

namespace butai::window {

void Playback::Advance(double seconds) {
  transport_.paused ^= devices_.TakePause();
  const bool stepOnce = std::exchange(transport_.stepOnce, false);
  if (transport_.paused) {
    devices_.DropPending();
    if (stepOnce && !game_.IsOver()) game_.Step(devices_.Take());
    return;
  }
  // A game whose ticks take longer than they last slows down, rather than drawing ever fewer frames.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
  // Widened from a float, a sixtieth would be a little long, and a tick would go missing now and then.
  const double tickSeconds = 1 / std::round(1 / double{game_.GetStage().TickLength()});
  for (int due = clock_.Advance(seconds * transport_.speed, tickSeconds); due > 0 && !game_.IsOver(); --due) {
    game_.Step(devices_.Take());
    if (std::chrono::steady_clock::now() > deadline) break;
  }
}

}  // namespace butai::window
