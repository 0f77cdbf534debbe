// The parent's side of a worker.
#pragma once

#include <memory>

#include "messages.hpp"

namespace butai::playtest {

// How to start workers.
struct WorkerOptions {
  std::vector<std::string> arguments;
  WorkerSetup setup;
  float hangSeconds = 0;
};

// It starts its process when it has a job, and again after each crash.
class WorkerProcess {
 public:
  explicit WorkerProcess(const WorkerOptions& options) : options_(&options) {}

  // A crash or a hang comes back as an incident. Throws InputError if the game can't be started, or a file written.
  Result Do(const Job& job);
  [[nodiscard]] bool IsRunning() const { return process_ != nullptr; }
  void Stop() { process_.reset(); }
  // Of the ticks that ended, roughly.
  [[nodiscard]] float SlowestTickSeconds() const { return slowestTickSeconds_; }

 private:
  const WorkerOptions* options_;
  std::unique_ptr<platform::ChildProcess> process_;
  float slowestTickSeconds_ = 0;
};

// Once the game is known to hang, each further hang should cost less than the whole time-out.
float ShortHangSeconds(const WorkerOptions& options, float slowestTickSeconds);

}  // namespace butai::playtest
