#include "runner.hpp"

#include "checks/check_system.hpp"
#include "host/difference.hpp"
#include "host/start.hpp"
#include "platform/clock.hpp"
#include "text/assets.hpp"
#include "text/strings.hpp"
#include "world/inspect.hpp"

namespace butai::playtest {
namespace {

// A pointer that was taken after the copy was made leads into the copy itself, and does no harm until the next one.
constexpr int kTicksBetweenCopies = 64;
constexpr int kTicksBetweenComparisons = 8;

host::Setup SetupOf(const WorkerSetup& worker) {
  host::Setup setup{worker.program, worker.seed, worker.scene};
  for (std::size_t at = 0; at + 1 < worker.flags.size(); at += 2)
    setup.flags.push_back({worker.flags[at], worker.flags[at + 1]});
  return setup;
}

detail::SharedTunedValues TuningOf(const WorkerSetup& worker) {
  detail::TunedValues values;
  for (std::size_t at = 0; at < worker.tunedNames.size(); ++at) values[worker.tunedNames[at]] = worker.tunedValues[at];
  return values.empty() ? nullptr : std::make_shared<const detail::TunedValues>(std::move(values));
}

}  // namespace

Runner::Runner(const RunOptions& game, const WorkerSetup& setup, Journal& journal)
    : setup_(SetupOf(setup)),
      save_(setup.save.empty() ? host::SaveContents{} : host::ParseSave(setup.save, "the save")),
      journal_(journal),
      simulation_({.seed = setup.seed, .ticksPerSecond = game.ticksPerSecond}, setup.scene,
                  [this](const std::string& path) { return ReadDisk(path); }),
      cache_(setup.snapshotBytes) {
  host::PrepareStage(simulation_.GetStage(), game, setup_, setup_.flags, save_);
  Listen();
  start_.tuning = TuningOf(setup);
  simulation_.Play(start_);
  coverage.OnSceneBuilt(GetStage());
  monitor_.AfterTick(GetStage(), nullptr, incidents);
  firstIncidents_ = std::exchange(incidents, {});
  Save(first_);
}

// Each file is read once, so that saving a level during a playtest changes nothing in it.
host::FileBytes Runner::ReadDisk(const std::string& path) {
  const auto [entry, isNew] = disk_.try_emplace(path);
  if (auto bytes = isNew ? text::TryReadAsset(path) : std::nullopt)
    entry->second = std::make_shared<const std::string>(std::move(*bytes));
  if (recorder_) recorder_->AddFile(path, entry->second);
  return entry->second;
}

// A horde makes the same few changes over and over.
void Runner::NoteChange(Feature feature) {
  const auto at = std::ranges::lower_bound(decisionChanges, feature);
  if (at == decisionChanges.end() || *at != feature) decisionChanges.insert(at, feature);
}

void Runner::Listen() {
  detail::Engine& engine = detail::Access::EngineOf(GetStage());
  engine.thrownAt = &thrownAt_;
  engine.onMachineChange = [this](const StageMember& member, const fsm::Machine& machine, const fsm::Change& change) {
    const GameObject& owner = *detail::Access::RecordOf(member).object;
    NoteChange(coverage.OnMachineChange(owner, machine, change));
    monitor_.OnMachineChange(owner, machine, change, incidents);
    const fsm::Chart& chart = machine.GetChart();
    if (onDecision)
      onDecision(owner, "went to " + text::Quote(chart.States()[change.to].path) + ", by " + chart.Explain(change));
  };
  engine.onTreeReport = [this](const StageMember& member, const detail::TreeReport& report) {
    if (report.change == nullptr) return;
    const GameObject& owner = *detail::Access::RecordOf(member).object;
    const bt::Tree& tree = report.runner.GetTree();
    const bt::NodeInfo& node = tree.Nodes()[report.change->node];
    if (node.name.empty()) return;
    NoteChange(coverage.OnNodeChange(owner, tree, *report.change));
    monitor_.OnNodeChange(owner, tree, *report.change, incidents);
    if (onDecision && report.change->result == bt::Result::Running && node.end == report.change->node + 1)
      onDecision(owner, "started " + text::Quote(node.path) + ", because " + tree.Explain(*report.change));
  };
  engine.Get<detail::CheckSystem>().onFailure = [this](const GameObject* object, std::string_view rule) {
    std::string cause = WithoutNumbers(rule);
    // One that fails goes on failing in every tick.
    if (std::ranges::find(incidents, cause, &Incident::cause) != incidents.end()) return;
    const std::string who = object != nullptr ? " for " + detail::LabelOf(*object) : "";
    incidents.push_back(MakeIncident(Fault::Check, GetStage(), object, std::move(cause),
                                     "A check of the game's own failed" + who + ": " + std::string(rule)));
    incidents.back().isInDraw = journal_.isInDraw;
  };
}

void Runner::Save(RunState& state) const {
  simulation_.Save(state.checkpoint);
  state.monitor = monitor_;
  state.driver = driver_;
}

void Runner::Restore(const RunState& state, std::uint64_t pathKey) {
  simulation_.Restore(state.checkpoint);
  monitor_ = state.monitor;
  driver_ = state.driver;
  pathKey_ = pathKey;
  hasThrown_ = false;
  sceneSerial_ = 0;
  ticksCompared_.reset();
  incidents.clear();
  decisionChanges.clear();
}

std::size_t Runner::RestoreNearest(std::span<const Step> path) {
  std::vector<std::uint64_t> keys{0};
  for (const Step& step : path) keys.push_back(ExtendPathKey(keys.back(), step));
  for (std::size_t count = path.size(); count > 0; --count) {
    if (const RunState* state = cache_.Find(keys[count])) {
      Restore(*state, keys[count]);
      return count;
    }
  }
  Restore(first_, 0);
  incidents = firstIncidents_;
  return 0;
}

void Runner::Remember() {
  if (IsOver() || cache_.Find(pathKey_) != nullptr) return;
  RunState state;
  Save(state);
  cache_.Add(pathKey_, std::move(state), detail::SharedBlocksOf(GetStage()));
}

void Runner::NoteException(const char* what) {
  hasThrown_ = true;
  // The stage refuses a position that is not finite, often before the monitor's next look.
  const std::size_t before = incidents.size();
  try {
    if (std::string_view(what).find("finite") != std::string_view::npos) Monitor::FindNonFinite(GetStage(), incidents);
  } catch (...) {
    incidents.resize(before);  // A Describe has thrown too, and the first exception is the finding.
  }
  if (incidents.size() > before) return;

  const std::string message = what;
  const GameObject* object = detail::Access::EngineOf(GetStage()).world.Find(thrownAt_.object);
  const std::size_t where = message.find("\nThis happened in ");
  const std::string hook = thrownAt_.hook != nullptr ? thrownAt_.hook : "a Describe hook, or the stage's own step";
  const std::string cause = message.substr(0, where) + hook + (object != nullptr ? std::string(object->Name()) : "");
  const std::string place = hook + (object != nullptr ? " of " + detail::LabelOf(*object) : "");
  incidents.push_back(MakeIncident(
      Fault::Exception, GetStage(), object, WithoutNumbers(cause),
      where != std::string::npos ? message : "The game was stopped by an exception in " + place + ": " + message));
  incidents.back().isInDraw = journal_.isInDraw;
}

void Runner::StartComparing() {
  if (!copy_) {
    const auto readFile = [this](const std::string& path) {
      const host::FileBytes bytes = ReadDisk(path);
      return bytes ? std::optional(*bytes) : std::nullopt;
    };
    copy_.emplace(StageOptions{.readFile = readFile});
    detail::SystemOf<detail::CheckSystem>(*copy_).onFailure = [](const GameObject*, std::string_view) {};
  }
  ticksCompared_ = ticksCompared_.value_or(0);
}

// A raw pointer in the copy leads to the stage. Whether it finds a wrong value there depends on which of the two steps
// first, so they take turns.
void Runner::TickWithCopy(host::Command& command) {
  const int count = (*ticksCompared_)++;
  if (count % kTicksBetweenCopies == 0) {
    GetStage().TakeSnapshot(forCopy_);
    copy_->RestoreSnapshot(forCopy_);
  }
  std::optional<std::string> difference;
  const auto stepCopy = [&] {
    try {
      copy_->Step(command.input);
    } catch (...) {
      difference = "only the copy threw an exception";
    }
  };
  const bool isCopyFirst = count / kTicksBetweenComparisons % 2 == 0;
  if (isCopyFirst) stepCopy();
  simulation_.Play(command);
  if (!isCopyFirst) stepCopy();
  if (!difference && (count + 1) % kTicksBetweenComparisons != 0) return;
  const std::optional<host::Difference> found = difference ? std::nullopt : host::FirstDifference(GetStage(), *copy_);
  if (found) difference = found->text;
  if (!difference) return;
  ticksCompared_.reset();
  incidents.push_back(MakeIncident(Fault::Diverged, GetStage(), found ? GetStage().Find(found->object) : nullptr, "",
                                   "A copy of the game went another way, so rewinding and replays are not exact: " +
                                       *difference + ". " + host::kCausesOfDivergence));
}

void Runner::Tick(const Input& input, Handle<> player) {
  const Stage& stage = GetStage();
  host::Command command{host::Command::Kind::Tick, input};
  if (recorder_) recorder_->BeginCommand(static_cast<std::size_t>(stage.TickCount()) + 1, command);
  const std::uint64_t serial = detail::Access::EngineOf(stage).world.sceneSerial;
  if (std::exchange(sceneSerial_, serial) != serial) CopyText(journal_.scene, stage.SceneName());
  journal_.tick = stage.TickCount() + 1;
  journal_.sceneTick = monitor_.SceneTick(stage) + 1;
  ++journal_.ticksPlayed;
  std::uint64_t hash = 0;
  Guard([&] {
    ticksCompared_ ? TickWithCopy(command) : simulation_.Play(command);
    if (detail::Access::EngineOf(stage).world.sceneSerial != serial) coverage.OnSceneBuilt(stage);
    monitor_.AfterTick(stage, stage.Find(player), incidents);
    if (recorder_) hash = stage.Hash();
  });
  if (recorder_ && !hasThrown_) recorder_->EndCommand(hash);
}

StepEnd Runner::Play(Step& step, const std::function<bool(const GameObject* player)>& stops) {
  constexpr int kTicksBetweenPlaces = 4;
  Driver driver(GetStage(), step, driver_);
  while (!IsOver() && driver.Next()) {
    const GameObject* player = driver.Player();
    journal_.inputChanges = driver_.inputChanges;
    if (player != nullptr) journal_.playerPlace = player->Position();
    if (player != nullptr && GetStage().TickCount() % kTicksBetweenPlaces == 0)
      coverage.OnPlayerAt(GetStage(), player->Position());
    Tick(driver_.input, player != nullptr ? Handle<>(*player) : Handle<>());
    if (stops && stops(driver.Player())) step.ticks = driver.TicksPlayed();
  }
  pathKey_ = ExtendPathKey(pathKey_, step);
  const GameObject* player = FindPlayer(GetStage(), step.player);
  return {GetStage().TickCount(), detail::Access::EngineOf(GetStage()).world.sceneSerial,
          player != nullptr ? player->Position() : Vec3(), player != nullptr, driver_.inputChanges};
}

void Runner::PlayInput(const Input& input, const PlayerModel& model) {
  const GameObject* player = FindPlayer(GetStage(), model);
  Tick(input, player != nullptr ? Handle<>(*player) : Handle<>());
}

void Runner::Draw(DrawList& list) {
  const detail::ScopedValue drawing(journal_.isInDraw, true);
  Guard([&] { GetStage().Draw(list); });
}

void Runner::StartRecording(const std::string& file, const host::FindingNote& note) {
  recorder_.emplace(file, setup_, save_);
  recorder_->AddFindingNote(note);
  recorder_->BeginCommand(0, start_);
  recorder_->EndCommand(GetStage().Hash());
}

void Runner::FinishRecording() {
  // A replay that ends inside a tick plays that tick again, with its exception.
  if (!hasThrown_ || incidents.empty() || incidents.back().isInDraw) recorder_->Finish();
  recorder_.reset();
}

}  // namespace butai::playtest
