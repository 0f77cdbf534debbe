#include "text/system.hpp"

#include "text/files.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// shellapi.h needs windows.h first.
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <algorithm>
#else
#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace butai::text {

#ifdef _WIN32
namespace {

std::optional<std::wstring> Widen(std::string_view bytes, UINT page, DWORD flags) {
  if (bytes.empty()) return std::wstring();
  const int size = static_cast<int>(bytes.size());
  std::wstring wide(MultiByteToWideChar(page, flags, bytes.data(), size, nullptr, 0), L'\0');
  if (wide.empty()) return std::nullopt;
  MultiByteToWideChar(page, flags, bytes.data(), size, wide.data(), static_cast<int>(wide.size()));
  return wide;
}

std::string Narrow(std::wstring_view wide) {
  const int size = static_cast<int>(wide.size());
  std::string text(WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, nullptr, 0, nullptr, nullptr), '\0');
  WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), static_cast<int>(text.size()), nullptr, nullptr);
  return text;
}

// Without it, a Japanese console reads the program's messages as Shift-JIS.
class Utf8Console {
 public:
  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    std::fflush(nullptr);
    if (before_ != 0) SetConsoleOutputCP(before_);
  }

 private:
  UINT before_ = GetConsoleOutputCP();
};

}  // namespace

std::optional<std::string> FromCodePage(std::string_view bytes, CodePage page) {
  const auto wide = Widen(bytes, static_cast<UINT>(page), MB_ERR_INVALID_CHARS);
  if (!wide) return std::nullopt;
  return Narrow(*wide);
}

std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode) {
  if (mode != "wbx") return _wfsopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str(), _SH_DENYNO);
  // MinGW's C library doesn't know the x.
  const int handle = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  if (handle < 0) return nullptr;
  std::FILE* stream = _fdopen(handle, "wb");
  if (stream == nullptr) _close(handle);
  return stream;
}

std::filesystem::path ToPath(std::string_view utf8) { return Widen(utf8, CP_UTF8, 0).value_or(L""); }

std::vector<std::string> Arguments(int argc, const char* const* argv) {
  std::vector<std::string> arguments(argv, argv + argc);
  // Any but the program's own were made by the caller, in UTF-8. MinGW gives `main` a copy, so the text is compared.
  if (__argv == nullptr || !std::equal(arguments.begin(), arguments.end(), __argv, __argv + __argc)) return arguments;
  static const Utf8Console kConsole;
  int count = 0;
  if (wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count)) {
    for (int i = 0; i < count && count == argc; ++i) arguments[i] = Narrow(wide[i]);
    LocalFree(wide);
  }
  return arguments;
}

std::filesystem::path ProgramFile() {
  std::wstring name(32768, L'\0');  // the longest path there is
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

std::filesystem::path UserDataFolder() {
  std::wstring folder(32768, L'\0');
  folder.resize(GetEnvironmentVariableW(L"APPDATA", folder.data(), static_cast<DWORD>(folder.size())));
  return folder;
}

bool SyncStream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

// NTFS keeps a journal of renamings.
void SyncFolder(const std::filesystem::path& /*folder*/) {}

#else

std::optional<std::string> FromCodePage(std::string_view bytes, CodePage page) {
  iconv_t converter = iconv_open("UTF-8", page == CodePage::ShiftJis ? "CP932" : "CP1252");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;

  std::optional<std::string> text{std::in_place};
  char* in = const_cast<char*>(bytes.data());
  std::size_t inLeft = bytes.size();
  std::array<char, 4096> block{};
  while (text && inLeft > 0) {
    char* out = block.data();
    std::size_t outLeft = block.size();
    const bool stopped = iconv(converter, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1);
    if (stopped && errno != E2BIG) {
      text.reset();
    } else {
      text->append(block.data(), out);
    }
  }
  iconv_close(converter);
  return text;
}

std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode) {
  return std::fopen(path.c_str(), std::string(mode).c_str());
}

std::filesystem::path ToPath(std::string_view utf8) { return utf8; }

std::vector<std::string> Arguments(int argc, const char* const* argv) { return {argv, argv + argc}; }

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
  if (name.ends_with(kReplaced)) name.resize(name.size() - kReplaced.size());
  return name;
#endif
}

std::filesystem::path UserDataFolder() {
  const auto folderIn = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr && value[0] == '/' ? value : "");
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

void SyncFolder(const std::filesystem::path& folder) {
  const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
  if (handle < 0) return;
  fsync(handle);
  close(handle);
}

#endif

}  // namespace butai::text
