#include "window/desktop.hpp"

#include <SDL.h>

#include "gl_window.hpp"
#include "keyboard_layout.hpp"
#include "platform/browser.hpp"
#include "window/window_error.hpp"

namespace butai::window {

detail::KeyboardLayout ReadKeyboardLayout() {
  try {
    StartVideo(true);
  } catch (const WindowError&) {
    return {};  // Opening the window reports it.
  }
  return CurrentKeyboardLayout();
}

void ShowError(const std::string& title, const std::string& text) {
  if constexpr (platform::kIsBrowser) {
    platform::browser::ShowError(text);
  } else {
    SDL_Quit();  // Or SDL would keep Ctrl+C and the system's request to end from stopping the program.
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), text.c_str(), nullptr);
  }
}

}  // namespace butai::window
