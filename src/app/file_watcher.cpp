#include "app/file_watcher.hpp"

#include "platform/files.hpp"

namespace butai::app {

FileWatcher::Stamp FileWatcher::StampOf(const std::string& path) {
  const std::filesystem::path file = platform::ToPath(path);
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  return {std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error)};
}

void FileWatcher::Watch(const std::string& path, const std::string& name) {
  const Stamp stamp = StampOf(path);
  files_[path] = {stamp, stamp, name};
}

std::vector<std::string> FileWatcher::TakeSaved() {
  bool isSettled = true;
  for (auto& [path, file] : files_) {
    const Stamp stamp = StampOf(path);
    if (std::exchange(file.seen, stamp) != stamp) isSettled = false;
  }
  std::vector<std::string> saved;
  for (auto& [path, file] : files_) {
    if (isSettled && std::exchange(file.reported, file.seen) != file.seen) saved.push_back(file.name);
  }
  return saved;
}

}  // namespace butai::app
