// The system's converter for text that is not Unicode.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace butai::platform {

enum class CodePage { ShiftJis = 932, Western = 1252 };

/// `bytes` in UTF-8, or nothing if they aren't text of that code page.
std::optional<std::string> FromCodePage(std::string_view bytes, CodePage page);

}  // namespace butai::platform
