// A copy of the program that plays the game for a playtest.
#include <cstdlib>
#include <deque>

#include "bot.hpp"
#include "butai/stage/agent.hpp"
#include "host/difference.hpp"
#include "host/replay.hpp"
#include "host/trace.hpp"
#include "playtest/playtest.hpp"
#include "text/strings.hpp"
#include "watchdog.hpp"
#include "wire.hpp"
#include "world/debug_draw.hpp"
#include "world/inspect.hpp"

namespace butai::playtest {
namespace {

class FieldsAsText final : public Fields {
 public:
  std::string text;

 private:
  void Take(std::string_view name, const Value& value) override {
    host::AppendJson(text.append(text.empty() ? "" : ", ").append(name).append(" "), value);
  }
};

void DescribeObject(const GameObject& object, std::vector<std::string>& details) {
  FieldsAsText fields;
  object.Describe(fields);
  for (const detail::ComponentView& component : detail::ComponentsOf(object)) {
    if (component.decision) details.push_back("Its state is " + text::Quote(component.decision->Path()));
    if (component.type->asMember != nullptr) component.Describe(fields);
  }
  if (const auto* agent = object.FindComponent<Agent>()) fields.Add("nav", ToString(agent->GetStatus()));
  if (!fields.text.empty()) details.push_back("Its fields are: " + fields.text);
}

class Worker {
 public:
  Worker(const RunOptions& game, const WorkerSetup& setup, Journal& journal, const PictureWriter& writePicture)
      : journal_(journal), writePicture_(writePicture), runner_(game, setup, journal) {}

  Result Do(Job& job) {
    for (const Sighting& sighting : job.sightings) known_[sighting.feature] = sighting.tick;
    journal_.hangSeconds = job.hangSeconds;
    journal_.ticksPlayed = 0;
    journal_.stepCount = 0;
    Result result;
    switch (job.kind) {
      case Job::Kind::Explore:
        GoTo(job.path);
        if (!runner_.IsOver()) Bot(runner_, journal_, known_, job, result).Play();
        break;
      case Job::Kind::Compare:
        Compare(job, result);
        break;
      case Job::Kind::Reproduce:
        Reproduce(job, result);
        break;
      case Job::Kind::Describe:
        Describe(job, result);
        break;
      case Job::Kind::Photograph:
        Photograph(job);
        break;
      case Job::Kind::Replay:
        Replay(job, result);
        break;
    }
    result.ticks = journal_.ticksPlayed;
    result.coverage = runner_.coverage.TakeNew();
    return result;
  }

 private:
  // The ticks that this takes depend on the cache, so they don't count.
  void GoTo(std::span<Step> path) {
    constexpr std::size_t kStepsBetweenSnapshots = 16;
    for (std::size_t at = runner_.RestoreNearest(path); at < path.size();) {
      journal_.stepCount = at + 1;
      runner_.Play(path[at++]);
      if (at % kStepsBetweenSnapshots == 0 || at == path.size()) runner_.Remember();
      runner_.incidents.clear();
      runner_.decisionChanges.clear();
    }
    journal_.ticksPlayed = 0;
  }

  void Compare(Job& job, Result& result) {
    GoTo(std::span(job.path).first(job.comparesFrom));
    runner_.StartComparing();
    const auto hasDiverged = [&] {
      return std::ranges::find(runner_.incidents, Fault::Diverged, &Incident::kind) != runner_.incidents.end();
    };
    const auto isOutOfTicks = [&](const GameObject* /*player*/) { return journal_.ticksPlayed >= job.ticks; };
    for (journal_.stepCount = job.comparesFrom; journal_.stepCount < job.path.size() && !hasDiverged();) {
      runner_.Play(job.path[journal_.stepCount++], isOutOfTicks);
      if (isOutOfTicks(nullptr)) return;
    }
    std::uint64_t hash = job.hash;
    runner_.Guard([&] { hash = runner_.GetStage().Hash(); });
    if (!hasDiverged() && hash != job.hash) {
      runner_.incidents.push_back(MakeIncident(
          Fault::Diverged, runner_.GetStage(), nullptr, "",
          std::string("The same inputs gave another result the second time. ") + host::kCausesOfDivergence));
    }
    for (Incident& incident : runner_.incidents) {
      if (incident.kind == Fault::Diverged) result.found.push_back({std::move(incident), journal_.stepCount});
    }
  }

  void Reproduce(Job& job, Result& result) {
    const Incident& target = job.target;
    const auto findTarget = [&] {
      return std::ranges::find_if(runner_.incidents, [&](const Incident& seen) { return seen.HasSameCause(target); });
    };
    const auto isFound = [&](const GameObject* /*player*/) { return findTarget() != runner_.incidents.end(); };
    const bool startsAgain = !job.file.empty() || job.comparesFrom != kNever;

    std::size_t at = runner_.RestoreNearest(std::span(job.path).first(startsAgain ? 0 : job.knownSteps));
    if (!job.file.empty()) {
      const bool stopsBefore = target.IsFatal() && target.tick > 0;
      runner_.StartRecording(job.file, {target.objectId, target.tick - (stopsBefore ? 1 : 0), target.message,
                                        job.path.back().player.name, target.kind == Fault::Diverged});
    }
    if (job.comparesFrom != kNever) runner_.StartComparing();
    result.ends.resize(at);
    for (; at < job.path.size() && !isFound(nullptr) && !runner_.IsOver(); ++at) {
      journal_.stepCount = at + 1;
      runner_.incidents.clear();
      runner_.decisionChanges.clear();
      result.ends.push_back(runner_.Play(job.path[at], isFound));
      if (at < journal_.ends.size()) journal_.ends[at] = result.ends.back();
      if (DrawList list; target.isInDraw && !runner_.IsOver()) runner_.Draw(list);
      if (!startsAgain && !isFound(nullptr)) runner_.Remember();
    }
    if (!job.file.empty()) runner_.FinishRecording();
    if (isFound(nullptr)) result.found.push_back({*findTarget(), at});
  }

