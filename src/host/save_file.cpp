#include "host/save_file.hpp"

#include <utility>

#include "butai/core/misuse.hpp"
#include "platform/browser.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/paths.hpp"
#include "text/strings.hpp"

namespace butai::host {
namespace {

// A game may set a value in every tick, as while a slider is dragged.
// A page may be closed without notice, and its storage is quick.
constexpr std::chrono::milliseconds kBetweenWrites{platform::kIsBrowser ? 0 : 500};
constexpr std::launch kWriteLaunch = platform::kIsBrowser ? std::launch::deferred : std::launch::async;
constexpr std::chrono::seconds kBeforeRetry{5};

void CheckSaveOptions(const SaveOptions& game) {
  const bool isFolderName = game.name.find_first_of("/\\:*?\"<>|") == std::string::npos && !game.name.ends_with('.');
  if (!isFolderName || game.version < 1) {
    ReportMisuse("RunOptions::save needs a version of 1 or more, and a name that any system takes for a folder: " +
                 text::Quote(game.name) + " must have none of / \\ : * ? \" < > | and no dot at its end.");
  }
}

// A run that is meant to come out the same every time must not depend on who starts it.
bool UsesPlayersSave(const Settings& settings) {
  return settings.save.empty() && !settings.noSave && !settings.headless && settings.input.empty() &&
         settings.replay.empty();
}

}  // namespace

SaveFile::SaveFile(const Settings& settings, const SaveOptions& game)
    : path_(settings.save),
      version_(game.version),
      loaded_{game.version},
      onDisk_(std::make_shared<const detail::SavedValues>()) {
  CheckSaveOptions(game);
  if (UsesPlayersSave(settings)) {
    const std::filesystem::path folder = platform::UserDataFolder();
    const std::string& name = game.name.empty() ? settings.setup.program : game.name;
    if (!folder.empty()) path_ = platform::ToUtf8(folder / platform::ToPath(name) / "save.butai");
  } else if (path_.empty()) {
    return;
  }
  mayWrite_ = !settings.checkSnapshots;
  if (std::error_code error; !settings.save.empty()) {
    if (std::filesystem::is_other(platform::ToPath(path_), error))
      throw InputError({path_}, "a save must be a plain file");
    if (mayWrite_) const platform::OutputFile probe(path_);
  }
  if (!path_.empty()) Load();
}

SaveFile::~SaveFile() {
  try {
    Finish();
  } catch (const std::exception& error) {
    platform::Log(path_ + ": the game could not be saved: " + error.what());
  }
}

void SaveFile::Load() {
  std::error_code error;
  if (std::filesystem::status(platform::ToPath(path_), error).type() == std::filesystem::file_type::not_found) return;
  const std::optional<std::string> bytes = platform::TryReadFile(path_);
  if (!bytes) return DisableSaving(platform::WhyUnreadable(path_));
  try {
    SaveContents save = ParseSave(*bytes, path_);
    if (save.version > version_) {
      return DisableSaving("the save is of version " + std::to_string(save.version) +
                           ", from a later version of the game, and this one writes version " +
                           std::to_string(version_));
    }
    onDisk_ = save.version == version_ ? save.values : nullptr;
    loaded_ = std::move(save);
  } catch (const LaterSaveFormat& later) {
    DisableSaving(later.Cause());
  } catch (const InputError& damage) {
    MoveDamagedFile(damage);
  }
}

void SaveFile::MoveDamagedFile(const InputError& damage) {
  if (!mayWrite_) return DisableSaving(damage.Cause());
  const std::filesystem::path file = platform::FollowLinks(platform::ToPath(path_));
  const std::filesystem::path aside = platform::UnusedName(file, ".damaged");
  std::error_code error;
  std::filesystem::rename(file, aside, error);
  if (error) return DisableSaving(damage.Cause() + ", and can't be set aside: " + error.message());
  platform::Warn({path_}, damage.Cause() + "; it is kept as " + text::QuotePath(platform::ToUtf8(aside.filename())) +
                              ", and the game starts with no save");
}

void SaveFile::DisableSaving(const std::string& cause) {
  mayWrite_ = false;
  platform::Warn({path_}, cause + "; it is left as it is, so the game starts with no save and saves nothing");
}

void SaveFile::Keep(Values values) {
  wanted_ = std::move(values);
  Poll();
}

bool SaveFile::NeedsWrite() const {
  return mayWrite_ && wanted_ && wanted_ != onDisk_ && (!onDisk_ || *wanted_ != *onDisk_);
}

void SaveFile::Poll() {
  if (write_.valid() && write_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
    OnWriteFinished(std::move(writing_), write_.get());
  }
  if (write_.valid() || Clock::now() < nextWrite_ || !NeedsWrite()) return;
  writing_ = wanted_;
  write_ = std::async(kWriteLaunch, [this, values = wanted_] { return Write(values); });
}

bool SaveFile::Finish() {
  if (write_.valid()) OnWriteFinished(std::move(writing_), write_.get());
  if (NeedsWrite()) OnWriteFinished(wanted_, Write(wanted_));
  const bool isSaved = !NeedsWrite();
  wanted_ = nullptr;
  return isSaved;
}

// It runs on either thread, so it changes nothing here.
std::string SaveFile::Write(const Values& values) const {
  if (path_.empty()) return "the game can't be saved, as the user has no data folder; name a file with --save";
  try {
    const std::filesystem::path folder = platform::ToPath(path_).parent_path();
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error) throw InputError({}, "its folder can't be made: " + error.message());
    platform::OutputFile file(path_);
    file.Write(EncodeSave({version_, values}));
    file.CommitDurably();
    return {};
  } catch (const InputError& error) {
    return path_ + ": the game is not saved, because " + error.Cause() + "; any earlier save is as it was";
  }
}

void SaveFile::OnWriteFinished(Values values, const std::string& problem) {
  if (problem.empty()) onDisk_ = std::move(values);
  nextWrite_ = Clock::now() + (problem.empty() ? kBetweenWrites : kBeforeRetry);
  if (problem != problem_) platform::Log(problem.empty() ? path_ + ": the game is saved now" : problem);
  problem_ = problem;
}

}  // namespace butai::host
