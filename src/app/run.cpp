#include <cstdio>
#include <new>

#include "butai/core/misuse.hpp"
#include "command_line.hpp"
#include "front_end.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"

namespace butai {
namespace {

int PlayGame(const std::vector<std::string>& arguments, const RunOptions& game) {
  if (game.scenes.empty()) ReportMisuse("Run was given no scene. Put one in RunOptions::scenes.");
  const std::optional<host::Settings> settings = app::ReadSettings(arguments, game);
  if (!settings) return 0;
  // A picture that can't be written is better refused before a long run than after it.
  if (!settings->screenshot.empty()) const platform::OutputFile probe(settings->screenshot);

  // It listens from before the first scene is built, so that a window shows that scene's warnings too.
  std::optional<platform::LogListener> log;
  if (!settings->headless) log.emplace();
  host::Session session(game, *settings);
  {
    const std::unique_ptr<app::FrontEnd> frontEnd =
        log ? app::OpenWindow(session, game, *settings, *log) : app::OpenHeadless(session, *settings);
    platform::RunMainLoop([&] { return frontEnd->Frame(); });
  }
  const int status = session.Finish();
  if (!settings->screenshot.empty()) app::SaveScreenshot(session.GetStage(), settings->screenshot);
  if (settings->headless || settings->ticks) std::printf("%s\n", session.Summary().c_str());
  if (std::fflush(stdout) != 0) throw InputError({}, "the output can't be written");
  return status;
}

}  // namespace

int Run(int argc, const char* const* argv, const RunOptions& options) {
  const std::vector<std::string> arguments = platform::Arguments(argc, argv);
  const std::string program = app::ProgramName(arguments) + ": ";
  try {
    return PlayGame(arguments, options);
  } catch (const InputError& error) {
    platform::Log((error.Where().file.empty() ? program : "") + error.what());
  } catch (const std::bad_alloc&) {
    platform::Log(program + "there isn't enough memory");
  } catch (const std::exception& error) {
    platform::Log(program + error.what());
  }
  return host::kExitBadInput;
}

int Run(int argc, const char* const* argv, Scene scene) {
  return Run(argc, argv, RunOptions{.scenes = {{"main", std::move(scene)}}});
}

}  // namespace butai
