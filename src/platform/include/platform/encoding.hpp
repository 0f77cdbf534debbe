// The system's converter from other encodings to UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace butai::platform {

struct Converted {
  /// UTF-8.
  std::string text;
  /// The conversion stops at the first invalid character, and this is then less than the number of bytes.
  std::size_t bytesRead = 0;
};

/// `encoding` is a name that iconv has, such as CP932 or UTF-16LE. Nothing if the system doesn't know it.
std::optional<Converted> ConvertToUtf8(std::string_view bytes, const std::string& encoding);

}  // namespace butai::platform
