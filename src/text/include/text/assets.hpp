// Finding a game's files beside its program, whatever the working folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace butai::text {

/// Where a file of that name is looked for, in order: in assets/<the program's name>/ and in assets/ beside the
/// program, and then in the working folder. An absolute path is used as it is.
std::vector<std::string> AssetPlaces(const std::string& name);
/// The first of those paths that exists.
std::optional<std::string> FindAsset(const std::string& name);

/// Finds and reads a file. Throws InputError, which says where it looked.
std::string ReadAsset(const std::string& name);
/// The same, but nothing in place of an error.
std::optional<std::string> TryReadAsset(const std::string& name);
/// The cause to give when a file was not found, or could not be read.
std::string WhyNoAsset(const std::string& name);

/// Gives the arguments of the command line. For a file that is named there, and for the files beside it (such as its
/// tilesets), the working folder is searched first.
void SetTypedNames(const std::vector<std::string>& names);

}  // namespace butai::text
