// What the subcommands share. Each has a file of its own, and a row in main.cpp.
#pragma once

#include <functional>
#include <string>

#include "butai/level/read.hpp"

namespace CLI {
class App;
}

namespace butai::tool {

inline constexpr int kExitSuccess = 0;
/// No path, or a mismatch.
inline constexpr int kExitNegative = 1;
inline constexpr int kExitBadInput = 2;

enum class Output { ForPeople, Json };

/// Runs a subcommand once its flags are parsed, and returns the exit status. For bad input it throws InputError.
using Action = std::function<int(Output)>;

/// Each adds its flags to `command`; --json is added for it.
Action AddCheckCommand(CLI::App& command);
Action AddNewCommand(CLI::App& command);
Action AddPathCommand(CLI::App& command);

/// The flags that say how to read a level: --legend, --costs, --layer, --name, --encoding and --scale.
class LevelFlags {
 public:
  void AddTo(CLI::App& command);
  /// Reads a level as the flags say, and prints its warnings.
  [[nodiscard]] level::Level Read(const std::string& path) const;
  [[nodiscard]] const std::string& Encoding() const { return options_.encoding; }

 private:
  level::ReadOptions options_;
  std::string legend_;
  std::string scale_ = "1";
};

}  // namespace butai::tool
