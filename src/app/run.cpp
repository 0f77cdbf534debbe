#include <cstdio>
#include <new>

#include "butai/core/misuse.hpp"
#include "command_line.hpp"
#include "front_end.hpp"
#include "platform/browser.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"

#ifdef BUTAI_PLAYTEST
#include "playtest/playtest.hpp"
#endif

namespace butai {
namespace {

// One run of a game, from its first scene to its last output. It throws what stops the game.
class GameRun {
 public:
  GameRun(const RunOptions& game, const host::Settings& settings) : settings_(settings) {
    // A picture that can't be written is better refused before a long run than after it.
    if (!settings.screenshot.empty()) const platform::OutputFile probe(settings.screenshot);
    if (!settings.headless) {
      // It listens from before the first scene is built, so that a window shows that scene's warnings too.
      log_.emplace();
      if (settings.input.empty()) settings_.keyboardLayout = app::ReadKeyboardLayout();
    }
    session_.emplace(game, settings_);
    frontEnd_ = log_ ? app::OpenWindow(*session_, game, settings_, *log_) : app::OpenHeadless(*session_, settings_);
    if constexpr (platform::kIsBrowser)
      platform::browser::OfferReplay([this](const std::string& path) { session_->CopyReplaySoFar(path); });
  }

  std::optional<int> Frame() {
    if (frontEnd_->Frame()) return std::nullopt;
    frontEnd_.reset();
    const int status = session_->Finish();
    if (!settings_.screenshot.empty()) app::SaveScreenshot(session_->GetStage(), settings_.screenshot);
    if (settings_.headless || settings_.ticks) std::printf("%s\n", session_->Summary().c_str());
    if (std::fflush(stdout) != 0) throw InputError({}, "the output can't be written");
    return status;
  }

 private:
  host::Settings settings_;
  std::optional<platform::LogListener> log_;
  std::optional<host::Session> session_;
  std::unique_ptr<app::FrontEnd> frontEnd_;
};

// Turns whatever stops a game into a message and an exit status.
class Program {
 public:
  Program(std::vector<std::string> arguments, const RunOptions& game) : arguments_(std::move(arguments)), game_(game) {}

  int Run() {
    std::optional<int> status = Try([this] { return Start(); });
    const platform::FrameFunction frame = [this] { return Try([this] { return run_->Frame(); }); };
    if (!status && !isHeadless_) return platform::RunMainLoop(frame);
    while (!status) status = frame();
    return *status;
  }

 private:
  std::optional<int> Start() {
    if (game_.scenes.empty()) ReportMisuse("Run was given no scene. Put one in RunOptions::scenes.");
#ifdef BUTAI_PLAYTEST
    if (const auto parent = platform::Channel::ToParent()) playtest::RunWorker(game_, *parent, app::SaveSmallPicture);
#endif
    const std::optional<host::Settings> settings = app::ReadSettings(arguments_, game_);
    if (!settings) return 0;
    if (settings->playtest) {
#ifdef BUTAI_PLAYTEST
      return playtest::RunPlaytest(game_, *settings, arguments_);
#else
      throw InputError({}, "a playtest can't run in a browser; run it in a build for your own computer");
#endif
    }
    isHeadless_ = settings->headless;
    isPlayed_ = !settings->headless && !settings->ticks;
    run_.emplace(game_, *settings);
    return std::nullopt;
  }

  std::optional<int> Try(const platform::FrameFunction& step) {
    const auto prefix = [&] { return app::ProgramName(arguments_) + ": "; };
    try {
      const std::optional<int> status = step();
      if (status) run_.reset();
      return status;
    } catch (const InputError& error) {
      Fail((error.Where().file.empty() ? prefix() : "") + error.what());
    } catch (const std::bad_alloc&) {
      run_.reset();
      Fail(prefix() + "there isn't enough memory");
    } catch (const std::exception& error) {
      Fail(prefix() + error.what());
    }
    return host::kExitBadInput;
  }

  void Fail(const std::string& message) {
    run_.reset();
    platform::Log(message);
    // A script must not wait for a click.
    if (platform::IsDesktopProgram() && (isPlayed_ || !platform::HasErrorStream()))
      app::ShowError(game_.title.empty() ? app::ProgramName(arguments_) : game_.title, message);
  }

  std::vector<std::string> arguments_;
  const RunOptions& game_;
  std::optional<GameRun> run_;
  bool isHeadless_ = false;
  bool isPlayed_ = false;
};

}  // namespace

int Run(int argc, const char* const* argv, const RunOptions& options) {
  return Program(platform::Arguments(argc, argv), options).Run();
}

int Run(int argc, const char* const* argv, Scene scene) {
  return Run(argc, argv, RunOptions{.scenes = {{"main", std::move(scene)}}});
}

}  // namespace butai
