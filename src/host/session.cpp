#include "host/session.hpp"

#include <algorithm>

#include "assets/library.hpp"
#include "butai/core/version.hpp"
#include "host/difference.hpp"
#include "host/start.hpp"
#include "platform/log.hpp"
#include "text/assets.hpp"
#include "text/strings.hpp"
#include "world/hasher.hpp"

namespace butai::host {
namespace {

constexpr std::chrono::milliseconds kFileCheckInterval{100};

std::optional<Replay> ReadReplay(const std::string& path) {
  if (path.empty()) return std::nullopt;
  return ParseReplay(platform::ReadFile(path), path);
}

Setup WithScene(Setup setup, const RunOptions& game) {
  if (setup.scene.empty()) setup.scene = game.scenes.at(0).name;
  return setup;
}

// A game that finds its files by full paths asks for other ones on another machine.
std::optional<FileBytes> FindByName(const FileSet& files, const std::string& path) {
  const auto nameOf = [](const std::string& full) { return full.substr(full.find_last_of("/\\") + 1); };
  std::optional<FileBytes> found;
  for (const auto& [other, bytes] : files) {
    if (nameOf(other) != nameOf(path)) continue;
    if (found) return std::nullopt;
    found = bytes;
  }
  return found;
}

void RefuseOutputAsInput(const Settings& settings, const std::string& path) {
  for (const std::string& output : {settings.record, settings.trace, settings.screenshot, settings.recordSound}) {
    std::error_code error;
    if (std::filesystem::equivalent(platform::ToPath(output), platform::ToPath(path), error)) {
      throw InputError({path}, "the game reads this file, so output can't go to it");
    }
  }
}

}  // namespace

Session::Session(const RunOptions& game, Settings settings)
    : settings_(std::move(settings)),
      replay_(ReadReplay(settings_.replay)),
      setup_(WithScene(replay_ ? replay_->setup : settings_.setup, game)),
      simulation_({.seed = setup_.seed, .ticksPerSecond = game.ticksPerSecond, .threads = settings_.threads},
                  setup_.scene, [this](const std::string& path) { return ReadDisk(path); }),
      tuning_(settings_.tuning, !replay_) {
  RefuseOutputAsInput(settings_, tuning_.Path());
  if (!settings_.input.empty()) script_.emplace(platform::ReadFile(settings_.input), settings_.input);
  if (script_ && script_->IsEmpty())
    platform::Warn({settings_.input}, "the script has no lines, so the player does nothing");
  if (!settings_.trace.empty()) trace_.emplace(settings_.trace, settings_.traceEvery, !settings_.headless);
  save_.emplace(settings_, game.save);
  if (!settings_.record.empty()) recorder_.emplace(settings_.record, setup_, FirstSave());
  if (!settings_.headless && settings_.historyMegabytes > 0) {
    history_.emplace(simulation_, static_cast<std::size_t>(settings_.historyMegabytes) << 20);
  }
  if (replay_) CheckReplay();
  try {
    Start(game);
  } catch (const InputError& error) {
    if (!replay_) throw;
    // Programs get renamed, so a different name is an error only if the game also starts differently.
    const bool isForeign = setup_.program != settings_.setup.program;
    throw InputError({settings_.replay},
                     (isForeign ? "the replay is of another game, " + text::Quote(setup_.program) + ", and"
                                : "the replay doesn't fit the game as it is now, and") +
                         " none of it can be played: " + error.what());
  }
  if (trace_) trace_->Add(GetStage());
}

void Session::CheckReplay() {
  if (replay_->finding) platform::Log("A playtest made this replay. At its end: " + replay_->finding->message);
  if (replay_->libraryVersion != kVersion) {
    platform::Warn({settings_.replay}, "Butai " + text::Quote(replay_->libraryVersion) +
                                           " wrote this replay and this is " + std::string(kVersion) +
                                           ", so results may differ");
  }
  comparesHashes_ = replay_->hashVersion == detail::kHashVersion;
  if (!comparesHashes_) {
    platform::Warn({settings_.replay},
                   "another version of Butai made this replay's hashes, so it is played but not checked; to give it "
                   "new ones, add --record NEW.replay");
  }
  if (replay_->ending == Replay::Ending::Unfinished) {
    if (!replay_->finding) platform::Warn({settings_.replay}, replay_->Fault());
  } else if (replay_->ending != Replay::Ending::Whole) {
    Fail(settings_.replay + ": " + replay_->Fault(), kExitBadInput);
  }
}

void Session::Start(const RunOptions& game) {
  PrepareStage(GetStage(), game, setup_, settings_.setup.flags, FirstSave());
  Play(replay_ ? replay_->commands[0] : WithTuning({Command::Kind::Start, {.layout = settings_.keyboardLayout}}));
}

Command Session::WithTuning(Command command) {
  command.tuning = tuning_.TakeChange();
  if (command.tuning != nullptr && *command.tuning == tuning_.ValuesFor(GetStage())) command.tuning = nullptr;
  return command;
}

void Session::Step(const Input& player) {
  if (!IsReplaying()) return Play(WithTuning({Command::Kind::Tick, script_ ? script_->At(TickCount() + 1) : player}));
  for (const std::int64_t before = TickCount(); IsReplaying() && TickCount() == before;)
    Play(replay_->commands[played_]);
  if (!IsReplaying() && !settings_.headless) platform::Log("The replay has ended. You have the controls.");
}

void Session::Play(Command command) {
  if (command.kind == Command::Kind::Tick) {
    PlayTick(command);
  } else {
    simulation_.Play(command);  // First, because a scene that fails to build is not part of the game.
    if (recorder_) recorder_->BeginCommand(played_, command);
  }
  EndCommand(std::move(command));
}

void Session::EndCommand(Command command) {
  if (recorder_) recorder_->EndCommand(GetStage().Hash());
  if (command.hash && comparesHashes_) CompareWithReplay(command);
  if (history_) history_->Add(played_, std::move(command));
  save_->Keep(detail::SavedValuesOf(GetStage()));
  ++played_;
}

void Session::PlayTick(Command& command) {
  if (recorder_) recorder_->BeginCommand(played_, command);
  if (!settings_.checkSnapshots) {
    simulation_.Play(command);
  } else if (const std::optional<std::string> difference = simulation_.PlayAndCheck(command)) {
    hasFailedCheck_ = true;
    Fail(settings_.setup.program + ": a copy restored from a snapshot went another way at tick " +
             std::to_string(TickCount()) + ": " + *difference + ".\n" + kCausesOfDivergence,
         kExitMismatch);
  }
  times_.Add(GetStage());
  if (trace_) trace_->Add(GetStage());
}

void Session::CompareWithReplay(const Command& command) {
  const std::uint64_t hash = GetStage().Hash();
  if (hash == *command.hash) return;
  if (command.kind == Command::Kind::Start && setup_.program != settings_.setup.program) {
    throw InputError({}, "this game starts differently");
  }
  comparesHashes_ = false;
  Fail(settings_.replay + ": the replay diverges at tick " + std::to_string(TickCount()) +
           (command.kind == Command::Kind::Reload ? ", after a reload" : "") + ": the hash is " + HashText(hash) +
           ", and " + HashText(*command.hash) + " was recorded",
       kExitMismatch);
}

FileBytes Session::ReadDisk(const std::string& path) {
  FileBytes bytes;
  if (!IsReplaying()) {
    const std::optional<std::string> found = text::FindAsset(path);
    // A file that is missing may turn up in any of its places.
    for (const std::string& place : found ? std::vector{*found} : text::AssetPlaces(path)) {
      RefuseOutputAsInput(settings_, place);
      watcher_.Watch(place, path);
    }
    if (auto read = found ? platform::TryReadFile(*found) : std::nullopt)
      bytes = std::make_shared<const std::string>(std::move(*read));
  } else if (const auto moved = FindByName(replay_->commands[played_].files, path)) {
    bytes = *moved;
  } else {
    platform::Warn({settings_.replay},
                   "the game asks for " + text::QuotePath(path) + ", which the replay doesn't hold");
  }
  if (recorder_) recorder_->AddFile(path, bytes);
  return bytes;
}

void Session::Fail(const std::string& message, int status) {
  platform::Log(message);
  status_ = std::max(status_, status);
}

bool Session::IsOver() const {
  if (hasFailedCheck_ || simulation_.GetStage().HasQuit() || (settings_.ticks && TickCount() >= *settings_.ticks))
    return true;
  return replay_ && settings_.headless && !IsReplaying();
}

void Session::Poll() {
  save_->Poll();
  if (Clock::now() >= nextFileCheck_) {
    ReloadSavedFiles();
    nextFileCheck_ = Clock::now() + kFileCheckInterval;
  }
}

void Session::ReloadSavedFiles() {
  // The stage has not read these, so the scene goes on.
  if (const std::vector<std::string> models = assets::ReloadSavedModels(); !models.empty())
    platform::Log("Reloaded " + text::QuoteList(models));
  if (IsReplaying()) return;
  tuning_.Poll();
  const std::vector<std::string> saved = watcher_.TakeSaved();
  if (saved.empty()) return;
  Command command{Command::Kind::Reload};
  try {
    simulation_.Play(command);
  } catch (const std::exception& error) {
    reloadError_ = std::string(error.what()) + "\nThe last good level stays until this is fixed.";
    platform::Log(reloadError_);
    return;
  }
  reloadError_.clear();
  if (recorder_) recorder_->BeginCommand(played_, command);
  EndCommand(std::move(command));
  platform::Log("Reloaded " + text::QuoteList(saved));
}

std::int64_t Session::OldestTick() const { return history_ ? history_->OldestTick() : TickCount(); }
std::int64_t Session::NewestTick() const { return history_ ? history_->NewestTick() : TickCount(); }

void Session::Seek(std::int64_t tick) {
  if (history_) played_ = history_->Seek(played_, tick);
}

int Session::Finish() {
  if (!save_->Finish()) status_ = kExitBadInput;
  if (recorder_) recorder_->Finish();
  if (trace_) trace_->Finish(GetStage());
  return status_;
}

void Session::CopyReplaySoFar(const std::string& path) const {
  if (!recorder_) throw InputError({}, "this run is not being recorded");
  recorder_->CopyFinished(path);
}

std::string Session::Summary() const {
  const Stage& stage = simulation_.GetStage();
  return R"({"ticks":)" + std::to_string(stage.TickCount()) + R"(,"scene":)" + text::JsonString(stage.SceneName()) +
         R"(,"objects":)" + std::to_string(stage.ObjectCount()) + R"(,"hash":")" + HashText(stage.Hash()) + "\"," +
         times_.Json() + "}";
}

}  // namespace butai::host
