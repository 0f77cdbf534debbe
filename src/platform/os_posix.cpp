// The platform's functions on Linux and macOS.
#ifndef _WIN32

#include <fcntl.h>
#include <iconv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/auxv.h>
#endif

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <type_traits>

#include "platform/encoding.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "streams.hpp"

namespace butai::platform {
namespace {

// False if the file has been removed or renamed since it was opened.
bool IsStillNamed(int handle, const std::filesystem::path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(handle, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
         opened.st_ino == named.st_ino;
}

}  // namespace

std::optional<Converted> ConvertToUtf8(std::string_view bytes, const std::string& encoding) {
  // To iconv, an empty name means the locale's encoding, and a slash starts options.
  if (encoding.empty() || encoding.find('/') != std::string::npos) return std::nullopt;
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);

  std::string text;
  char* in = const_cast<char*>(bytes.data());
  std::size_t inLeft = bytes.size();
  std::array<char, 65536> block;
  // True if there is more to convert.
  const auto convertBlock = [&](char** from) {
    char* out = block.data();
    std::size_t outLeft = block.size();
    const bool full = iconv(converter.get(), from, &inLeft, &out, &outLeft) == SIZE_MAX && errno == E2BIG;
    text.append(block.data(), out);
    return full;
  };
  for (bool more = inLeft > 0; more;) more = convertBlock(&in);
  convertBlock(nullptr);  // Some converters hold the last letter back, in case an accent follows.
  return Converted{std::move(text), bytes.size() - inLeft};
}

std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode) {
  return std::fopen(path.c_str(), std::string(mode).c_str());
}

std::filesystem::path ToPath(std::string_view utf8) { return utf8; }

std::vector<std::string> Arguments(int argc, const char* const* argv) { return {argv, argv + argc}; }

std::string EnvironmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path ProgramFile() {
  std::error_code error;
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string name(size, '\0');
  if (_NSGetExecutablePath(name.data(), &size) != 0) return {};
  return std::filesystem::canonical(name.c_str(), error);
#else
  // Linux marks a program that was built again while it ran.
  constexpr std::string_view kReplaced = " (deleted)";
  std::string name = std::filesystem::read_symlink("/proc/self/exe", error).string();
  // A container may have no /proc.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the system gives it.
  if (error) return std::filesystem::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), error);
  if (name.ends_with(kReplaced)) name.resize(name.size() - kReplaced.size());
  return name;
#endif
}

std::filesystem::path UserDataFolder() {
  const auto folderIn = [](const char* variable) {
    const std::string value = EnvironmentVariable(variable);
    return std::filesystem::path(value.starts_with('/') ? value : "");
  };
  const std::filesystem::path home = folderIn("HOME");
#ifdef __APPLE__
  return home.empty() ? home : home / "Library/Application Support";
#else
  if (std::filesystem::path chosen = folderIn("XDG_DATA_HOME"); !chosen.empty()) return chosen;
  return home.empty() ? home : home / ".local/share";
#endif
}

bool SyncStream(std::FILE* stream) {
#ifdef __APPLE__
  if (fcntl(fileno(stream), F_FULLFSYNC) == 0) return true;  // fsync stops at the drive's cache
#endif
  return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

std::string SyncFolder(const std::filesystem::path& folder) {
  if (const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY); handle >= 0) {
    fsync(handle);
    close(handle);
  }
  return {};
}

std::optional<std::intptr_t> LockNewFile(const std::filesystem::path& path, std::FILE* stream) {
  // Another program may have found the file before it was locked. On a file system with no locks, none can remove it.
  const bool isTaken = flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (isTaken || !IsStillNamed(fileno(stream), path)) {
    errno = EEXIST;
    return std::nullopt;
  }
  const int copy = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);  // a lock lasts until every copy is closed
  return copy >= 0 ? std::optional<std::intptr_t>(copy) : std::nullopt;
}

void ReleaseLock(std::intptr_t lock) { close(static_cast<int>(lock)); }

void RemoveIfUnlocked(const std::filesystem::path& path) {
  const int handle = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);  // NFS locks only for a writer
  if (handle < 0) return;
  if (flock(handle, LOCK_EX | LOCK_NB) == 0 && IsStillNamed(handle, path)) unlink(path.c_str());
  close(handle);
}

std::filesystem::path ResourceFolder() {
  std::filesystem::path folder = ProgramFile().parent_path();
#ifdef __APPLE__
  if (folder.filename() == "MacOS" && std::filesystem::exists(folder.parent_path() / "Resources/assets")) {
    folder = folder.parent_path() / "Resources";
  }
#endif
  return folder;
}

std::vector<std::string> SystemFontFiles() {
#ifdef __APPLE__
  const std::string folder = "/System/Library/Fonts/";
  const auto names = {"ヒラギノ角ゴシック W4.ttc", "Hiragino Sans GB.ttc", "Helvetica.ttc"};
#else
  const std::string folder = "/usr/share/fonts/";
  const auto names = {"truetype/vlgothic/VL-PGothic-Regular.ttf",
                      "vl-pgothic-fonts/VL-PGothic-Regular.ttf",
                      "opentype/noto/NotoSansCJK-Regular.ttc",
                      "noto-cjk/NotoSansCJK-Regular.ttc",
                      "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
                      "truetype/fonts-japanese-gothic.ttf",
                      "truetype/dejavu/DejaVuSans.ttf",
                      "dejavu-sans-fonts/DejaVuSans.ttf",
                      "TTF/DejaVuSans.ttf"};
#endif
  std::vector<std::string> paths;
  for (const char* name : names) paths.push_back(folder + name);
  return paths;
}

bool MayHaveDisplay() {
#ifdef __APPLE__
  return true;
#else
  return !EnvironmentVariable("DISPLAY").empty() || !EnvironmentVariable("WAYLAND_DISPLAY").empty();
#endif
}

bool IsDesktopProgram() {
#ifdef BUTAI_SHIPPED
  return true;
#else
  return false;
#endif
}

bool HasErrorStream() { return true; }

}  // namespace butai::platform

#endif
