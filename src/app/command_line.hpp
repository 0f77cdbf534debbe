// What a game's command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"

namespace butai::app {

using host::Settings;

/// `arguments` begin with the program's path. Gives nothing once it has answered --help or --version.
/// Throws InputError.
std::optional<Settings> ReadSettings(std::vector<std::string> arguments, const RunOptions& game);

/// "horde" for "bin/horde.exe".
std::string ProgramName(const std::vector<std::string>& arguments);

}  // namespace butai::app
