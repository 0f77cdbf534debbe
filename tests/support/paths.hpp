// Where tests find the project, its programs and the public data.
#pragma once

#include <filesystem>
#include <string_view>

namespace butai::test {

std::filesystem::path SourcePath(std::string_view relative);
std::filesystem::path ProgramPath(std::string_view name);
/// A path under BUTAI_DATA_DIR, from the environment or else from CMake.
std::filesystem::path DataPath(std::string_view relative);

/// A new empty folder, removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// `name` is UTF-8.
  [[nodiscard]] std::filesystem::path Path(std::string_view name = {}) const;
  /// Writes the bytes as they are, and returns the file's path.
  std::filesystem::path Write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path root_;
};

}  // namespace butai::test

#define SKIP_WITHOUT_DATA(relative)                                \
  if (!std::filesystem::exists(::butai::test::DataPath(relative))) \
  GTEST_SKIP() << "needs public data: no " << (relative) << " under BUTAI_DATA_DIR"
