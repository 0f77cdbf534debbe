#include "platform/paths.hpp"

namespace butai::platform {

namespace fs = std::filesystem;

std::string ToUtf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path FollowLinks(fs::path path) {
  std::error_code error;
  for (int links = 0; links < 40 && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

fs::path UnusedName(const fs::path& path, const std::string& suffix) {
  for (int attempt = 1;; ++attempt) {
    fs::path name = path;
    name += suffix + (attempt > 1 ? std::to_string(attempt) : "");
    std::error_code error;
    if (!fs::exists(name, error)) return name;
  }
}

}  // namespace butai::platform
