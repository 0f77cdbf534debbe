#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace butai::host {

/// Notices saved files by their times and sizes, which works for editors that write in place and those that rename.
class FileWatcher {
 public:
  /// Call it just before reading the file, which need not exist. `name` is what the game calls it.
  void Watch(const std::string& path, const std::string& name);
  /// The names of the files that have changed, once none has changed since the last call: a save takes a moment, and
  /// may be of several files.
  std::vector<std::string> TakeSaved();

 private:
  using Version = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  struct Watched {
    Version reported;
    Version seen;
    std::string name;
  };

  static Version VersionOf(const std::string& path);

  std::map<std::string, Watched> files_;
};

}  // namespace butai::host
