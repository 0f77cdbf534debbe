// Makes the run of a finding short and simple, by trying smaller ones that may have the same fault.
#pragma once

#include "finding.hpp"
#include "worker_process.hpp"

namespace butai::playtest {

// The job that plays a finding's run, and waits a little for the fault if it has not come by then.
Job ReproductionOf(const Incident& incident, Path path, int ticksPerSecond, float hangSeconds);

struct ShrinkOptions {
  int ticksPerSecond = 60;
  std::int64_t maxTicks = 0;
  float slowestTickSeconds = 0;
};

// Leaves the finding as it is if its run doesn't reproduce it. Ctrl+C stops it early.
void Shrink(Finding& finding, const WorkerOptions& options, const ShrinkOptions& shrink);

}  // namespace butai::playtest
