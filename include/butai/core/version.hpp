#pragma once

#include <string_view>

namespace butai {

/// The library's version, as major.minor.patch.
inline constexpr std::string_view kVersion = "0.2.0";

}  // namespace butai
