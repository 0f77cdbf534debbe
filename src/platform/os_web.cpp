// The platform's functions in a browser. Files are in memory, and web/library.js has the other half.
#include <cstdlib>
#include <utility>

#include "platform/browser.hpp"
#include "platform/encoding.hpp"
#include "platform/log.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "streams.hpp"

namespace {

const butai::platform::FrameFunction* mainLoopFrame = nullptr;
std::function<void(const std::string&)> finishReplay;

}  // namespace

extern "C" {

void PageStartFrames();
void PageShowError(const char* text);
void PageToggleFullScreen();
int PageCharacterOfKey(int usage);
// Returns null, or the cause of its failure in memory from malloc.
char* PageStoreFolder(const char* folder);
// Returns the size of the text, or -1 for an unknown encoding.
int PageDecode(const char* encoding, const char* bytes, std::size_t size, char* text, std::size_t* bytesRead);

// The exit status, or -1 while the game goes on.
int GameFrame() { return (*mainLoopFrame)().value_or(-1); }

bool GameWriteReplay(const char* path) {
  try {
    finishReplay(path);
    return true;
  } catch (const std::exception& error) {
    butai::platform::Log(error.what());
    return false;
  }
}

}  // extern "C"

namespace butai::platform {

void browser::ShowError(const std::string& text) { PageShowError(text.c_str()); }
void browser::ToggleFullScreen() { PageToggleFullScreen(); }
char32_t browser::CharacterOfKey(int usage) { return static_cast<char32_t>(PageCharacterOfKey(usage)); }
void browser::OfferReplay(std::function<void(const std::string&)> finish) { finishReplay = std::move(finish); }

// Emscripten leaves `main` by throwing, which would run the destructors of its locals. Nothing can catch a trap but the
// page, which then leaves the stack as it is.
int RunMainLoop(const FrameFunction& frame) {
  mainLoopFrame = &frame;
  PageStartFrames();
  __builtin_trap();
}

// Emscripten's iconv has plain Shift-JIS for CP932, which lacks characters that Windows writes.
std::optional<Converted> ConvertToUtf8(std::string_view bytes, const std::string& encoding) {
  constexpr std::size_t kMostBytesForOne = 3;
  Converted converted{std::string(kMostBytesForOne * bytes.size(), '\0')};
  const int size =
      PageDecode(encoding.c_str(), bytes.data(), bytes.size(), converted.text.data(), &converted.bytesRead);
  if (size < 0) return std::nullopt;
  converted.text.resize(static_cast<std::size_t>(size));
  return converted;
}

std::FILE* OpenStream(const std::filesystem::path& path, std::string_view mode) {
  return std::fopen(path.c_str(), std::string(mode).c_str());
}

bool SyncStream(std::FILE* /*stream*/) { return true; }

std::string SyncFolder(const std::filesystem::path& folder) {
  char* cause = PageStoreFolder(std::filesystem::absolute(folder.empty() ? "." : folder).c_str());
  std::string text = cause != nullptr ? cause : "";
  std::free(cause);
  return text;
}

// No other program sees these files, so none is ever abandoned.
std::optional<std::intptr_t> LockNewFile(const std::filesystem::path& /*path*/, std::FILE* /*stream*/) { return 0; }
void ReleaseLock(std::intptr_t /*lock*/) {}
void RemoveIfUnlocked(const std::filesystem::path& /*path*/) {}

std::filesystem::path ToPath(std::string_view utf8) { return utf8; }
std::filesystem::path ProgramFile() { return ResourceFolder() / "game.wasm"; }
std::filesystem::path ResourceFolder() { return "/game"; }
std::filesystem::path UserDataFolder() { return "/saves"; }
std::vector<std::string> SystemFontFiles() { return {}; }

std::vector<std::string> Arguments(int argc, const char* const* argv) { return {argv, argv + argc}; }

std::string EnvironmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool MayHaveDisplay() { return true; }
bool IsDesktopProgram() { return true; }
bool HasErrorStream() { return false; }

}  // namespace butai::platform