  void Describe(Job& job, Result& result) {
    constexpr std::size_t kMaxChanges = 8;
    const Stage& stage = runner_.GetStage();
    std::deque<std::string> changes;
    runner_.onDecision = [&](const GameObject& owner, const std::string& what) {
      if (owner.Id() != job.target.objectId) return;
      changes.push_back("At tick " + std::to_string(stage.TickCount()) + " it " + what);
      if (changes.size() > kMaxChanges) changes.pop_front();
    };
    runner_.RestoreNearest({});
    const auto isThere = [&](const GameObject* /*player*/) { return stage.TickCount() >= job.ticks; };
    for (std::size_t at = 0; at < job.path.size() && !isThere(nullptr); ++at) runner_.Play(job.path[at], isThere);
    runner_.onDecision = nullptr;
    if (const GameObject* object = FindById(job.target.objectId))
      runner_.Guard([&] { DescribeObject(*object, result.details); });
    result.details.insert(result.details.end(), changes.begin(), changes.end());
  }

  [[nodiscard]] const GameObject* FindById(std::uint32_t id) const {
    const detail::World& world = detail::Access::EngineOf(runner_.GetStage()).world;
    const auto key = detail::LowerBoundOfId(world.order, id);
    return key != world.order.end() && key->id == id ? world.Find(*key) : nullptr;
  }

  // The game's own camera may not show the object, so this one looks down at it from the same side.
  void Photograph(const Job& job) {
    constexpr Vec2 kBackAndUp{7, 9};
    DrawList list;
    runner_.Draw(list);
    const GameObject* object = FindById(job.target.objectId);
    if (object != nullptr) {
      const Vec3 place =
          job.target.kind == Fault::Fell || !IsFinite(object->Position()) ? job.target.place : object->Position();
      const Vec3 back = -runner_.GetStage().CameraRelative({0, 1});
      list.camera = {place + (IsFinite(back) ? back : Vec3(0, 0, -1)) * kBackAndUp.x + kUp * kBackAndUp.y, place};
      const float radius = std::min(object->WorldShape().value_or(collision::Shape{}).radius, 3.0f) + 0.4f;
      detail::AddOutline(list, collision::Shape::Sphere(place, radius), colors::kYellow, 3);
      list.AddLabel(place + kUp * (radius + 1), detail::LabelOf(*object), {.color = colors::kYellow, .size = 40});
    }
    writePicture_(list, job.file);
  }

  // With the game's files as they are now, and no regard for the hashes, so that it still plays after a fix.
  void Replay(const Job& job, Result& result) {
    const host::Replay replay = host::ParseReplay(platform::ReadFile(job.file), job.file);
    const host::FindingNote note = replay.finding.value_or(host::FindingNote{});
    const PlayerModel player{note.playerName, PlayerModel::Scheme::Stick};
    constexpr int kPlaysForDivergence = 10;
    for (int plays = note.isDivergence ? kPlaysForDivergence : 1; plays > 0 && runner_.incidents.empty(); --plays) {
      runner_.RestoreNearest({});
      runner_.StartComparing();
      for (const host::Command& command : replay.commands) {
        if (command.kind == host::Command::Kind::Tick && !runner_.IsOver()) runner_.PlayInput(command.input, player);
      }
      if (DrawList list; !runner_.IsOver()) runner_.Draw(list);
      for (std::int64_t left = job.ticks; left > 0 && !runner_.IsOver(); --left) runner_.PlayInput({}, player);
    }
    for (Incident& incident : runner_.incidents) result.found.push_back({std::move(incident)});
  }

  Journal& journal_;
  const PictureWriter& writePicture_;
  Runner runner_;
  KnownFeatures known_;
};

template <class Message>
Message ReceiveOrExit(const platform::Channel& parent) {
  const std::optional<std::string> bytes = parent.Receive();
  Message message;
  if (std::string_view rest = bytes ? std::string_view(*bytes) : ""; !Decode(rest, message)) std::_Exit(0);
  return message;
}

}  // namespace

void RunWorker(const RunOptions& game, const platform::Channel& parent, const PictureWriter& writePicture) {
  Journal& journal = *reinterpret_cast<Journal*>(parent.Shared());
  const auto setup = ReceiveOrExit<WorkerSetup>(parent);
  StartWatchdog(journal);
  std::optional<Worker> worker;
  for (;;) {
    auto job = ReceiveOrExit<Job>(parent);
    Result result;
    try {
      if (!worker) worker.emplace(game, setup, journal, writePicture);
      result = worker->Do(job);
    } catch (const std::exception& error) {
      result.error = error.what();
    }
    parent.Send(Encoded(result));
  }
}

}  // namespace butai::playtest
