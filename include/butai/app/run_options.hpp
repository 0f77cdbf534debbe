// What a game tells Run about itself.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "butai/stage/save_data.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

/// What was typed after a flag. A value that doesn't fit ends the program with a message and exit status 2.
class FlagValue {
 public:
  FlagValue(std::string flag, std::string text) : flag_(std::move(flag)), text_(std::move(text)) {}

  /// In UTF-8. Give a file's name to Stage::ReadFile, so that replays hold the file.
  [[nodiscard]] const std::string& Text() const { return text_; }
  [[nodiscard]] int Int(int low, int high) const;
  [[nodiscard]] float Float(float low, float high) const;
  /// Exactly `count` whole numbers between commas, such as "3,4".
  [[nodiscard]] std::vector<int> Ints(std::size_t count, int low, int high) const;
  /// Exactly `count` numbers between commas, such as "3,0,-1.5".
  [[nodiscard]] std::vector<float> Floats(std::size_t count, float low, float high) const;
  /// Throws InputError. `wanted` ends the sentence "--flag must be ...".
  [[noreturn]] void Refuse(const std::string& wanted) const;

 private:
  std::string flag_;
  std::string text_;
};

/// A flag of the game's own. Replays hold it.
struct CommandFlag {
  /// Such as "--enemies".
  std::string name{};
  /// What --help calls its value, such as "N". Empty if it takes none.
  std::string valueName{};
  std::string help{};
  /// Runs each time that the flag is given, before any scene is built.
  std::function<void(const FlagValue&)> take{};
  /// It may be given more than once.
  bool repeats = false;
};

struct NamedScene {
  std::string name{};
  Scene build{};
};

struct SaveOptions {
  /// Of the game's folder within the user's data folder. By default the program's name.
  std::string name{};
  /// Raise it when keys change their meaning. A save of a later version is left alone.
  int version = 1;
  /// Brings a save of an earlier version up to date, before the first scene is built.
  std::function<void(SaveData& save, int fromVersion)> migrate{};
};

struct RunOptions {
  /// Of the window. By default the program's name.
  std::string title{};
  /// What the game's own buttons do, for the line of help on screen: "Space: jump".
  std::string help{};
  /// The game starts in the first, unless --scene names another.
  std::vector<NamedScene> scenes{};
  std::vector<CommandFlag> flags{};
  int ticksPerSecond = 60;
  SaveOptions save{};
  /// Shows the line of help and the frame rate. A game with a HUD of its own turns it off.
  bool showHelp = true;
  /// Starts in full screen, unless --window is given.
  bool fullScreen = false;
};

}  // namespace butai
