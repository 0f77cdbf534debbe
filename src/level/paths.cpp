#include "level/paths.hpp"

#include <algorithm>

namespace butai::level {

std::string PathBeside(const std::string& file, std::string_view relative) {
  std::string path(relative);
  std::replace(path.begin(), path.end(), '\\', '/');
  const bool absolute = path.starts_with('/') || (path.size() > 1 && path[1] == ':');
  // Plain text and not std::filesystem, so that a replay asks for the same path on every system.
  return absolute ? path : file.substr(0, file.find_last_of("/\\") + 1) + path;
}

}  // namespace butai::level
