#pragma once

#include "window/devices.hpp"
#include "window/frame_clock.hpp"
#include "window/transport.hpp"

namespace butai::window {

/// Steps a game as frames pass. Frame time decides when ticks run, and never what they do.
class Playback {
 public:
  Playback(Game& game, Devices& devices) : game_(game), devices_(devices) {}

  /// Runs the ticks that are due after a frame of `seconds`.
  void Advance(double seconds);
  [[nodiscard]] float Blend() const { return transport.paused ? 1 : clock_.Blend(); }

  Transport transport;

 private:
  Game& game_;
  Devices& devices_;
  FrameClock clock_;
};

}  // namespace butai::window
