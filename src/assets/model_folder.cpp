#include "model_folder.hpp"

#include <algorithm>

#include "platform/files.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

bool IsRelative(const std::string& name) { return !name.starts_with('/') && name.find(':') == std::string::npos; }

}  // namespace

std::filesystem::file_time_type TimeOfSaving(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::last_write_time(path, error);
}

ModelFolder::ModelFolder(const std::string& folder, const HeldFiles& held)
    : folder_(platform::ToPath(folder)), held_(held) {}

bool ModelFolder::Has(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  if (held_.contains(name)) return true;
  if (!IsRelative(name)) return false;
  if (read_) return read_(name).has_value();
  const std::filesystem::path path = folder_ / platform::ToPath(name);
  if (stamps_.empty() || stamps_.back().path != path) stamps_.push_back({path, TimeOfSaving(path)});
  std::error_code error;
  return std::filesystem::is_regular_file(path, error);
}

std::string ModelFolder::Read(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  if (!IsRelative(name)) throw InputError({}, text::Quote(name) + " is not a path from the model's folder");
  if (!Has(name)) throw InputError({}, "there is no file " + text::Quote(name) + " beside the model");
  if (read_) return read_(name).value_or("");
  const auto held = held_.find(name);
  return held != held_.end() ? held->second : platform::ReadFile(platform::ToUtf8(folder_ / platform::ToPath(name)));
}

bool HasAnyChanged(std::span<const FileStamp> files) {
  return std::any_of(files.begin(), files.end(),
                     [](const FileStamp& file) { return TimeOfSaving(file.path) != file.time; });
}

}  // namespace butai::assets
