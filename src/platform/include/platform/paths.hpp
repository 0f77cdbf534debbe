// Names of files, and the folders that the system provides. A path in a string is UTF-8 on every system.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace butai::platform {

std::filesystem::path ToPath(std::string_view utf8);
std::string ToUtf8(const std::filesystem::path& path);
/// The file that a link leads to, which need not exist; any other path as it is.
std::filesystem::path FollowLinks(std::filesystem::path path);
/// `path` with the suffix, and a number too if that name is taken.
std::filesystem::path UnusedName(const std::filesystem::path& path, const std::string& suffix);

/// The file of the running program; empty if the system won't say.
std::filesystem::path ProgramFile();
/// Where the program's assets folder is: beside the program, or in the Resources of a macOS bundle.
std::filesystem::path ResourceFolder();
/// Where the user's programs keep their data; empty if the user has no such folder. It may not exist yet.
std::filesystem::path UserDataFolder();
/// Fonts that the system may have, best first. Those that cover Japanese are best.
std::vector<std::string> SystemFontFiles();

}  // namespace butai::platform
