#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "butai/app.hpp"
#include "host/settings.hpp"

namespace butai::app {

using host::GivenFlag;

/// Splits `arguments`, which don't include the program's name, into the known flags in the order of typing.
/// Gives nothing once it has answered --help or --version. Throws InputError.
std::optional<std::vector<GivenFlag>> SplitArguments(const std::string& program, std::vector<std::string> arguments,
                                                     std::span<const CommandFlag> common,
                                                     std::span<const CommandFlag> own);

}  // namespace butai::app
