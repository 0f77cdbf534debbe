#pragma once

#include "window/devices.hpp"
#include "window/frame_clock.hpp"
#include "window/game.hpp"
#include "window/transport.hpp"

namespace butai::window {

/// Steps a game as frames pass. Frame time decides when ticks run, and never what they do.
class Playback {
 public:
  Playback(Game& game, Devices& devices, Transport& transport)
      : game_(game), devices_(devices), transport_(transport) {}

  /// Runs the ticks that are due after a frame of `seconds`.
  void Advance(double seconds);
  [[nodiscard]] float Blend() const { return transport_.paused ? 1 : clock_.Blend(); }

 private:
  Game& game_;
  Devices& devices_;
  Transport& transport_;
  FrameClock clock_;
};

}  // namespace butai::window
