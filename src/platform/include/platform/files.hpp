// Reading and writing files. Paths are UTF-8 on every system, and failures throw InputError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "butai/core/input_error.hpp"
#include "platform/paths.hpp"

namespace butai::platform {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

/// The file's bytes as they are. One over kMaxFileBytes is refused unread.
std::string ReadFile(const std::string& path);
/// The same, but nothing in place of an error.
std::optional<std::string> TryReadFile(const std::string& path);
/// The cause to give when TryReadFile has returned nothing.
std::string WhyUnreadable(const std::string& path);

/// A file that appears whole or not at all: until Commit, an earlier file of the same name stays as it was.
/// The bytes go to a draft in the same folder. Drafts that killed programs left there are removed first.
/// Devices and pipes can't be replaced, so they are written directly.
class OutputFile {
 public:
  /// Fails at once if the file can't be made.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes what was never committed.
  ~OutputFile();

  void Write(std::string_view bytes);
  /// Hands what is written to the system, so that it outlives a crash of the program.
  void Flush();
  /// Puts the file in place and goes on writing at its end, for a log that must outlive a crash.
  void Publish();
  /// Puts the file in place and closes it.
  void Commit();
  /// The same, and waits for the disk, so that even a loss of power leaves the earlier file or this one.
  void CommitDurably();
  /// True while there is a file to put in place; never for a device.
  [[nodiscard]] bool IsDraft() const { return !draft_.empty(); }

 private:
  [[noreturn]] void Fail(std::error_code reason);
  void OpenDraft();
  void Discard();
  void ForgetDraft();

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // empty once the bytes go straight to the target
  std::optional<std::intptr_t> draftLock_;
  std::FILE* stream_ = nullptr;
};

/// Writes the file whole, or leaves an earlier one as it was.
void WriteFile(const std::string& path, std::string_view bytes);

}  // namespace butai::platform
