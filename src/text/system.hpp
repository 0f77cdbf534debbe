// The few things that Windows does one way and other systems another.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace butai::text {

enum class CodePage { ShiftJis = 932, Western = 1252 };

/// `bytes` in UTF-8, or nothing if they aren't text of that code page.
std::optional<std::string> FromCodePage(std::string_view bytes, CodePage page);

/// `fopen` for any file name.
std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode);

}  // namespace butai::text
