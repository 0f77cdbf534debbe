// What C's streams lack, on each system.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace butai::platform {

/// `fopen` for any file name.
std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode);

/// Waits until what was flushed is on the disk itself. False, with `errno` set, if that fails.
bool SyncStream(std::FILE* stream);
/// Makes a rename within the folder survive a loss of power, where the system needs to be told. A browser copies
/// the folder to its storage. Returns the cause if the files are not kept, and otherwise nothing.
std::string SyncFolder(const std::filesystem::path& folder);

/// Marks a new file as in use, so that RemoveIfUnlocked leaves it, in any program. The lock outlasts the stream and
/// lets the file be renamed or removed. The system releases it if the program is killed. Empty, with `errno` set, if
/// that fails; EEXIST means that another program has taken the file, so try another name.
std::optional<std::intptr_t> LockNewFile(const std::filesystem::path& path, std::FILE* stream);
void ReleaseLock(std::intptr_t lock);
/// Does nothing if it can't.
void RemoveIfUnlocked(const std::filesystem::path& path);

}  // namespace butai::platform
