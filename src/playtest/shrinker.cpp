#include "shrinker.hpp"

#include <algorithm>

namespace butai::playtest {
namespace {

// One press or turn of the stick is as bad as so many ticks.
constexpr std::int64_t kTicksPerInput = 10;
// The work is bounded by counts, and not by time, so that one seed always gives one replay.
constexpr int kMaxTrials = 600;
constexpr int kMaxNewWorkers = 80;
constexpr int kMaxHangs = 16;
constexpr float kLongestWalk = 120;

float SecondsToWaitFor(Fault kind) { return kind == Fault::Stuck ? 15.0f : kind == Fault::Fell ? 3.0f : 2.0f; }

class Shrinker {
 public:
  Shrinker(Finding& finding, const WorkerOptions& options, const ShrinkOptions& shrink)
      : finding_(finding),
        path_(finding.path),
        worker_(options),
        ticksPerSecond_(shrink.ticksPerSecond),
        maxTicks_(shrink.maxTicks),
        hangSeconds_(finding.incident.isHang ? ShortHangSeconds(options, shrink.slowestTickSeconds)
                                             : options.hangSeconds) {}

  void Run() {
    if (!Try(path_)) return;
    for (std::int64_t before = cost_ + 1; cost_ < before && HasBudget();) {
      before = cost_;
      CutRanges();
      SimplifySteps();
    }
  }

 private:
  [[nodiscard]] bool HasBudget() const {
    return trials_ < kMaxTrials && newWorkers_ < (finding_.incident.isHang ? kMaxHangs : kMaxNewWorkers) &&
           ticks_ < maxTicks_ && !platform::InterruptFlag::IsSet();
  }

  // Keeps the candidate if it has the fault, and is better.
  bool Try(const Path& candidate) {
    if (!HasBudget()) return false;
    const Incident& target = finding_.incident;
    // The cause of a divergence is often a variable that outlasts a run.
    if (target.kind == Fault::Diverged) worker_.Stop();
    ++trials_;
    newWorkers_ += worker_.IsRunning() ? 0 : 1;
    Job job = ReproductionOf(target, candidate, ticksPerSecond_, hangSeconds_);
    job.knownSteps = StepsInCommon(candidate);
    Result result = worker_.Do(job);
    result.ends.resize(std::max(result.ends.size(), job.knownSteps));
    std::copy_n(ends_.begin(), job.knownSteps, result.ends.begin());
    // As if the worker had every snapshot, so that the memory for those changes no result.
    if (!result.ends.empty())
      ticks_ += result.ends.back().tick -
                (job.knownSteps > 0 && job.comparesFrom == kNever ? ends_[job.knownSteps - 1].tick : 0);
    if (result.found.empty()) return false;
    const Found& found = result.found.front();
    job.path.resize(found.stepCount);
    result.ends.resize(found.stepCount);
    const int inputs = result.ends.empty() ? 0 : result.ends.back().inputChanges;
    const std::int64_t cost =
        found.incident.tick + kTicksPerInput * inputs + std::ssize(job.path) + ControlsIn(job.path);
    if (cost >= cost_) return false;
    cost_ = cost;
    path_ = std::move(job.path);
    ends_ = std::move(result.ends);
    // Its place stays, or a chain of near places could lead to another fault.
    const Vec3 place = target.place;
    finding_.incident = found.incident;
    if (found.incident.IsLocal()) finding_.incident.place = place;
    return true;
  }

  // Of those that have been played with no fault.
  [[nodiscard]] std::size_t StepsInCommon(const Path& candidate) const {
    std::size_t count = 0;
    while (count < candidate.size() && count + 1 < ends_.size() &&
           ExtendPathKey(0, candidate[count]) == ExtendPathKey(0, path_[count]))
      ++count;
    return count;
  }

  static std::int64_t ControlsIn(const Path& path) {
    std::size_t count = 0;
    for (const Step& step : path) count += step.controls.count();
    return static_cast<std::int64_t>(count);
  }

  [[nodiscard]] Path Replaced(std::size_t first, std::size_t last, const Path& steps) const {
    Path path(path_.begin(), path_.begin() + static_cast<std::ptrdiff_t>(first));
    path.insert(path.end(), steps.begin(), steps.end());
    path.insert(path.end(), path_.begin() + static_cast<std::ptrdiff_t>(last), path_.end());
    return path;
  }

