#pragma once

#include <SDL.h>

#include <map>
#include <string>

namespace butai::inspector {

/// Dear ImGui, set up for one window whose OpenGL context is current.
class Gui {
 public:
  Gui(SDL_Window* window, void* context);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void Handle(const SDL_Event& event);
  void BeginFrame();
  /// Draws the frame over what is in the window.
  void EndFrame();

 private:
  std::string fontFile_;
  /// Held back for a frame, because older versions of ImGui miss a key that goes down and up within one.
  std::map<SDL_Scancode, SDL_Event> releases_;
};

}  // namespace butai::inspector
