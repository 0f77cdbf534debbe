#include "explorer.hpp"

#include <algorithm>
#include <mutex>

#include "parallel.hpp"

namespace butai::playtest {
namespace {

constexpr int kMaxEpisodeSeconds = 30;
// A copy of the stage doubles the cost of these, and of those that find a new fact.
constexpr float kShareCompared = 0.06f;
constexpr std::size_t kComparisonsInRound = 2;

}  // namespace

Explorer::Explorer(const WorkerOptions& options, std::size_t workers, int ticksPerSecond)
    : options_(options), ticksPerSecond_(ticksPerSecond), random_(options.setup.seed, 1), sightingsSent_(workers) {
  for (std::size_t index = 0; index < workers; ++index) workers_.emplace_back(options);
}

float Explorer::SlowestTickSeconds() const {
  return std::ranges::max_element(workers_, {}, &WorkerProcess::SlowestTickSeconds)->SlowestTickSeconds();
}

std::vector<Explorer::Task> Explorer::ChooseTasks(std::int64_t maxTicks) {
  std::vector<Task> tasks;
  // What one round finds is used only in the next, so the first ones are small.
  const std::size_t count = std::clamp<std::size_t>(archive_.size() / 16, 2, kMaxEpisodesInRound);
  while (tasks.size() < count && maxTicks > 0) {
    if (!comparisons_.empty() && tasks.size() < std::min(kComparisonsInRound, count / 2)) {
      tasks.push_back(std::move(comparisons_.front()));
      comparisons_.pop_front();
    } else {
      const std::size_t entry = archive_.Choose(random_);
      Job job{.path = archive_.PathTo(archive_.At(entry).node), .seed = random_.Bits(), .controls = controls_};
      job.ticks = kMaxEpisodeSeconds * ticksPerSecond_;
      job.fallsSeen = falls_;
      if (random_.Chance(kShareCompared)) job.comparesFrom = job.path.size();
      job.banned = banned_;
      job.hazards = hazards_;
      tasks.push_back({std::move(job), entry, archive_.At(entry).worker});
    }
    Job& job = tasks.back().job;
    job.ticks = std::min(job.ticks, maxTicks);
    job.hangSeconds = hasHung_ ? ShortHangSeconds(options_, SlowestTickSeconds()) : options_.hangSeconds;
    maxTicks -= job.ticks;
  }
  return tasks;
}

// A worker first does the tasks whose snapshots it has. It must play its way to any other, so it takes the nearest.
void Explorer::Run(std::vector<Task>& tasks) {
  std::mutex mutex;
  std::vector<Task*> waiting;
  waiting.reserve(tasks.size());
  for (Task& task : tasks) waiting.push_back(&task);
  const auto takeTask = [&](std::size_t worker) -> Task* {
    const std::lock_guard lock(mutex);
    if (waiting.empty()) return nullptr;
    const auto best = std::ranges::min_element(
        waiting, {}, [&](const Task* task) { return task->worker == worker ? 0 : 1 + task->job.path.size(); });
    Task* task = *best;
    waiting.erase(best);
    return task;
  };
  RunSideBySide(std::min(workers_.size(), tasks.size()), [&](std::size_t worker) {
    while (Task* task = takeTask(worker)) {
      const std::size_t sent = workers_[worker].IsRunning() ? sightingsSent_[worker] : 0;
      const auto unsent = std::span(archive_.Sightings()).subspan(sent);
      task->job.sightings.assign(unsent.begin(), unsent.end());
      sightingsSent_[worker] = archive_.Sightings().size();
      task->worker = worker;
      task->result = workers_[worker].Do(task->job);
    }
  });
}

void Explorer::AvoidCrash(const Task& task) {
  constexpr int kChoicesCharged = 20;
  constexpr int kCrashesToSeeAPattern = 3;
  const Result& result = task.result;
  const Incident& incident = result.found.front().incident;
  ++deaths_;
  hasHung_ = hasHung_ || incident.isHang;
  archive_.At(task.entry).timesChosen += kChoicesCharged;
  CrashPattern& pattern = crashes_[incident.cause];
  pattern.controls &= result.steps.empty() ? ControlSet() : result.steps.back().controls;
  pattern.sceneTick = pattern.count++ == 0 || pattern.sceneTick == result.sceneTick ? result.sceneTick : 0;
  const bool isPattern = pattern.count >= kCrashesToSeeAPattern;
  if (isPattern && pattern.controls.any() && pattern.controls.count() <= 2) banned_ |= pattern.controls;
  hazards_.push_back({HashOfText(incident.scene), incident.place, isPattern ? pattern.sceneTick : 0});
}

void Explorer::Absorb(Task& task) {
  const Result& result = task.result;
  const auto pathOf = [&](std::size_t stepCount) {
    Path path = task.job.path;
    path.insert(path.end(), result.steps.begin(), result.steps.end());
    path.resize(std::min(stepCount, path.size()));
    return path;
  };
  ticks_ += std::max<std::int64_t>(result.ticks, 1);
  coverage_.Add(result.coverage);
  for (const Found& found : result.found) findings_.Add(found.incident, [&] { return pathOf(found.stepCount); });
  if (result.hasDied) return AvoidCrash(task);
  if (task.job.kind != Job::Kind::Explore) return;
  falls_ += result.hasFallen ? 1 : 0;
  controls_.inPlay |= result.controls.inPlay;
  controls_.inMenus |= result.controls.inMenus;
  archive_.At(task.entry).worker = task.worker;
  // What happens for the first time is what no copy of the stage has been through.
  if (const Situation* situation = archive_.Add(task.entry, result, task.worker)) {
    Job job{Job::Kind::Compare, pathOf(task.job.path.size() + situation->stepCount), task.job.path.size()};
    job.ticks = result.ticks + 1;
    job.hash = situation->hash;
    comparisons_.push_back({std::move(job), task.entry, task.worker});
  }
}

void Explorer::PlayRound(std::int64_t maxTicks) {
  std::vector<Task> tasks = ChooseTasks(maxTicks);
  Run(tasks);
  for (Task& task : tasks) Absorb(task);
}

}  // namespace butai::playtest
