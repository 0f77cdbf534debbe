// A playtest from start to end: explore, shrink, and write what was found.
#include "playtest/playtest.hpp"

#include <atomic>
#include <cstdio>
#include <filesystem>

#include "explorer.hpp"
#include "findings_folder.hpp"
#include "host/difference.hpp"
#include "host/replay.hpp"
#include "host/session.hpp"
#include "parallel.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/progress_bar.hpp"
#include "report.hpp"
#include "shrinker.hpp"
#include "text/strings.hpp"

namespace butai::playtest {
namespace {

// Each costs a new worker, which must play its way back.
constexpr int kMaxDeaths = 300;
// After a fix, a fault may come a little later than the replay ends.
constexpr int kSecondsAfterReplay = 3;

class Playtest {
 public:
  Playtest(const RunOptions& game, const host::Settings& settings, const std::vector<std::string>& arguments)
      : settings_(settings), workers_(std::min<std::size_t>(settings.threads, Explorer::kMaxEpisodesInRound)) {
    host::Setup setup = settings.setup;
    host::SaveContents save;
    if (!settings.replay.empty()) {
      host::Replay replay = host::ParseReplay(platform::ReadFile(settings.replay), settings.replay);
      if (replay.ending != host::Replay::Ending::Whole && replay.ending != host::Replay::Ending::Unfinished)
        throw InputError({settings.replay}, replay.Fault());
      if (replay.setup.program != setup.program)
        platform::Warn({settings.replay},
                       "the replay is of a game with another name, " + text::Quote(replay.setup.program));
      setup = std::move(replay.setup);
      save = std::move(replay.save);
    } else if (!settings.save.empty()) {
      save = host::ParseSave(platform::ReadFile(settings.save), settings.save);
    }
    options_ = {arguments,
                {settings.setup.program, setup.seed, setup.scene.empty() ? game.scenes.front().name : setup.scene},
                settings.hangSeconds};
    for (const host::GivenFlag& flag : setup.flags)
      options_.setup.flags.insert(options_.setup.flags.end(), {flag.name, flag.value});
    if (save.values) options_.setup.save = host::EncodeSave(save);
    options_.setup.snapshotBytes = (static_cast<std::size_t>(settings.historyMegabytes) << 20) / workers_;
    if (const detail::SharedTunedValues tuning = host::ReadTuningFile(settings.tuning)) {
      for (const auto& [name, value] : *tuning) {
        options_.setup.tunedNames.push_back(name);
        options_.setup.tunedValues.push_back(value);
      }
    }
    report_ = {.program = settings.setup.program, .seed = setup.seed, .ticksPerSecond = game.ticksPerSecond};
    for (const NamedScene& scene : game.scenes) report_.scenes.push_back(scene.name);
  }

  int Run() {
    settings_.replay.empty() ? Search() : CheckReplay();
    std::printf("%s\n", ReportAsJson(report_).c_str());
    if (std::fflush(stdout) != 0) throw InputError({}, "the output can't be written");
    return report_.findings.empty() ? 0 : host::kExitMismatch;
  }

 private:
  void CheckReplay() {
    const Result result =
        WorkerProcess(options_).Do({.kind = Job::Kind::Replay,
                                    .ticks = settings_.ticks.value_or(kSecondsAfterReplay * report_.ticksPerSecond),
                                    .file = settings_.replay,
                                    .hangSeconds = options_.hangSeconds});
    FindingList findings;
    for (const Found& found : result.found) findings.Add(found.incident, [] { return Path(); });
    report_.ticks = result.hasDied ? result.found.front().incident.tick : result.ticks;
    report_.coverage.Add(result.coverage);
    report_.findings = findings.Sorted();
    for (Finding& finding : report_.findings) finding.replay = settings_.replay;
    LogFindings();
  }

  void Search() {
    const FindingsFolder folder(settings_.findings);
    const platform::InterruptFlag interrupt;
    Explore();
    folder.MoveEarlierFindings();
    WriteFindings(folder);
    platform::WriteFile(folder.ReportPath(), ReportAsHtml(report_));
    LogFindings();
    platform::Log("The report is " + text::QuotePath(folder.ReportPath()) + ".");
  }

  void Explore() {
    Explorer explorer(options_, workers_, report_.ticksPerSecond);
    {
      platform::ProgressBar bar;
      const std::int64_t ticks = *settings_.ticks;
      while (explorer.Ticks() < ticks && explorer.Deaths() < kMaxDeaths && !platform::InterruptFlag::IsSet()) {
        explorer.PlayRound(ticks - explorer.Ticks());
        bar.Show(static_cast<double>(explorer.Ticks()) / static_cast<double>(ticks),
                 "ticks " + std::to_string(explorer.Ticks()) + ", situations " + std::to_string(explorer.Situations()) +
                     ", findings " + std::to_string(explorer.Findings().size()));
      }
    }
    if (explorer.Deaths() >= kMaxDeaths)
      platform::Warn("the game crashes or hangs too often to play on; mend that, and then run the playtest again");
    if (platform::InterruptFlag::IsSet()) platform::Log("Stopped. What was found is kept, but is not shrunk.");
    report_.ticks = explorer.Ticks();
    report_.findings = explorer.Findings().Sorted();
    report_.coverage = explorer.GetCoverage();
    report_.controls = explorer.Controls();
    slowestTickSeconds_ = explorer.SlowestTickSeconds();
  }

