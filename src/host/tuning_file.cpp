#include "host/tuning_file.hpp"

#include "host/tuning_format.hpp"
#include "platform/files.hpp"
#include "text/assets.hpp"
#include "text/strings.hpp"

namespace butai::host {
namespace {

constexpr const char* kUsualName = "tuning.toml";

std::optional<std::string> FindFile(const std::string& flag) {
  return flag.empty() ? text::FindAsset(kUsualName) : flag;
}

// Where links can't be made, butai_add_assets makes copies, and lists them in a file beside them.
bool IsCopyOfAsset(const std::string& path) {
  const std::filesystem::path file = platform::ToPath(path);
  std::error_code error;
  const auto placed = platform::TryReadFile(platform::ToUtf8(file.parent_path() / ".butai-assets"));
  return placed && placed->find(kUsualName) != std::string::npos && !std::filesystem::is_symlink(file, error);
}

}  // namespace

detail::SharedTunedValues ReadTuningFile(const std::string& flag) {
  const std::vector<detail::TunableInfo> tunables = detail::ListTunables();
  // A game with no Tunable may have a file of that name for its own use.
  const std::optional<std::string> path = tunables.empty() && flag.empty() ? std::nullopt : FindFile(flag);
  if (!path) return nullptr;
  return std::make_shared<const detail::TunedValues>(ParseTuning(platform::ReadFile(*path), *path, tunables));
}

TuningFile::TuningFile(std::string flag, bool reads) : flag_(std::move(flag)) {
  Watch();
  if (reads) Read();
}

std::string TuningFile::Path() const { return FindFile(flag_).value_or(kUsualName); }

void TuningFile::Watch() {
  if (detail::ListTunables().empty()) return;
  for (const std::string& place : flag_.empty() ? text::AssetPlaces(kUsualName) : std::vector{flag_})
    watcher_.Watch(place, place);
}

void TuningFile::Read() {
  const detail::SharedTunedValues values = ReadTuningFile(flag_);
  saved_ = values != nullptr ? *values : detail::TunedValues{};
  change_ = std::make_shared<const detail::TunedValues>(saved_);
}

void TuningFile::Poll() {
  if (!watcher_.TakeSaved().empty()) Reload();
}

void TuningFile::Reload() {
  try {
    Read();
    error_.clear();
    platform::Log("Reloaded " + text::QuotePath(Path()));
  } catch (const InputError& error) {
    error_ = std::string(error.what()) + "\nThe last good values stay until this is fixed.";
    platform::Log(error_);
  }
}

const detail::TunedValues& TuningFile::ValuesFor(const Stage& stage) const {
  return change_ != nullptr ? *change_ : *detail::SystemOf<detail::TuningSystem>(stage).GetState().values;
}

void TuningFile::Set(const Stage& stage, const detail::TunableInfo& tunable, double value) {
  detail::TunedValues values = ValuesFor(stage);
  values[tunable.name] = value;
  change_ = std::make_shared<const detail::TunedValues>(std::move(values));
}

void TuningFile::Save(const detail::TunableInfo& tunable, double value) {
  const std::string path = Path();
  const bool isNew = !FindFile(flag_);
  try {
    platform::WriteFile(path, WithTunedValue(isNew ? "" : platform::ReadFile(path), path, tunable, value));
  } catch (const InputError& error) {
    error_ = std::string(error.what()) + "\nThe value of " + text::Quote(tunable.name) + " is not saved.";
    return platform::Log(error_);
  }
  saved_[tunable.name] = value;
  // A file that was bad is read again, and may be good now. Otherwise its own writing is no news.
  if (error_.empty()) Watch();
  if (isNew)
    platform::Log(
        "Made \"tuning.toml\" in the working folder. Move it to the game's assets, so that it is always found.");
  if (IsCopyOfAsset(path)) {
    platform::WarnOnce(text::QuotePath(path) +
                       " is a copy, which the next build replaces. Copy it back, or name the "
                       "original with --tuning FILE");
  }
}

}  // namespace butai::host
