#include "window/playback.hpp"

#include <chrono>

namespace butai::window {

void Playback::Advance(double seconds) {
  transport.paused ^= devices_.TakePause();
  const bool stepOnce = std::exchange(transport.stepOnce, false);
  if (transport.paused) {
    devices_.DropPending();
    if (stepOnce && !game_.IsOver()) game_.Step(devices_.Take());
    return;
  }
  // A game whose ticks take longer than they last slows down, rather than drawing ever fewer frames.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
  for (int due = clock_.Advance(seconds * transport.speed, game_.TickSeconds()); due > 0 && !game_.IsOver(); --due) {
    game_.Step(devices_.Take());
    if (std::chrono::steady_clock::now() > deadline) break;
  }
}

}  // namespace butai::window
