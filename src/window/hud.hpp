#pragma once

#include <deque>
#include <string>

#include "butai/draw/draw_list.hpp"
#include "butai/stage/input.hpp"

namespace butai::window {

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

/// The text that the window adds to every game: help, the frame rate, notices and the pause sign.
class Hud {
 public:
  struct State {
    bool paused = false;
    bool usingPad = false;
    bool hasInspector = false;
    bool showHelp = true;
    detail::KeyboardLayout layout{};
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
