#pragma once

#include <string>

struct SDL_Window;
union SDL_Event;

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
};

}  // namespace butai::inspector