  // Takes the steps out, or puts one walk in their place.
  bool TryCut(std::size_t first, std::size_t last) {
    const StepEnd end = ends_[last - 1];
    const StepEnd start = first > 0 ? ends_[first - 1] : StepEnd{.sceneSerial = 1};
    const bool isWalk = end.hasPlayer && start.sceneSerial == end.sceneSerial && IsFinite(end.place);
    const bool hasMoved = !isWalk || !start.hasPlayer || Distance(start.place, end.place) > 0.5f;
    const Step lastStep = path_[last - 1];
    Step walk{.kind = Step::Kind::Route,
              .ticks = static_cast<int>(kLongestWalk) * ticksPerSecond_,
              .goal = end.place,
              .player = lastStep.player};
    const bool isOneWalk = last - first == 1 && lastStep.kind == walk.kind && lastStep.ticks == walk.ticks;
    if (isWalk && hasMoved && !isOneWalk && Try(Replaced(first, last, {walk}))) return true;
    if (Try(Replaced(first, last, {}))) return true;
    // A wait in place of them keeps the timing.
    const auto ticks = static_cast<int>(end.tick - start.tick);
    return last - first > 1 && Try(Replaced(first, last, {{.ticks = ticks, .player = lastStep.player}}));
  }

  // Delta debugging: first large ranges, and then smaller.
  void CutRanges() {
    for (std::size_t size = path_.size(); size > 0 && HasBudget(); size = size > 1 ? (size + 1) / 2 : 0) {
      // From the end, so that the worker's snapshots of the earlier steps stay good.
      for (std::size_t last = path_.size(); last > 0 && HasBudget();) {
        const std::size_t first = last - std::min(size, last);
        TryCut(first, last);
        last = std::min(first, path_.size());
      }
    }
  }

  template <class Change>
  bool TryChange(std::size_t at, const Change& change) {
    if (at >= path_.size()) return false;
    Path path = path_;
    change(path[at]);
    return Try(path);
  }

  void DropControls(std::size_t at) {
    if (path_[at].controls.none() || TryChange(at, [](Step& step) { step.controls.reset(); })) return;
    for (bool isFewer = true; isFewer && at < path_.size() && path_[at].controls.count() > 1;) {
      const ControlSet half = FirstHalf(path_[at].controls);
      isFewer = TryChange(at, [&](Step& step) { step.controls = half; }) ||
                TryChange(at, [&](Step& step) { step.controls &= ~half; });
    }
    if (at < path_.size() && path_[at].period != 0) TryChange(at, [](Step& step) { step.period = 0; });
  }

  void SimplifySteps() {
    for (std::size_t at = path_.size(); at-- > 0 && HasBudget();) {
      if (at < path_.size()) DropControls(at);
      if (at >= path_.size() || path_[at].kind != Step::Kind::Push) continue;
      if (path_[at].stick != Vec2()) TryChange(at, [](Step& step) { step.stick = {}; });
      while (at < path_.size() && path_[at].ticks > 2 && TryChange(at, [](Step& step) { step.ticks /= 2; })) {
      }
    }
  }

  Finding& finding_;
  Path& path_;
  std::vector<StepEnd> ends_;
  std::int64_t cost_ = std::numeric_limits<std::int64_t>::max();
  WorkerProcess worker_;
  int ticksPerSecond_;
  std::int64_t maxTicks_;
  float hangSeconds_;
  int trials_ = 0;
  int newWorkers_ = 0;
  std::int64_t ticks_ = 0;
};

}  // namespace

Job ReproductionOf(const Incident& incident, Path path, int ticksPerSecond, float hangSeconds) {
  const PlayerModel player = path.empty() ? PlayerModel{} : path.back().player;
  path.push_back({.ticks = static_cast<int>(SecondsToWaitFor(incident.kind)) * ticksPerSecond, .player = player});
  return {.kind = Job::Kind::Reproduce,
          .path = std::move(path),
          .comparesFrom = incident.kind == Fault::Diverged ? 0 : kNever,
          .target = incident,
          .hangSeconds = hangSeconds};
}

void Shrink(Finding& finding, const WorkerOptions& options, const ShrinkOptions& shrink) {
  Shrinker(finding, options, shrink).Run();
}

}  // namespace butai::playtest
