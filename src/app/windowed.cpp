#include "app/windowed.hpp"
#include "stage/sound/sound_system.hpp"

#ifdef BUTAI_WINDOW
#include "audio/wav_recorder.hpp"
#include "window/play.hpp"
#include "window/screenshot.hpp"
#endif

namespace butai::app {
namespace {

constexpr const char* kHowToRunHeadless = "\nTo run without a window, add --headless --ticks 600.";

}  // namespace

#ifdef BUTAI_WINDOW

namespace {

class SessionGame final : public window::Game {
 public:
  explicit SessionGame(Session& session) : session_(session) {}

  Stage& GetStage() override { return session_.GetStage(); }
  void Step(const Input& input) override { session_.Step(input); }
  [[nodiscard]] bool IsOver() const override { return session_.IsOver(); }
  [[nodiscard]] bool ObeysPlayer() const override { return session_.ObeysPlayer(); }
  std::vector<std::string> TakeNotices() override { return session_.TakeNotices(); }
  [[nodiscard]] std::string Problem() const override { return session_.ReloadError(); }
  [[nodiscard]] std::int64_t OldestTick() const override { return session_.OldestTick(); }
  [[nodiscard]] std::int64_t NewestTick() const override { return session_.NewestTick(); }
  void Seek(std::int64_t tick) override { session_.Seek(tick); }

 private:
  Session& session_;
};

}  // namespace

void PlayInWindow(Session& session, const RunOptions& game, const Settings& settings) {
  SessionGame played(session);
  try {
    window::PlayInWindow(played, {.title = game.title.empty() ? settings.setup.program : game.title,
                                  .help = game.help,
                                  .width = settings.width,
                                  .height = settings.height,
                                  .fullScreen = settings.fullScreen.value_or(game.fullScreen),
                                  .showHelp = game.showHelp,
                                  .mute = settings.mute});
  } catch (const window::WindowError& error) {
    throw InputError({}, std::string(error.what()) + kHowToRunHeadless);
  }
}

void PlayIntoSoundFile(Session& session, const std::string& path) {
  audio::WavRecorder tape(path);
  detail::SoundFrame soundscape;
  for (;; session.Step({})) {
    detail::FillSoundFrame(session.GetStage(), soundscape);
    tape.Record(soundscape);
    if (session.IsOver()) break;
  }
  tape.Finish();
}

void SaveScreenshot(const Stage& stage, const std::string& path) {
  DrawList list;
  stage.Draw(list);
  try {
    window::SaveScreenshot(list, path);
  } catch (const window::WindowError& error) {
    throw InputError({path}, error.what());
  }
}

#else

void PlayInWindow(Session& /*session*/, const RunOptions& /*game*/, const Settings& /*settings*/) {
  throw InputError({}, std::string("this game was built with no window (BUTAI_WINDOW=OFF).") + kHowToRunHeadless);
}

void PlayIntoSoundFile(Session& /*session*/, const std::string& path) {
  throw InputError({path}, "this game was built with no sound (BUTAI_WINDOW=OFF)");
}

void SaveScreenshot(const Stage& /*stage*/, const std::string& path) {
  throw InputError({path}, "this game was built with no renderer (BUTAI_WINDOW=OFF), so it can't draw");
}

#endif

}  // namespace butai::app
