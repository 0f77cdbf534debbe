// How one run of a game is set up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "butai/stage/input.hpp"

namespace butai::host {

struct GivenFlag {
  std::string name;
  std::string value;

  bool operator==(const GivenFlag&) const = default;
};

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
  std::string tuning{};
  std::string recordSound{};
  bool mute = false;
  /// Unset to leave it to the game.
  std::optional<bool> fullScreen{};
  int width = 1280;
  int height = 720;
  bool playtest = false;
  std::string findings = "findings";
  float hangSeconds = 5;
  /// For the first scene. Later ones get it with each tick's input.
  detail::KeyboardLayout keyboardLayout{};
};

}  // namespace butai::host
