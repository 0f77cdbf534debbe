#pragma once

#include <deque>
#include <string>

#include "butai/draw/draw_list.hpp"
#include "window/frame_clock.hpp"

namespace butai::window {

/// The text that the window adds to every game: help, the frame rate, notices and the pause sign.
class Hud {
 public:
  struct State {
    bool paused = false;
    bool usingPad = false;
    bool hasInspector = false;
    bool showHelp = true;
  };

  /// `help` says what the game's own buttons do.
  explicit Hud(std::string help) : help_(std::move(help)) {}

  void Notify(std::string text);
  void Advance(double seconds);
  void DrawNotices(DrawList& list, const std::string& problem = {}) const;
  void Draw(DrawList& list, const State& state) const;

  [[nodiscard]] double FramesPerSecond() const { return frameRate_.PerSecond(); }

 private:
  struct Notice {
    std::string text;
    double secondsLeft;
  };

  std::string help_;
  FrameRate frameRate_;
  std::deque<Notice> notices_;
};

}  // namespace butai::window
