#include "gl_window.hpp"

#include <SDL.h>

#include <algorithm>
#include <string_view>

#include "platform/browser.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"
#include "window/window_error.hpp"

namespace butai::window {
namespace {

// Looking first spares the user the complaints that each of SDL's drivers would print.
bool MayHaveDisplay() {
  return platform::MayHaveDisplay() || !platform::EnvironmentVariable("SDL_VIDEODRIVER").empty();
}

std::optional<render::Quality> ChosenQuality() {
  const std::string name = platform::EnvironmentVariable("BUTAI_QUALITY");
  if (name == "low") return render::kLowQuality;
  if (name == "high") return render::Quality{};
  if (!name.empty()) platform::Warn("BUTAI_QUALITY is ignored, as it is neither low nor high");
  return {};
}

}  // namespace

// Video stays on, and the driver loaded, until the program ends. Drivers keep memory for good, which a leak checker
// would report in every game if they were unloaded.
void StartVideo(bool needsDisplay) {
  if (needsDisplay && !MayHaveDisplay()) throw WindowError("there is no display");
  SDL_SetMainReady();
  // Or Windows would stretch a small picture over a dense display. Sizes are then in points, as on macOS.
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  // SDL turns Ctrl+C into an event, which only a window's loop would read.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, needsDisplay ? "0" : "1");
  if (!MayHaveDisplay()) SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
  const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  if (!MayHaveDisplay()) SDL_SetHint(SDL_HINT_VIDEODRIVER, "");
  if (!started) throw WindowError(std::string("there is no display: ") + SDL_GetError());

  // SDL falls back on a driver that shows nothing, and the game would run unseen.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (needsDisplay && (driver == "offscreen" || driver == "dummy") &&
      platform::EnvironmentVariable("SDL_VIDEODRIVER") != driver) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    throw WindowError("there is no display: it can't be reached");
  }
}

void GlWindow::Deleter::operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
void GlWindow::Deleter::operator()(void* context) const { SDL_GL_DeleteContext(context); }

GlWindow::GlWindow(const render::Quality& quality) {
  StartVideo(false);
  Open("", 16, 16, SDL_WINDOW_HIDDEN, quality);
}

GlWindow::GlWindow(const std::string& title, int width, int height) {
  StartVideo(true);
  // On a small screen, the largest window of the same shape that fits. A page sets its canvas's size itself.
  if (SDL_Rect room; SDL_GetDisplayUsableBounds(0, &room) == 0 && (width > room.w || height > room.h)) {
    const int fitted = std::min(room.w, room.h * width / height);
    height = fitted * height / width;
    width = fitted;
  }
  Open(title, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, ChosenQuality());
  SDL_SetWindowMinimumSize(Sdl(), 160, 90);
  if (!platform::kIsBrowser) SDL_GL_SetSwapInterval(1);
}

void GlWindow::Open(const std::string& title, int width, int height, unsigned flags,
                    std::optional<render::Quality> quality) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  // WebGL 2 is OpenGL ES 3.0.
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, platform::kIsBrowser ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      platform::kIsBrowser ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  if (!platform::kIsBrowser) SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  for (const SDL_GLattr size : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) SDL_GL_SetAttribute(size, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                 flags | SDL_WINDOW_OPENGL));
  if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) {
    throw WindowError(std::string(platform::kIsBrowser ? "WebGL 2" : "OpenGL 3.3") +
                      " is not available: " + SDL_GetError() + "\nA newer graphics driver may help.");
  }
  SDL_GL_LoadLibrary(nullptr);  // one more reference, never released
  try {
    renderer_.emplace(SDL_GL_GetProcAddress, quality);
  } catch (const render::DriverError& error) {
    throw WindowError(error.what());
  }
}

}  // namespace butai::window
