// What a game's command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/arguments.hpp"

namespace butai::app {

/// All that decides how a game begins, apart from its files.
struct Setup {
  std::string program{};
  std::uint64_t seed = 1;
  /// Empty for the game's first.
  std::string scene{};
  std::vector<GivenFlag> flags{};
};

/// The names of files are empty where there is none.
struct Settings {
  Setup setup{};
  bool headless = false;
  std::optional<std::int64_t> ticks{};
  int threads = 1;
  std::string input{};
  std::string trace{};
  int traceEvery = 1;
  std::string screenshot{};
  std::string record{};
  std::string replay{};
  bool checkSnapshots = false;
  int historyMegabytes = 256;
  std::string save{};
  bool noSave = false;
  std::string recordSound{};
  bool mute = false;
  /// Unset to leave it to the game.
  std::optional<bool> fullScreen{};
  int width = 1280;
  int height = 720;
};

/// `arguments` begin with the program's path. Gives nothing once it has answered --help or --version.
/// Throws InputError.
std::optional<Settings> ReadSettings(std::vector<std::string> arguments, const RunOptions& game);

/// Throws InputError if a file that the game reads is one that the settings would overwrite.
void RefuseOutputAsInput(const Settings& settings, const std::string& path);

/// "horde" for "bin/horde.exe".
std::string ProgramName(const std::vector<std::string>& arguments);

}  // namespace butai::app
