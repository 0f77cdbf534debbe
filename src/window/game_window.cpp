#include "window/game_window.hpp"

#include "audio/audio_output.hpp"
#include "devices.hpp"
#include "gl_window.hpp"
#include "hud.hpp"
#include "platform/browser.hpp"
#include "platform/clock.hpp"
#include "sound_playback.hpp"
#include "world/inspect.hpp"

namespace butai::window {
namespace {

bool TogglesFullScreen(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN) return false;
  const SDL_Keysym& key = event.key.keysym;
  return key.sym == SDLK_F11 || ((key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) && (key.mod & KMOD_ALT) != 0);
}

}  // namespace

class GameWindow::Impl {
 public:
  Impl(host::Host& host, platform::LogListener& log, const WindowOptions& options)
      : host_(host),
        game_(host.GetGame()),
        log_(log),
        options_(options),
        window_(options.title, options.width, options.height),
        hud_(options.help) {
    if (options.makeDebugUi != nullptr) debugUi_ = options.makeDebugUi(host, window_.Sdl(), window_.Context());
    if (options.fullScreen) ToggleFullScreen();
    SDL_StopTextInput();  // or a Japanese input method would take the keys
  }

  bool Frame() {
    constexpr double kShortestFrame = 0.002;
    if (game_.IsOver() || !ReadEvents()) return false;
    const double seconds = frameTime_.Lap();
    host_.Frame(seconds, devices_);
    // A failed reload is shown for as long as it lasts, so it needs no notice too.
    const std::string reloadError = game_.ReloadError();
    for (std::string& message : log_.Take()) {
      if (message != reloadError) hud_.Notify(std::move(message));
    }
    hud_.Advance(seconds);
    const bool visible = (SDL_GetWindowFlags(window_.Sdl()) & SDL_WINDOW_MINIMIZED) == 0;
    if (visible) Draw(reloadError);
    UpdateTitle();
    // Where nothing waits for the display, frames must not use a whole core.
    if (!platform::kIsBrowser && frameTime_.Seconds() < kShortestFrame) SDL_Delay(visible ? 2 : 10);
    return true;
  }

 private:
  [[nodiscard]] bool IsDebugUiOpen() const { return debugUi_ && debugUi_->IsOpen(); }

  // False once the window is closed.
  bool ReadEvents() {
    int width = 0, height = 0;
    SDL_GetWindowSize(window_.Sdl(), &width, &height);
    devices_.windowSize = Vec2(width, height);
    const bool hasOwnPause = detail::HasOwnPause(game_.GetStage()) && game_.TakesPlayerInput();
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) return false;
      // A game with a menu pauses itself, but the inspector and a replay still need a way to stop time. The event
      // before this one may have opened the inspector.
      devices_.gameHandlesPause = hasOwnPause && !host_.time.paused && !IsDebugUiOpen();
      if (TogglesFullScreen(event)) {
        if (!event.key.repeat) ToggleFullScreen();
      } else if (!debugUi_ || !debugUi_->Consume(event)) {
        devices_.Handle(event);
      }
    }
    return true;
  }

  void ToggleFullScreen() {
    if constexpr (platform::kIsBrowser) {
      platform::browser::ToggleFullScreen();
    } else {
      const bool full = (SDL_GetWindowFlags(window_.Sdl()) & SDL_WINDOW_FULLSCREEN) != 0;
      SDL_SetWindowFullscreen(window_.Sdl(), full ? 0 : static_cast<Uint32>(SDL_WINDOW_FULLSCREEN_DESKTOP));
    }
  }

  void Draw(const std::string& reloadError) {
    list_.Clear();
    game_.GetStage().Draw(list_, host_.Blend());
    if (debugUi_) debugUi_->Annotate(list_);
    if (!IsDebugUiOpen()) {
      hud_.Draw(list_,
                {host_.time.paused, devices_.UsingPad(), debugUi_ != nullptr, options_.showHelp, devices_.Layout()});
    }
    hud_.DrawNotices(list_, reloadError);

    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(window_.Sdl(), &width, &height);
    render::Renderer& renderer = window_.GetRenderer();
    renderer.Draw(list_, width, height);
    renderer.Present();
    if (debugUi_) {
      const render::Statistics& frame = renderer.LastFrame();
      debugUi_->Show(list_.camera, {hud_.FramesPerSecond(), frame.drawCalls, frame.shapesDrawn, frame.triangles});
    }
    SDL_GL_SwapWindow(window_.Sdl());
  }

  void UpdateTitle() {
    const std::string title =
        options_.title + (host_.time.paused ? " (paused)" : "") + (debugUi_ ? debugUi_->Caption() : "");
    if (title != SDL_GetWindowTitle(window_.Sdl())) SDL_SetWindowTitle(window_.Sdl(), title.c_str());
  }

  host::Host& host_;
  host::Game& game_;
  platform::LogListener& log_;
  WindowOptions options_;
  GlWindow window_;
  Devices devices_;
  audio::AudioOutput audio_{options_.mute};
  SoundPlayback sound_{host_, audio_};
  std::unique_ptr<host::DebugUi> debugUi_;
  Hud hud_;
  DrawList list_;
  platform::Stopwatch frameTime_;
};

GameWindow::GameWindow(host::Host& host, platform::LogListener& log, const WindowOptions& options)
    : impl_(std::make_unique<Impl>(host, log, options)) {}
GameWindow::~GameWindow() = default;

bool GameWindow::Frame() { return impl_->Frame(); }

}  // namespace butai::window
