// butai new: writes a small game to start from.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <memory>

#include "butai/core/version.hpp"
#include "command.hpp"
#include "json.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "template_files.hpp"

namespace butai::tool {
namespace {

namespace fs = std::filesystem;

// The package that was installed with this tool, if it was installed.
std::optional<fs::path> FindOwnPackage() {
  const fs::path folder =
      (platform::ProgramFile().parent_path() / platform::ToPath(kPackageFromTool)).lexically_normal();
  std::error_code ignored;
  return fs::exists(folder / "butai-config.cmake", ignored) ? std::optional(folder) : std::nullopt;
}

std::string QuoteForCMake(const fs::path& path) {
  const std::u8string bytes = path.generic_u8string();
  std::string quoted = "\"";
  for (const char8_t byte : bytes) {
    if (byte == '"' || byte == '\\' || byte == '$' || byte == ';') quoted += '\\';
    quoted += static_cast<char>(byte);
  }
  return quoted + '"';
}

std::string ReplacePlaceholder(std::string text, std::string_view placeholder, std::string_view value) {
  const std::size_t at = text.find(placeholder);
  return at == std::string::npos ? text : text.replace(at, placeholder.size(), value);
}

// Returns the outermost folder that it made, or nothing if `name` was there already.
fs::path MakeEmptyFolder(const std::string& name) {
  if (name.empty()) throw InputError({}, "the name of the folder is empty");
  const fs::path folder = platform::ToPath(name);
  std::error_code error;
  if (fs::exists(folder, error)) {
    if (!fs::is_directory(folder, error)) throw InputError({name}, "this is a file; name a new or empty folder");
    if (fs::is_empty(folder, error)) return {};
    throw InputError({name}, error ? "the folder can't be read: " + error.message()
                                   : "the folder isn't empty, so nothing was written; name a new or empty one");
  }
  fs::path outermost = folder;
  while (outermost.has_relative_path() && outermost.has_parent_path() && !fs::exists(outermost.parent_path(), error)) {
    outermost = outermost.parent_path();
  }
  fs::create_directories(folder, error);
  if (error) throw InputError({name}, "the folder can't be made: " + error.message());
  return outermost;
}

void WriteGame(const std::string& name, const std::optional<fs::path>& package) {
  const fs::path made = MakeEmptyFolder(name);
  const fs::path folder = platform::ToPath(name);
  std::error_code ignored;
  try {
    for (const TemplateFile& file : kTemplateFiles) {
      const fs::path path = folder / platform::ToPath(file.name);
      fs::create_directories(path.parent_path(), ignored);
      const std::string bytes = ReplacePlaceholder(std::string(file.text), "@VERSION@", kVersion);
      platform::WriteFile(platform::ToUtf8(path),
                          ReplacePlaceholder(bytes, "@PATHS@", package ? " PATHS " + QuoteForCMake(*package) : ""));
    }
  } catch (const InputError&) {
    // Clean up, or a second try would refuse the folder as not empty.
    for (const TemplateFile& file : kTemplateFiles)
      fs::remove_all(folder / *platform::ToPath(file.name).begin(), ignored);
    if (!made.empty()) fs::remove_all(made, ignored);
    throw;
  }
}

std::string CommandsToPlay() {
  if (platform::kSystem == platform::System::Linux) return "  cmake -B build\n  cmake --build build\n  build/game\n";
  // The folder itself, since each of Windows' shells has its own way to name a variable.
  const std::string vcpkg = platform::EnvironmentVariable("VCPKG_ROOT");
  return "  cmake -B build --toolchain \"" + (vcpkg.empty() ? "VCPKG" : vcpkg) +
         "/scripts/buildsystems/vcpkg.cmake\"\n  cmake --build build --config Release\n  " +
         (platform::kSystem == platform::System::Windows ? R"(build\Release\game.exe)" : "build/game") + "\n" +
         (vcpkg.empty() ? "\nPut vcpkg's folder in place of VCPKG.\n" : "");
}

void PrintWritten(const std::string& name, Output output) {
  if (output == Output::ForPeople) {
    std::printf("Wrote a game in %s. In that folder:\n\n%s", name.c_str(), CommandsToPlay().c_str());
    return;
  }
  Json files;
  for (const TemplateFile& file : kTemplateFiles) files.push_back(file.name);
  PrintJson({{"folder", name}, {"files", files}});
}

}  // namespace

Action AddNewCommand(CLI::App& command) {
  const auto folder = std::make_shared<std::string>();
  command.add_option("DIR", *folder, "A new or empty folder")->required()->type_name("");
  return [folder](Output output) {
    const std::optional<fs::path> package = FindOwnPackage();
    WriteGame(*folder, package);
    PrintWritten(*folder, output);
    if (!package) {
      platform::Log(
          "butai: warning: the game needs an installed Butai, and this tool is not part of one. In Butai's folder, "
          "run: cmake --install build --config Release");
    }
    return kExitSuccess;
  };
}

}  // namespace butai::tool
