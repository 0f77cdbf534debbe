#include "bot.hpp"

#include <algorithm>
#include <cmath>

namespace butai::playtest {

Bot::Bot(Runner& runner, Journal& journal, const KnownFeatures& known, const Job& job, Result& result)
    : runner_(runner),
      stage_(runner.GetStage()),
      journal_(journal),
      known_(known),
      job_(job),
      result_(result),
      random_(job.seed),
      model_(job.path.empty() ? PlayerModel{} : job.path.back().player),
      isInHazard_(job.hazards.size(), true) {
  result.controls = job.controls;
}

bool Bot::IsDone() const {
  return isStopped_ || runner_.IsOver() || journal_.ticksPlayed >= job_.ticks ||
         result_.steps.size() + 1 >= Journal::kMaxSteps;
}

int Bot::TicksIn(float seconds) const {
  return std::max(1, static_cast<int>(std::lround(seconds / stage_.TickLength())));
}

bool Bot::CanWalk() const {
  const GameObject* player = Player();
  return player != nullptr && !stage_.IsPaused() && model_.scheme != PlayerModel::Scheme::Unknown &&
         model_.name == HashOfText(player->Name()) && IsFinite(player->Position());
}

// One that it starts in doesn't count, or it could never leave.
bool Bot::EntersHazard(const GameObject* player) {
  constexpr float kRange = 1.5f;
  const std::uint64_t scene = job_.hazards.empty() ? 0 : HashOfText(stage_.SceneName());
  for (std::size_t at = 0; at < job_.hazards.size(); ++at) {
    const Hazard& hazard = job_.hazards[at];
    if (hazard.scene != scene) continue;
    const bool isInside = player != nullptr && Distance(player->Position(), hazard.place) < kRange;
    const bool wasInside = isInHazard_[at];
    isInHazard_[at] = isInside;
    const bool isDue = runner_.GetMonitor().SceneTick(stage_) + 1 >= hazard.sceneTick;
    isStopped_ = isStopped_ || (hazard.sceneTick != 0 ? isDue : isInside && !wasInside);
  }
  return isStopped_;
}

void Bot::WriteToJournal(const Step& step) {
  journal_.newSteps[result_.steps.size()] = step;
  journal_.stepCount = job_.path.size() + result_.steps.size() + 1;
}

bool Bot::Take(Step step) {
  if (IsDone()) return false;
  step.player = model_;
  step.controls &= ~job_.banned;
  step.ticks = static_cast<int>(std::min<std::int64_t>(step.ticks, job_.ticks - journal_.ticksPlayed));
  WriteToJournal(step);
  if (job_.comparesFrom != kNever && result_.found.empty()) runner_.StartComparing();
  const std::int64_t before = stage_.TickCount();
  runner_.Play(step, [&](const GameObject* player) { return EntersHazard(player); });
  result_.steps.push_back(step);
  const GameObject* player = Player();
  result_.hasFallen = player != nullptr && runner_.GetMonitor().HasFallenOut(*player);
  isStopped_ = isStopped_ || result_.hasFallen;
  if (!isStopped_ && !runner_.IsOver()) NoteSituation();
  TakeIncidents(nullptr);
  return !IsDone() && stage_.TickCount() - before == step.ticks;
}

// What a probe finds has that probe as its last step, and so ends the episode.
void Bot::TakeIncidents(const Step* probe) {
  for (Incident& incident : std::exchange(runner_.incidents, {})) {
    const auto isSame = [&](const Found& found) { return found.incident.HasSameCause(incident); };
    if (std::ranges::any_of(result_.found, isSame) || (probe != nullptr && !runner_.IsOver())) continue;
    if (probe != nullptr && !std::exchange(isStopped_, true)) result_.steps.push_back(*probe);
    result_.found.push_back({std::move(incident), job_.path.size() + result_.steps.size()});
  }
}

void Bot::ReadFeatures() {
  runner_.Guard([&] { features_.Read(stage_, runner_.GetMonitor(), Player()); });
}

void Bot::NoteSituation() {
  ReadFeatures();
  if (runner_.IsOver()) return;
  Situation situation{.stepCount = result_.steps.size(), .progress = features_.GetProgress().count};
  bool hasNewFact = false;
  const auto consider = [&](const Sighting& sighting) {
    const auto known = known_.find(sighting.feature);
    if (known != known_.end() && !sighting.IsMuchEarlierThan(known->second)) return;
    if (!seen_.insert(sighting.feature).second) return;
    situation.sightings.push_back(sighting);
    hasNewFact = hasNewFact || (sighting.isFact && known == known_.end());
  };
  std::ranges::for_each(features_.Sightings(), consider);
  for (const Feature change : std::exchange(runner_.decisionChanges, {})) consider({change, stage_.TickCount(), true});
  if (situation.sightings.empty()) return;
  runner_.Remember();
  situation.scene = stage_.SceneName();
  if (hasNewFact) {
    runner_.Guard([&] { situation.hash = stage_.Hash(); });
    DrawList list;
    runner_.Draw(list);
  }
  result_.situations.push_back(std::move(situation));
}

void Bot::Play() {
  ReadFeatures();
  TakeIncidents(nullptr);
  // It has one step at least, since the job's ticks must be used.
  if (job_.path.empty()) Take({});
  bool hasLookedForPlayer = false;
  // A plan that has begun is finished, so a long walk gets to its end.
  const int ticks = TicksIn(random_.Float(1, 8));
  for (std::string scene; !IsDone() && journal_.ticksPlayed < ticks;) {
    if (std::exchange(scene, stage_.SceneName()) != scene) hasLookedForPlayer = false;
    if (!CanWalk() && !stage_.IsPaused() && !std::exchange(hasLookedForPlayer, true)) LearnPlayer();
    CanWalk() ? PlayOnePlan() : UseMenu();
  }
}

}  // namespace butai::playtest
