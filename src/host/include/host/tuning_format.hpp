// The text of a tuning file: TOML, with a table for each group.
#pragma once

#include <span>
#include <string>

#include "text/decode.hpp"
#include "tuning/tuning_system.hpp"

namespace butai::host {

/// Throws InputError with the line. A name that is none of `tunables` gets only a warning.
detail::TunedValues ParseTuning(std::string bytes, const std::string& file,
                                std::span<const detail::TunableInfo> tunables,
                                const text::WarningSink& warn = text::LogWarning);

/// The file with one value set, in UTF-8. Its comments, order and line ends stay. Throws InputError if it is not TOML.
std::string WithTunedValue(std::string bytes, const std::string& file, const detail::TunableInfo& tunable,
                           double value);

}  // namespace butai::host
