#include "app/session.hpp"

#include <algorithm>
#include <cstdio>

#include "butai/core/version.hpp"
#include "text/assets.hpp"
#include "text/strings.hpp"

namespace butai::app {
namespace {

constexpr std::chrono::milliseconds kBetweenLooksAtFiles{100};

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

void HandOverFlags(const RunOptions& game, const std::vector<GivenFlag>& flags) {
  for (const GivenFlag& given : flags) {
    const auto flag =
        std::find_if(game.flags.begin(), game.flags.end(), [&](const CommandFlag& f) { return f.name == given.name; });
    if (flag == game.flags.end()) throw InputError({}, "this game has no flag " + text::Quote(given.name));
    flag->take({given.name, given.value});
  }
}

}  // namespace

Session::Session(const RunOptions& game, Settings settings)
    : settings_(std::move(settings)),
      replay_(ReadReplay(settings_.replay)),
      setup_(WithScene(replay_ ? replay_->setup : settings_.setup, game)),
      simulation_({.seed = setup_.seed, .ticksPerSecond = game.ticksPerSecond, .threads = settings_.threads},
                  setup_.scene, [this](const std::string& path) { return ReadDisk(path); }) {
  if (!settings_.input.empty()) script_.emplace(platform::ReadFile(settings_.input), settings_.input);
  if (script_ && script_->IsEmpty())
    Report(settings_.input + ": warning: the script has no lines, so the player does nothing");
  if (!settings_.trace.empty()) trace_.emplace(settings_.trace, settings_.traceEvery, !settings_.headless);
  save_.emplace(settings_, game.save, [this](const std::string& message) { Report(message); });
  if (!settings_.record.empty()) recorder_.emplace(settings_.record, setup_, FirstSave());
  if (!settings_.headless && settings_.historyMegabytes > 0) {
    history_.emplace(simulation_, static_cast<std::size_t>(settings_.historyMegabytes) << 20);
  }
  if (replay_) CheckReplay();
  try {
    Start(game);
  } catch (const InputError& error) {
    if (!replay_) throw;
    // Programs get renamed, so another name counts against a replay only if the game doesn't start as it should.
    const bool isForeign = setup_.program != settings_.setup.program;
    throw InputError({settings_.replay},
                     (isForeign ? "the replay is of another game, " + text::Quote(setup_.program) + ", and"
                                : "the replay doesn't fit the game as it is now, and") +
                         " none of it can be played: " + error.what());
  }
  if (trace_) trace_->Note(GetStage());
}

void Session::CheckReplay() {
  const std::string warning = settings_.replay + ": warning: ";
  if (replay_->libraryVersion != kVersion) {
    Report(warning + "Butai " + text::Quote(replay_->libraryVersion) + " wrote this replay and this is " +
           std::string(kVersion) + ", so results may differ");
  }
  if (replay_->ending == Replay::Ending::Unfinished) {
    Report(warning + replay_->Fault());
  } else if (replay_->ending != Replay::Ending::Whole) {
    Report(settings_.replay + ": " + replay_->Fault(), kExitBadInput);
  }
}

void Session::Start(const RunOptions& game) {
  std::vector<std::string> typed;
  typed.reserve(settings_.setup.flags.size());
  for (const GivenFlag& flag : settings_.setup.flags) typed.push_back(flag.value);
  text::SetTypedNames(typed);
  HandOverFlags(game, setup_.flags);
  std::vector<std::string> names;
  for (const NamedScene& scene : game.scenes) {
    GetStage().AddScene(scene.name, scene.build);
    names.push_back(scene.name);
  }
  if (std::count(names.begin(), names.end(), setup_.scene) == 0) {
    throw InputError({}, "there is no scene " + text::Quote(setup_.scene) + "; the game has " + text::QuoteList(names));
  }
  HandOverSave(game.save);
  Play(replay_ ? replay_->turns[0] : Turn{Turn::Kind::Start});
}

void Session::HandOverSave(const SaveOptions& game) {
  const SaveContents& first = FirstSave();
  if (!first.values) return;
  detail::SetSavedValues(GetStage(), first.values);
  SaveData save(GetStage());
  if (first.version < game.version && game.migrate) game.migrate(save, first.version);
}

void Session::Step(const Input& player) {
  if (!IsReplaying()) return Play({Turn::Kind::Tick, script_ ? script_->At(TickCount() + 1) : player});
  for (const std::int64_t before = TickCount(); IsReplaying() && TickCount() == before;) Play(replay_->turns[played_]);
  if (!IsReplaying() && !settings_.headless) notices_.emplace_back("The replay has ended. You have the controls.");
}

void Session::Play(Turn turn) {
  if (turn.kind == Turn::Kind::Tick) {
    PlayTick(turn);
  } else {
    simulation_.Play(turn);  // First, because a scene that fails to build is not part of the game.
    if (recorder_) recorder_->BeginTurn(played_, turn);
  }
  EndTurn(std::move(turn));
}

void Session::EndTurn(Turn turn) {
  if (recorder_) recorder_->EndTurn(GetStage().Hash());
  if (turn.hash && !hasDiverged_) CompareWithReplay(turn);
  if (history_) history_->Add(played_, std::move(turn));
  save_->Keep(detail::SavedValuesOf(GetStage()));
  ++played_;
}

void Session::PlayTick(Turn& turn) {
  if (recorder_) recorder_->BeginTurn(played_, turn);
  if (!settings_.checkSnapshots) {
    simulation_.Play(turn);
  } else if (const std::optional<std::string> difference = simulation_.PlayAndCheck(turn)) {
    hasFailedCheck_ = true;
    Report(settings_.setup.program + ": a copy restored from a snapshot went another way at tick " +
               std::to_string(TickCount()) + ": " + *difference +
               ".\nLook for a raw pointer or reference in a member, a global or static variable, or a clock.",
           kExitMismatch);
  }
  times_.Add(GetStage());
  if (trace_) trace_->Note(GetStage());
}

void Session::CompareWithReplay(const Turn& turn) {
  const std::uint64_t hash = GetStage().Hash();
  if (hash == *turn.hash) return;
  if (turn.kind == Turn::Kind::Start && setup_.program != settings_.setup.program) {
    throw InputError({}, "this game starts differently");
  }
  hasDiverged_ = true;
  Report(settings_.replay + ": the replay diverges at tick " + std::to_string(TickCount()) +
             (turn.kind == Turn::Kind::Reload ? ", after a reload" : "") + ": the hash is " + HashText(hash) +
             ", and " + HashText(*turn.hash) + " was recorded",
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
  } else if (const auto moved = FindByName(replay_->turns[played_].files, path)) {
    bytes = *moved;
  } else {
    Report(settings_.replay + ": warning: the game asks for " + text::QuotePath(path) +
           ", which the replay doesn't hold");
  }
  if (recorder_) recorder_->AddFile(path, bytes);
  return bytes;
}

void Session::Report(const std::string& message, int status) {
  std::fprintf(stderr, "%s\n", message.c_str());
  if (!settings_.headless) notices_.push_back(message);
  status_ = std::max(status_, status);
}

bool Session::IsOver() const {
  if (hasFailedCheck_ || simulation_.GetStage().HasQuit() || (settings_.ticks && TickCount() >= *settings_.ticks))
    return true;
  return replay_ && settings_.headless && !IsReplaying();
}

std::vector<std::string> Session::TakeNotices() {
  save_->Poll();
  if (Clock::now() >= nextLookAtFiles_) {
    ReloadSavedFiles();
    nextLookAtFiles_ = Clock::now() + kBetweenLooksAtFiles;
  }
  return std::exchange(notices_, {});
}

void Session::ReloadSavedFiles() {
  const std::vector<std::string> saved = IsReplaying() ? std::vector<std::string>{} : watcher_.TakeSaved();
  if (saved.empty()) return;
  Turn turn{Turn::Kind::Reload};
  try {
    simulation_.Play(turn);
  } catch (const std::exception& error) {
    reloadError_ = std::string(error.what()) + "\nThe last good level stays until this is fixed.";
    std::fprintf(stderr, "%s\n", reloadError_.c_str());
    return;
  }
  reloadError_.clear();
  if (recorder_) recorder_->BeginTurn(played_, turn);
  EndTurn(std::move(turn));
  Report("Reloaded " + text::QuoteList(saved));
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

std::string Session::Summary() const {
  const Stage& stage = simulation_.GetStage();
  return R"({"ticks":)" + std::to_string(stage.TickCount()) + R"(,"scene":)" + text::JsonString(stage.SceneName()) +
         R"(,"objects":)" + std::to_string(stage.ObjectCount()) + R"(,"hash":")" + HashText(stage.Hash()) + "\"," +
         times_.Json() + "}";
}

}  // namespace butai::app
