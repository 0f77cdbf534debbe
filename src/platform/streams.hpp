// What C's streams lack, on each system.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace butai::platform {

/// `fopen` for any file name.
std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode);

/// Waits until what was flushed is on the disk itself. False, with `errno` set, if that fails.
bool SyncStream(std::FILE* stream);
/// Makes a rename within the folder survive a loss of power, where the system needs to be told.
void SyncFolder(const std::filesystem::path& folder);

}  // namespace butai::platform
