#include "paths.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <string>

namespace butai::test {

namespace fs = std::filesystem;

fs::path SourcePath(std::string_view relative) { return fs::path(BUTAI_SOURCE_DIR) / relative; }

fs::path ProgramPath(std::string_view name) {
  fs::path path = fs::path(BUTAI_BIN_DIR) / name;
#ifdef _WIN32
  path += ".exe";
#endif
  return path;
}

fs::path DataPath(std::string_view relative) {
  const char* folder = std::getenv("BUTAI_DATA_DIR");
  return fs::path(folder != nullptr ? folder : BUTAI_DATA_DIR) / relative;
}

ScratchFolder::ScratchFolder() {
  std::random_device device;
  do {
    root_ = fs::temp_directory_path() / ("butai-test-" + std::to_string(device()));
  } while (!fs::create_directory(root_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path ScratchFolder::Path(std::string_view name) const { return root_ / std::u8string(name.begin(), name.end()); }

fs::path ScratchFolder::Write(std::string_view name, std::string_view bytes) const {
  fs::path path = Path(name);
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

}  // namespace butai::test
