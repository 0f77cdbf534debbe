#include "host/file_watcher.hpp"

#include "platform/files.hpp"

namespace butai::host {

FileWatcher::Version FileWatcher::VersionOf(const std::string& path) {
  const std::filesystem::path file = platform::ToPath(path);
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  return {std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error)};
}

void FileWatcher::Watch(const std::string& path, const std::string& name) {
  const Version version = VersionOf(path);
  files_[path] = {version, version, name};
}

std::vector<std::string> FileWatcher::TakeSaved() {
  bool isQuiet = true;
  for (auto& [path, file] : files_) {
    const Version version = VersionOf(path);
    if (std::exchange(file.seen, version) != version) isQuiet = false;
  }
  std::vector<std::string> saved;
  for (auto& [path, file] : files_) {
    if (isQuiet && std::exchange(file.reported, file.seen) != file.seen) saved.push_back(file.name);
  }
  return saved;
}

}  // namespace butai::host
