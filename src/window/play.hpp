#pragma once

#include <string>

#include "window/game.hpp"
#include "window/window_error.hpp"

namespace butai::window {

struct WindowOptions {
  std::string title = "Butai";
  /// What the game's own buttons do, for the line of help: "Space: jump".
  std::string help{};
  int width = 1280;
  int height = 720;
  bool fullScreen = false;
  bool showHelp = true;
  bool mute = false;
};

/// Plays until the game is over or the window is closed. Throws WindowError if there is no display or no OpenGL,
/// and then the game has not been stepped.
void PlayInWindow(Game& game, const WindowOptions& options = {});

}  // namespace butai::window
