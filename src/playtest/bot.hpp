// Plays one episode: a few seconds on from a situation.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "features.hpp"
#include "runner.hpp"

namespace butai::playtest {

// The earliest tick of each feature, as the whole playtest knew it when the round began.
using KnownFeatures = std::unordered_map<Feature, std::int64_t>;

// What it does depends only on the job and the stage, and so not on which worker has it.
class Bot {
 public:
  // The runner must be at the end of the job's path.
  Bot(Runner& runner, Journal& journal, const KnownFeatures& known, const Job& job, Result& result);

  void Play();

 private:
  // bot.cpp
  [[nodiscard]] bool IsDone() const;
  [[nodiscard]] int TicksIn(float seconds) const;
  [[nodiscard]] const GameObject* Player() const { return FindPlayer(stage_, model_); }
  [[nodiscard]] bool CanWalk() const;
  [[nodiscard]] bool EntersHazard(const GameObject* player);
  void WriteToJournal(const Step& step);
  // False if it ended early, or the episode has.
  bool Take(Step step);
  void TakeIncidents(const Step* probe);
  void ReadFeatures();
  void NoteSituation();

  // bot_plans.cpp
  void PlayOnePlan();
  void UseMenu();
  void GoTo(Vec3 goal, Step::Kind kind);
  void Hold(Step step, float seconds);
  [[nodiscard]] std::optional<Vec3> ChooseObject(const GameObject& player);
  [[nodiscard]] int NoveltyOf(Vec3 place) const;
  [[nodiscard]] bool IsNew(Feature feature) const { return !known_.contains(feature) && !seen_.contains(feature); }
  [[nodiscard]] std::optional<Vec3> FindEdge(const GameObject& player);
  [[nodiscard]] Vec3 ChoosePlace(const GameObject& player, float farthest);
  [[nodiscard]] Vec2 ChoosePointer();
  void ChooseControls(Step& step);

  // bot_probes.cpp
  // Plays a step from `start_`, which is not part of the run. False if it could not be played, or threw.
  bool Probe(Step step);
  // The same for a short press. It gives the hash afterwards.
  std::optional<std::uint64_t> ProbeControls(const ControlSet& controls);
  template <class Work>
  void WithProbes(const Work& work);
  void LearnControls();
  void FindEffective(const ControlSet& controls, std::uint64_t idle, bool isInPlay);
  void LearnPlayer();
  void LearnDirections(Handle<> player, Vec3 idle);

  Runner& runner_;
  const Stage& stage_;
  Journal& journal_;
  const KnownFeatures& known_;
  const Job& job_;
  Result& result_;
  Random random_;
  PlayerModel model_;
  FeatureReader features_;
  std::unordered_set<Feature> seen_;  // In this episode.
  bool isStopped_ = false;
  std::vector<bool> isInHazard_;
  ControlSet discovered_;  // By the last probes.
  RunState start_;
  std::uint64_t startKey_ = 0;
};

}  // namespace butai::playtest
