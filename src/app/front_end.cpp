#include "front_end.hpp"
#include "platform/process.hpp"
#include "sound/sound_system.hpp"

#ifdef BUTAI_WINDOW
#include "audio/wav_recorder.hpp"
#include "window/desktop.hpp"
#include "window/game_window.hpp"
#include "window/screenshot.hpp"
#endif
#ifdef BUTAI_INSPECTOR
#include "inspector/inspector.hpp"
#endif

namespace butai::app {
namespace {

constexpr const char* kHowToRunHeadless = "\nTo run without a window, add --headless --ticks 600.";

class Headless : public FrontEnd {
 public:
  explicit Headless(host::Session& session) : session_(session) {}

  bool Frame() override {
    if (session_.IsOver()) return false;
    session_.Step({});
    return true;
  }

 private:
  host::Session& session_;
};

}  // namespace

#ifdef BUTAI_WINDOW

namespace {

class HeadlessWithSound final : public Headless {
 public:
  HeadlessWithSound(host::Session& session, const std::string& path)
      : Headless(session), stage_(session.GetStage()), recorder_(path) {}

  bool Frame() override {
    detail::FillSoundFrame(stage_, sounds_);
    recorder_.Record(sounds_);
    if (Headless::Frame()) return true;
    recorder_.Finish();
    return false;
  }

 private:
  const Stage& stage_;
  audio::WavRecorder recorder_;
  detail::SoundFrame sounds_;
};

class Windowed final : public FrontEnd {
 public:
  Windowed(host::Session& session, platform::LogListener& log, const window::WindowOptions& options)
      : host_(session), window_(host_, log, options) {}

  bool Frame() override { return window_.Frame(); }

 private:
  host::Host host_;
  window::GameWindow window_;
};

}  // namespace

std::unique_ptr<FrontEnd> OpenHeadless(host::Session& session, const host::Settings& settings) {
  if (settings.recordSound.empty()) return std::make_unique<Headless>(session);
  return std::make_unique<HeadlessWithSound>(session, settings.recordSound);
}

std::unique_ptr<FrontEnd> OpenWindow(host::Session& session, const RunOptions& game, const host::Settings& settings,
                                     platform::LogListener& log) {
  const window::WindowOptions options{
      .title = game.title.empty() ? settings.setup.program : game.title,
      .help = game.help,
      .width = settings.width,
      .height = settings.height,
      .fullScreen = settings.fullScreen.value_or(game.fullScreen),
      .showHelp = game.showHelp,
      .mute = settings.mute,
#ifdef BUTAI_INSPECTOR
      .makeDebugUi = inspector::MakeInspector,
#endif
  };
  try {
    return std::make_unique<Windowed>(session, log, options);
  } catch (const window::WindowError& error) {
    throw InputError({}, std::string(error.what()) + (platform::IsDesktopProgram() ? "" : kHowToRunHeadless));
  }
}

detail::KeyboardLayout ReadKeyboardLayout() { return window::ReadKeyboardLayout(); }
void ShowError(const std::string& title, const std::string& text) { window::ShowError(title, text); }

void SaveScreenshot(const Stage& stage, const std::string& path) {
  DrawList list;
  stage.Draw(list);
  try {
    window::SaveScreenshot(list, path);
  } catch (const window::WindowError& error) {
    throw InputError({path}, error.what());
  }
}

void SaveSmallPicture(const DrawList& list, const std::string& path) { window::SaveScreenshot(list, path, 640, 360); }

#else

std::unique_ptr<FrontEnd> OpenHeadless(host::Session& session, const host::Settings& settings) {
  if (settings.recordSound.empty()) return std::make_unique<Headless>(session);
  throw InputError({settings.recordSound}, "this game was built with no sound (BUTAI_WINDOW=OFF)");
}

std::unique_ptr<FrontEnd> OpenWindow(host::Session& /*session*/, const RunOptions& /*game*/,
                                     const host::Settings& /*settings*/, platform::LogListener& /*log*/) {
  throw InputError({}, std::string("this game was built with no window (BUTAI_WINDOW=OFF).") + kHowToRunHeadless);
}

detail::KeyboardLayout ReadKeyboardLayout() { return {}; }
void ShowError(const std::string& /*title*/, const std::string& /*text*/) {}

void SaveScreenshot(const Stage& /*stage*/, const std::string& path) {
  throw InputError({path}, "this game was built with no renderer (BUTAI_WINDOW=OFF), so it can't draw");
}

void SaveSmallPicture(const DrawList& /*list*/, const std::string& path) { SaveScreenshot(Stage(), path); }

#endif

}  // namespace butai::app
