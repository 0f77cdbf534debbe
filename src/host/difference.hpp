#pragma once

#include <optional>
#include <string>

#include "butai/stage/stage.hpp"

namespace butai::host {

/// Nothing if their hashes agree. Otherwise it names the first object that differs, and the field if it can.
std::optional<std::string> FirstDifference(const Stage& stage, const Stage& copy);

}  // namespace butai::host
