// The search. It goes in rounds: episodes are chosen, played by the workers, and taken in the order of their choice.
// So what it finds depends on the seed, and not on the number of workers or their speed.
#pragma once

#include <deque>

#include "archive.hpp"
#include "coverage.hpp"
#include "finding.hpp"
#include "worker_process.hpp"

namespace butai::playtest {

class Explorer {
 public:
  // No round has more episodes, so more workers would be idle.
  static constexpr std::size_t kMaxEpisodesInRound = 24;

  Explorer(const WorkerOptions& options, std::size_t workers, int ticksPerSecond);

  // Plays at least one tick, and no more than `maxTicks`.
  void PlayRound(std::int64_t maxTicks);

  [[nodiscard]] std::int64_t Ticks() const { return ticks_; }
  [[nodiscard]] int Deaths() const { return deaths_; }
  [[nodiscard]] std::size_t Situations() const { return archive_.size(); }
  [[nodiscard]] const FindingList& Findings() const { return findings_; }
  [[nodiscard]] const TotalCoverage& GetCoverage() const { return coverage_; }
  [[nodiscard]] const KnownControls& Controls() const { return controls_; }
  [[nodiscard]] float SlowestTickSeconds() const;

 private:
  struct Task {
    Job job;
    std::size_t entry = 0;
    std::size_t worker = 0;
    Result result{};
  };
  // What the crashes with one cause have in common.
  struct CrashPattern {
    int count = 0;
    ControlSet controls = EveryControl();
    std::int64_t sceneTick = 0;
  };

  std::vector<Task> ChooseTasks(std::int64_t maxTicks);
  void Run(std::vector<Task>& tasks);
  void Absorb(Task& task);
  void AvoidCrash(const Task& task);

  const WorkerOptions& options_;
  int ticksPerSecond_;
  Random random_;
  std::vector<WorkerProcess> workers_;
  std::vector<std::size_t> sightingsSent_;  // To each worker.
  Archive archive_;
  std::deque<Task> comparisons_;
  FindingList findings_;
  TotalCoverage coverage_;
  KnownControls controls_;
  std::int64_t ticks_ = 0;
  int falls_ = 0;

  int deaths_ = 0;
  bool hasHung_ = false;
  std::map<std::string, CrashPattern> crashes_;
  ControlSet banned_;
  std::vector<Hazard> hazards_;
};

}  // namespace butai::playtest
