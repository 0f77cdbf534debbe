#include "text/assets.hpp"

#include <algorithm>
#include <mutex>

#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "text/strings.hpp"

namespace butai::text {
namespace {

// The folders of the files named on the command line. They are global, as the working folder is.
struct CommandLineFolders {
  std::mutex lock;
  std::vector<std::string> folders;
};

CommandLineFolders& GetCommandLineFolders() {
  static CommandLineFolders given;
  return given;
}

std::string WithSlashes(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

bool IsBesideCommandLineFile(const std::string& name) {
  CommandLineFolders& given = GetCommandLineFolders();
  const std::scoped_lock lock(given.lock);
  return std::any_of(given.folders.begin(), given.folders.end(),
                     [&](const std::string& folder) { return name.starts_with(folder); });
}

std::vector<std::string> FindAssetFolders() {
  const std::filesystem::path program = platform::ProgramFile();
  if (program.empty()) return {};
  const bool hasSuffix = EqualsIgnoringCase(platform::ToUtf8(program.extension()), ".exe");
  const std::filesystem::path beside = platform::ResourceFolder() / "assets";
  return {platform::ToUtf8(beside / (hasSuffix ? program.stem() : program.filename())), platform::ToUtf8(beside)};
}

const std::vector<std::string>& AssetFolders() {
  static const std::vector<std::string> kFolders = FindAssetFolders();
  return kFolders;
}

bool SkipsSearch(const std::string& name) { return name.empty() || platform::ToPath(name).has_root_path(); }

bool PathExists(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(platform::ToPath(path), error);
}

}  // namespace

std::vector<std::string> AssetPlaces(const std::string& name) {
  if (SkipsSearch(name)) return {name};
  const std::string portable = WithSlashes(name);
  std::vector<std::string> places;
  for (const std::string& folder : AssetFolders()) places.push_back(std::string(folder).append("/").append(portable));
  places.insert(IsBesideCommandLineFile(portable) ? places.begin() : places.end(), name);
  return places;
}

std::optional<std::string> FindAsset(const std::string& name) {
  for (std::string& place : AssetPlaces(name)) {
    if (PathExists(place)) return std::move(place);
  }
  return std::nullopt;
}

std::string ReadAsset(const std::string& name) {
  const std::optional<std::string> found = FindAsset(name);
  if (!found) throw InputError({name}, WhyNoAsset(name));
  return platform::ReadFile(*found);
}

std::optional<std::string> TryReadAsset(const std::string& name) {
  const std::optional<std::string> found = FindAsset(name);
  return found ? platform::TryReadFile(*found) : std::nullopt;
}

std::string WhyNoAsset(const std::string& name) {
  const std::optional<std::string> found = FindAsset(name);
  if (found || SkipsSearch(name)) return platform::WhyUnreadable(found.value_or(name));
  std::string why = "there is no such file in ";
  for (const std::string& folder : AssetFolders()) why.append(QuotePath(folder)).append(", ");
  return why.append(AssetFolders().empty() ? "" : "or ").append("the working folder");
}

void SetTypedNames(const std::vector<std::string>& names) {
  CommandLineFolders& given = GetCommandLineFolders();
  const std::scoped_lock lock(given.lock);
  given.folders.clear();
  for (const std::string& name : names) {
    std::error_code error;
    if (SkipsSearch(name) || !std::filesystem::is_regular_file(platform::ToPath(name), error)) continue;
    const std::string portable = WithSlashes(name);
    given.folders.push_back(portable.substr(0, portable.rfind('/') + 1));
  }
}

}  // namespace butai::text
