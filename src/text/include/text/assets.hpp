// Finding a game's files beside its program, whatever the working folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace butai::text {

/// Where a file of that name is looked for, in order: in assets/<the program's name>/ and in assets/ beside the
/// program, and then in the working folder. A full path has only its own place.
std::vector<std::string> AssetPlaces(const std::string& name);
/// The first of those places that holds something.
std::optional<std::string> FindAsset(const std::string& name);

/// Finds and reads a file. Throws InputError, which says where it looked.
std::string ReadAsset(const std::string& name);
/// The same, but nothing in place of an error.
std::optional<std::string> TryReadAsset(const std::string& name);
/// The cause to give when a file was not found, or could not be read.
std::string WhyNoAsset(const std::string& name);

/// Tells what was typed on the command line. A file that is named there means the one in the working folder, and so
/// do the files beside it, to which it may refer: for those, the working folder comes first.
void SetTypedNames(const std::vector<std::string>& names);

}  // namespace butai::text
