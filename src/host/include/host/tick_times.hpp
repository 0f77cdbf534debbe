#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "world/engine.hpp"

namespace butai::host {

/// What ticks have cost, in memory that doesn't grow with their number.
class TickTimes {
 public:
  /// Counts the tick that the stage has just run.
  void Add(const Stage& stage);
  /// The keys "tick_ms" and "phase_ms" of the summary, without braces around them.
  [[nodiscard]] std::string Json() const;

 private:
  [[nodiscard]] double Percentile(int percent) const;

  std::int64_t count_ = 0;
  std::vector<detail::PhaseCost> phases_;          // Summed.
  std::map<double, std::int64_t> ticksBySeconds_;  // Rounded to within 0.2%.
};

}  // namespace butai::host
