#include <cstdio>
#include <new>

#include "app/windowed.hpp"
#include "butai/core/misuse.hpp"
#include "platform/process.hpp"

namespace butai {
namespace {

int PlayGame(const std::vector<std::string>& arguments, const RunOptions& game) {
  if (game.scenes.empty()) ReportMisuse("Run was given no scene. Put one in RunOptions::scenes.");
  const std::optional<app::Settings> settings = app::ReadSettings(arguments, game);
  if (!settings) return 0;
  // A picture that can't be written is better refused before a long run than after it.
  if (!settings->screenshot.empty()) const platform::OutputFile probe(settings->screenshot);

  app::Session session(game, *settings);
  if (!settings->recordSound.empty()) {
    app::PlayIntoSoundFile(session, settings->recordSound);
  } else if (settings->headless) {
    while (!session.IsOver()) session.Step({});
  } else {
    app::PlayInWindow(session, game, *settings);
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
    std::fprintf(stderr, "%s%s\n", error.Where().file.empty() ? program.c_str() : "", error.what());
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%sthere isn't enough memory\n", program.c_str());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s%s\n", program.c_str(), error.what());
  }
  return app::kExitBadInput;
}

int Run(int argc, const char* const* argv, Scene scene) {
  return Run(argc, argv, RunOptions{.scenes = {{"main", std::move(scene)}}});
}

}  // namespace butai
