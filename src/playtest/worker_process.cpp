#include "worker_process.hpp"

#include <algorithm>

#include "butai/core/input_error.hpp"
#include "monitor.hpp"
#include "watchdog.hpp"
#include "wire.hpp"

namespace butai::playtest {
namespace {

// What happened, and then after the place, what to do about it.
std::pair<const char*, const char*> WordsFor(const Journal& journal) {
  if (journal.ending == Journal::Ending::Hang) return {"stopped responding", "Look for a loop that never ends."};
  if (journal.ending == Journal::Ending::Exit) return {"called exit", "To end a game, call Stage::Quit."};
  if (journal.ending == Journal::Ending::Crash && journal.crashCause == platform::CrashCause::BadMemory) {
    return {"crashed",
            "It used memory that is not its own. Look for a null pointer, an index out of range, or a function that "
            "calls itself without end."};
  }
  if (journal.ending == Journal::Ending::Crash && journal.crashCause == platform::CrashCause::Arithmetic)
    return {"crashed", "Look for a division of whole numbers by 0."};
  if (journal.ending == Journal::Ending::Crash && journal.crashCause == platform::CrashCause::Abort)
    return {"aborted",
            "Look for an assert that fails, or a call of abort. Playing the replay shows the assert's message."};
  return {"crashed", "Play the replay in a debugger to see why."};
}

Incident IncidentOfDeath(const Journal& journal) {
  const auto [what, advice] = WordsFor(journal);
  const std::string hook = ReadText(journal.hook);
  const std::string object = ReadText(journal.object);
  std::string where = hook.empty() ? "" : " in " + hook;
  if (!object.empty()) where += " of " + object + " #" + std::to_string(journal.objectId);
  const std::string message = std::string("The game ") + what + where + ". " + advice;
  Incident incident{Fault::Crash, WithoutNumbers(message), message, ReadText(journal.scene), object, journal.objectId};
  incident.tick = journal.tick;
  incident.place = journal.playerPlace;
  incident.isInDraw = journal.isInDraw;
  incident.isHang = journal.ending == Journal::Ending::Hang;
  return incident;
}

// The game may have overwritten the journal too, so no count is trusted.
Result ResultOfDeath(const Journal& journal, const Job& job) {
  const Incident incident = IncidentOfDeath(journal);
  if (journal.heartbeat == 0) throw InputError({}, "the playtest can't begin. " + incident.message);
  Result result{.ticks = std::clamp<std::int64_t>(journal.ticksPlayed, 1, std::max<std::int64_t>(job.ticks, 1)),
                .hasDied = true,
                .sceneTick = journal.sceneTick};
  const std::size_t count = std::min(journal.stepCount, job.path.size() + Journal::kMaxSteps);
  if (count > job.path.size()) {
    const auto steps = std::span(journal.newSteps).first(count - job.path.size());
    result.steps.assign(steps.begin(), steps.end());
  }
  if (job.kind == Job::Kind::Reproduce && count > 0) {
    const auto ends = std::span(journal.ends).first(std::min(count - 1, Journal::kMaxEnds));
    result.ends.assign(ends.begin(), ends.end());
    result.ends.resize(count, ends.empty() ? StepEnd{} : ends.back());
    result.ends.back().tick = journal.tick;
    result.ends.back().inputChanges = journal.inputChanges;
    result.ends.back().place = journal.playerPlace;
  }
  if (job.kind != Job::Kind::Reproduce || incident.HasSameCause(job.target)) result.found.push_back({incident, count});
  return result;
}

}  // namespace

Result WorkerProcess::Do(const Job& job) {
  if (process_ == nullptr) {
    process_ = std::make_unique<platform::ChildProcess>(options_->arguments);
    process_->GetChannel().Send(Encoded(options_->setup));
  }
  const platform::Channel& channel = process_->GetChannel();
  channel.Send(Encoded(job));
  const std::optional<std::string> bytes = channel.Receive();
  const Journal& journal = *reinterpret_cast<const Journal*>(channel.Shared());
  slowestTickSeconds_ = std::max(slowestTickSeconds_, journal.slowestTickSeconds.load());
  Result result;
  if (std::string_view rest = bytes ? std::string_view(*bytes) : ""; !Decode(rest, result)) {
    const std::unique_ptr<platform::ChildProcess> dead = std::move(process_);
    return ResultOfDeath(journal, job);
  }
  if (!result.error.empty()) throw InputError({}, result.error);
  return result;
}

float ShortHangSeconds(const WorkerOptions& options, float slowestTickSeconds) {
  return std::min(options.hangSeconds, 0.3f + 4 * slowestTickSeconds);
}

}  // namespace butai::playtest
