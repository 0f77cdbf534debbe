// The platform's functions on Windows.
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
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>

#include "platform/encoding.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "streams.hpp"

namespace butai::platform {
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

bool hasErrorStream = true;

constexpr UINT kUtf16Little = 1200;
constexpr UINT kUtf16Big = 1201;

// Windows numbers its encodings. `name` is as iconv has it.
std::optional<UINT> CodePageNamed(std::string name) {
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  constexpr std::pair<std::string_view, UINT> kNames[] = {
      {"UTF8", CP_UTF8}, {"UTF16", kUtf16Little}, {"UTF16LE", kUtf16Little}, {"UTF16BE", kUtf16Big},
      {"SHIFTJIS", 932}, {"SJIS", 932},           {"WINDOWS31J", 932},       {"EUCJP", 20932},
      {"GBK", 936},      {"GB2312", 936},         {"GB18030", 54936},        {"EUCKR", 949},
      {"BIG5", 950},     {"LATIN1", 28591},       {"KOI8R", 20866},          {"MACINTOSH", 10000}};
  for (const auto& [known, page] : kNames) {
    if (name == known) return page;
  }
  // These are followed by a number: CP932 is page 932, and ISO-8859-2 is page 28592.
  constexpr std::pair<std::string_view, UINT> kPrefixes[] = {{"CP", 0}, {"WINDOWS", 0}, {"ISO8859", 28590}};
  for (const auto& [prefix, base] : kPrefixes) {
    if (!name.starts_with(prefix)) continue;
    UINT number = 0;
    const char* end = name.data() + name.size();
    const bool isNumber = std::from_chars(name.data() + prefix.size(), end, number).ptr == end;
    if (isNumber && number > 0 && IsValidCodePage(base + number) != 0) return base + number;
  }
  return std::nullopt;
}

// Nothing unless all of the bytes are valid.
std::optional<std::wstring> FromCodePage(std::string_view bytes, UINT page) {
  if (bytes.empty() || (page != kUtf16Little && page != kUtf16Big)) return Widen(bytes, page, MB_ERR_INVALID_CHARS);
  // MultiByteToWideChar doesn't take UTF-16, which is what a wide string holds already.
  if (bytes.size() % 2 != 0) return std::nullopt;
  std::wstring wide(bytes.size() / 2, L'\0');
  std::memcpy(wide.data(), bytes.data(), bytes.size());
  if (page == kUtf16Big) {
    for (wchar_t& unit : wide) unit = _byteswap_ushort(unit);
  }
  const int size = static_cast<int>(wide.size());
  if (WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), size, nullptr, 0, nullptr, nullptr) == 0) {
    return std::nullopt;
  }
  return wide;
}

bool IsOpen(DWORD standardStream) { return GetFileType(GetStdHandle(standardStream)) != FILE_TYPE_UNKNOWN; }

// A desktop program starts with no console. If it was started from one, what is not redirected goes there.
void AttachParentConsole() {
  const bool hasOutput = IsOpen(STD_OUTPUT_HANDLE);
  const bool hasErrors = IsOpen(STD_ERROR_HANDLE);
  const bool isAttached = !(hasOutput && hasErrors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  // Writing to a stream that was never opened fails, and Run reports that.
  const char* device = isAttached ? "CONOUT$" : "NUL";
  if (!hasOutput) std::ignore = std::freopen(device, "w", stdout);
  if (!hasErrors) std::ignore = std::freopen(device, "w", stderr);
  hasErrorStream = hasErrors || isAttached;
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

std::optional<Converted> ConvertToUtf8(std::string_view bytes, const std::string& encoding) {
  const std::optional<UINT> page = CodePageNamed(encoding);
  if (!page) return std::nullopt;
  if (const auto wide = FromCodePage(bytes, *page)) return Converted{Narrow(*wide), bytes.size()};

  // Windows doesn't say where the text is invalid, so it is read again one character at a time.
  constexpr std::size_t kLongestCharacter = 4;
  Converted converted;
  for (std::size_t size = 1; size <= kLongestCharacter && converted.bytesRead + size <= bytes.size(); ++size) {
    if (const auto wide = FromCodePage(bytes.substr(converted.bytesRead, size), *page)) {
      converted.text += Narrow(*wide);
      converted.bytesRead += std::exchange(size, 0);
    }
  }
  return converted;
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
  if (IsDesktopProgram()) AttachParentConsole();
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

std::string EnvironmentVariable(const char* name) {
  std::wstring value(32768, L'\0');  // the longest value there is
  value.resize(GetEnvironmentVariableW(ToPath(name).c_str(), value.data(), static_cast<DWORD>(value.size())));
  return Narrow(value);
}

std::filesystem::path UserDataFolder() { return ToPath(EnvironmentVariable("APPDATA")); }

bool SyncStream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

// NTFS keeps a journal of renamings.
std::string SyncFolder(const std::filesystem::path& /*folder*/) { return {}; }

// The lock is a second handle, which unlike the stream's allows renaming. Until it exists, the stream's protects the
// file.
std::optional<std::intptr_t> LockNewFile(const std::filesystem::path& path, std::FILE* /*stream*/) {
  HANDLE handle = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle != INVALID_HANDLE_VALUE) return reinterpret_cast<std::intptr_t>(handle);
  errno = EACCES;
  return std::nullopt;
}

void ReleaseLock(std::intptr_t lock) { CloseHandle(reinterpret_cast<HANDLE>(lock)); }

void RemoveIfUnlocked(const std::filesystem::path& path) {
  // With no sharing, this fails while any program has the file open.
  HANDLE handle = CreateFileW(path.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
}

std::filesystem::path ResourceFolder() { return ProgramFile().parent_path(); }

std::vector<std::string> SystemFontFiles() {
  const std::string windows = EnvironmentVariable("WINDIR");
  std::vector<std::string> paths;
  for (const char* name : {"YuGothM.ttc", "meiryo.ttc", "msgothic.ttc", "segoeui.ttf", "seguisym.ttf"}) {
    paths.push_back((windows.empty() ? "C:/Windows" : windows) + "/Fonts/" + name);
  }
  return paths;
}

bool MayHaveDisplay() { return true; }

bool IsDesktopProgram() {
  const auto* image = reinterpret_cast<const char*>(GetModuleHandleW(nullptr));
  const LONG headers = reinterpret_cast<const IMAGE_DOS_HEADER*>(image)->e_lfanew;
  return reinterpret_cast<const IMAGE_NT_HEADERS*>(image + headers)->OptionalHeader.Subsystem ==
         IMAGE_SUBSYSTEM_WINDOWS_GUI;
}

bool HasErrorStream() { return hasErrorStream; }

}  // namespace butai::platform

#endif
