// Times a stage's ticks, whole and by phase.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <string>

#include "heap_meter.hpp"
#include "world/engine.hpp"

namespace bench {

class Timing {
 public:
  void Step(butai::Stage& stage, const butai::Input& input = {}) {
    const std::int64_t allocationsBefore = Allocations();
    const auto begin = std::chrono::steady_clock::now();
    stage.Step(input);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - begin;
    allocatingTicks_ += Allocations() != allocationsBefore ? 1 : 0;
    milliseconds_.push_back(took.count());
    const auto costs = butai::detail::Access::EngineOf(stage).Costs();
    phases_.resize(costs.size());
    for (std::size_t phase = 0; phase < costs.size(); ++phase) {
      phases_[phase] = {costs[phase].name, phases_[phase].seconds + costs[phase].seconds};
    }
  }

  [[nodiscard]] double Mean() const {
    return std::accumulate(milliseconds_.begin(), milliseconds_.end(), 0.0) / Ticks();
  }
  [[nodiscard]] double P99() const {
    std::vector<double> sorted = milliseconds_;
    std::sort(sorted.begin(), sorted.end());
    return sorted[sorted.size() * 99 / 100];
  }

  void Print(const char* name) const {
    std::printf("%-26s mean %.2f ms, p99 %.2f ms (%.2fx), worst %.2fx, %d of %.0f ticks allocate\n   ", name, Mean(),
                P99(), P99() / Mean(), std::ranges::max(milliseconds_) / Mean(), allocatingTicks_, Ticks());
    for (const butai::detail::PhaseCost& phase : phases_) {
      const double mean = phase.seconds * 1000 / Ticks();
      if (mean >= 0.005) std::printf(" %s %.2f", std::string(phase.name).c_str(), mean);
    }
    std::printf("\n");
  }

 private:
  [[nodiscard]] double Ticks() const { return static_cast<double>(milliseconds_.size()); }

  std::vector<double> milliseconds_;
  std::vector<butai::detail::PhaseCost> phases_;  // Summed.
  int allocatingTicks_ = 0;
};

}  // namespace bench