  void WriteFindings(const FindingsFolder& folder) {
    std::vector<Finding>& findings = report_.findings;
    std::vector<std::string> names;
    std::map<Fault, int> counts;
    const auto nextName = [&](Fault kind) {
      return folder.PathOf(std::string(NameOf(kind)) + "-" + std::to_string(++counts[kind]));
    };
    names.reserve(findings.size());
    for (const Finding& finding : findings) names.push_back(nextName(finding.incident.kind));
    std::vector<std::uint8_t> isReproduced(findings.size());
    platform::ProgressBar bar;
    std::atomic<std::size_t> next{0};
    RunSideBySide(std::min(workers_, findings.size()), [&](std::size_t worker) {
      for (std::size_t at = next++; at < findings.size(); at = next++) {
        if (worker == 0)
          bar.Show(static_cast<double>(at) / static_cast<double>(findings.size()), "shrinking the replays");
        Finding shrunk = findings[at];
        Shrink(shrunk, options_,
               {report_.ticksPerSecond, std::clamp<std::int64_t>(report_.ticks / 2, 20'000, 400'000),
                slowestTickSeconds_});
        const bool isShrunk = Record(shrunk, names[at]);
        if (isShrunk) findings[at] = std::move(shrunk);
        isReproduced[at] = isShrunk || Record(findings[at], names[at]) ? 1 : 0;
      }
    });
    SettleUnreproduced(isReproduced, names, counts.contains(Fault::Diverged) ? "" : nextName(Fault::Diverged));
  }

  // In a new worker, as whoever plays the replay will have. False if the fault doesn't come.
  bool Record(Finding& finding, const std::string& name) const {
    finding.replay = name + ".replay";
    std::error_code error;
    std::filesystem::remove(platform::ToPath(finding.replay), error);
    Job job = ReproductionOf(finding.incident, finding.path, report_.ticksPerSecond, options_.hangSeconds);
    job.file = finding.replay;
    const Result result = WorkerProcess(options_).Do(job);
    if (result.found.empty()) return false;
    finding.incident = result.found.front().incident;
    finding.inputChanges = result.ends.empty() ? 0 : result.ends.back().inputChanges;

    WorkerProcess worker(options_);
    job.kind = Job::Kind::Describe;
    job.target = finding.incident;
    job.ticks = finding.incident.tick - (finding.incident.kind == Fault::Crash && !finding.incident.isInDraw ? 1 : 0);
    finding.details = worker.Do(job).details;
    job.kind = Job::Kind::Photograph;
    job.file = name + ".png";
    try {
      if (worker.IsRunning() && !finding.incident.isInDraw && !worker.Do(job).hasDied) finding.picture = job.file;
    } catch (const InputError& cause) {
      platform::WarnOnce(std::string("the findings have no pictures: ") + cause.what());
    }
    return true;
  }

  // A fault that doesn't come again with the same inputs shows that the game has state outside its stage. All those
  // are one finding, which gets `divergedName` if there is no such finding yet.
  void SettleUnreproduced(const std::vector<std::uint8_t>& isReproduced, const std::vector<std::string>& names,
                          std::string divergedName) {
    std::vector<Finding> kept;
    for (std::size_t at = 0; at < report_.findings.size(); ++at) {
      Finding& finding = report_.findings[at];
      Incident& incident = finding.incident;
      const std::filesystem::path file = platform::ToPath(names[at] + ".replay");
      std::error_code error;
      if (isReproduced[at] != 0 || incident.kind == Fault::Diverged) {
        if (isReproduced[at] == 0)
          incident.message += " It came only after earlier plays, so its replay may not show it.";
        kept.push_back(std::move(finding));
      } else if (divergedName.empty() || incident.isHang) {  // A tick that ended this time was only slow.
        std::filesystem::remove(file, error);
      } else {
        incident.kind = Fault::Diverged;
        incident.message = std::string("A fault came once, but not again with the same inputs. ") +
                           host::kCausesOfDivergence + "\nThe fault was: " + incident.message;
        finding.replay = std::exchange(divergedName, "") + ".replay";
        std::filesystem::rename(file, platform::ToPath(finding.replay), error);
        kept.push_back(std::move(finding));
      }
    }
    report_.findings = std::move(kept);
  }

  void LogFindings() const {
    for (const Finding& finding : report_.findings) {
      platform::Log(finding.replay + ": " + std::string(NameOf(finding.incident.kind)) + " at tick " +
                    std::to_string(finding.incident.tick) + ": " + finding.incident.message);
    }
    if (report_.findings.empty()) platform::Log("The bot found no fault.");
  }

  const host::Settings& settings_;
  std::size_t workers_;
  WorkerOptions options_;
  Report report_;
  float slowestTickSeconds_ = 0;
};

}  // namespace

int RunPlaytest(const RunOptions& game, const host::Settings& settings, const std::vector<std::string>& arguments) {
  return Playtest(game, settings, arguments).Run();
}

}  // namespace butai::playtest
