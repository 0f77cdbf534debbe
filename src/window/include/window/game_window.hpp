#pragma once

#include <memory>
#include <string>

#include "host/debug_ui.hpp"
#include "host/host.hpp"
#include "platform/log.hpp"
#include "window/window_error.hpp"

struct SDL_Window;

namespace butai::window {

struct WindowOptions {
  using MakeDebugUi = std::unique_ptr<host::DebugUi> (*)(host::Host& host, SDL_Window* window, void* glContext);

  std::string title = "Butai";
  /// What the game's own buttons do, for the line of help: "Space: jump".
  std::string help{};
  int width = 1280;
  int height = 720;
  bool fullScreen = false;
  bool showHelp = true;
  bool mute = false;
  /// Null for none.
  MakeDebugUi makeDebugUi = nullptr;
};

/// Gives a host its input, and shows and plays its game. It also shows the messages of the log.
class GameWindow {
 public:
  /// Throws WindowError if there is no display or no OpenGL.
  GameWindow(host::Host& host, platform::LogListener& log, const WindowOptions& options);
  ~GameWindow();

  /// Reads the devices, runs one frame of the host and draws it. False once the game is over or the window is closed.
  bool Frame();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::window
