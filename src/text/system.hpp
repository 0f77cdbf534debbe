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

/// The file of the running program; empty if the system won't say.
std::filesystem::path ProgramFile();
/// Where the user's programs keep their data; empty if the user has no such folder. It may not exist yet.
std::filesystem::path UserDataFolder();

/// Waits until what was flushed is on the disk itself. False, with `errno` set, if it can't get there.
bool SyncStream(std::FILE* stream);
/// Makes a renaming within the folder outlast a loss of power, where the system needs to be told.
void SyncFolder(const std::filesystem::path& folder);

}  // namespace butai::text
