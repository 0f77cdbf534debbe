#include "window/play.hpp"

#include <chrono>

#include "audio/audio_output.hpp"
#include "platform/log.hpp"
#include "stage/inspect.hpp"
#include "window/gl_window.hpp"
#include "window/hud.hpp"
#include "window/playback.hpp"
#include "window/sounding_game.hpp"

#ifdef BUTAI_INSPECTOR
#include "inspector/inspector.hpp"
#endif

namespace butai::window {
namespace {

#ifdef BUTAI_INSPECTOR
using inspector::Inspector;
#else
// Stands in for the inspector in a shipped game.
struct Inspector {
  static constexpr bool kIsBuiltIn = false;

  Inspector(SDL_Window* /*window*/, void* /*context*/, Transport& /*transport*/, Game& watched) : game(watched) {}
  Game& WatchedGame() { return game; }
  static bool IsOpen() { return false; }
  static bool Consume(const SDL_Event& /*event*/) { return false; }
  static void Annotate(DrawList& /*list*/) {}
  static void Show(const Camera& /*camera*/, const render::Statistics& /*frame*/, double /*framesPerSecond*/) {}
  static std::string Caption() { return {}; }

  Game& game;
};
#endif

bool TogglesFullScreen(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN) return false;
  const SDL_Keysym& key = event.key.keysym;
  return key.sym == SDLK_F11 || ((key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) && (key.mod & KMOD_ALT) != 0);
}

class Loop {
 public:
  Loop(Game& game, const WindowOptions& options)
      : options_(options),
        window_(options.title, options.width, options.height),
        game_(game, speakers_, transport_),
        hud_(options.help) {
    if (options.fullScreen) ToggleFullScreen();
    SDL_StopTextInput();  // or a Japanese input method would take the keys
  }

  void Run() {
    using Clock = std::chrono::steady_clock;
    for (Clock::time_point last = Clock::now(); !game_.IsOver() && ReadEvents();) {
      const Clock::time_point now = Clock::now();
      const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
      game_.BeginFrame();
      playback_.Advance(seconds);
      for (std::string& notice : game_.TakeNotices()) hud_.Notify(std::move(notice));
      for (std::string& notice : log_.Take()) hud_.Notify(std::move(notice));
      hud_.Advance(seconds);
      const bool visible = (SDL_GetWindowFlags(window_.Sdl()) & SDL_WINDOW_MINIMIZED) == 0;
      if (visible) DrawFrame();
      UpdateTitle();
      // Where nothing waits for the display, the loop must not spin.
      if (Clock::now() - now < std::chrono::milliseconds(2)) SDL_Delay(visible ? 2 : 10);
    }
  }

 private:
  // False once the window is closed.
  bool ReadEvents() {
    int width = 0, height = 0;
    SDL_GetWindowSize(window_.Sdl(), &width, &height);
    devices_.windowSize = Vec2(width, height);
    // A game with a menu pauses itself, but the inspector and a replay still need a way to stop time.
    devices_.pauseIsTheGames =
        detail::HasOwnPause(game_.GetStage()) && game_.ObeysPlayer() && !transport_.paused && !inspector_.IsOpen();
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) return false;
      if (TogglesFullScreen(event)) {
        if (!event.key.repeat) ToggleFullScreen();
      } else if (!inspector_.Consume(event)) {
        devices_.Handle(event);
      }
    }
    return true;
  }

  void ToggleFullScreen() {
    const bool full = (SDL_GetWindowFlags(window_.Sdl()) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_.Sdl(), full ? 0 : static_cast<Uint32>(SDL_WINDOW_FULLSCREEN_DESKTOP));
  }

  void DrawFrame() {
    list_.Clear();
    game_.GetStage().Draw(list_, playback_.Blend());
    inspector_.Annotate(list_);
    if (!inspector_.IsOpen()) {
      hud_.Draw(list_, {transport_.paused, devices_.UsingPad(), Inspector::kIsBuiltIn, options_.showHelp});
    }
    hud_.DrawNotices(list_, game_.Problem());

    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(window_.Sdl(), &width, &height);
    render::Renderer& renderer = window_.GetRenderer();
    renderer.Draw(list_, width, height);
    renderer.Present();
    inspector_.Show(list_.camera, renderer.LastFrame(), hud_.FramesPerSecond());
    SDL_GL_SwapWindow(window_.Sdl());
  }

  void UpdateTitle() {
    const std::string title = options_.title + (transport_.paused ? " (paused)" : "") + inspector_.Caption();
    if (title != SDL_GetWindowTitle(window_.Sdl())) SDL_SetWindowTitle(window_.Sdl(), title.c_str());
  }

  platform::LogListener log_;
  WindowOptions options_;
  GlWindow window_;
  Devices devices_;
  Transport transport_;
  audio::AudioOutput speakers_{options_.mute};
  SoundingGame game_;
  Inspector inspector_{window_.Sdl(), window_.Context(), transport_, game_};
  Playback playback_{inspector_.WatchedGame(), devices_, transport_};
  Hud hud_;
  DrawList list_;
};

}  // namespace

void PlayInWindow(Game& game, const WindowOptions& options) { Loop(game, options).Run(); }

}  // namespace butai::window
