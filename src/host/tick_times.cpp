#include "host/tick_times.hpp"

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::host {
namespace {

std::string Milliseconds(double seconds) { return text::FormatNumber(std::round(seconds * 1e7) / 1e4); }

}  // namespace

void TickTimes::Add(const Stage& stage) {
  const auto costs = detail::Access::EngineOf(stage).Costs();
  double seconds = 0;
  for (std::size_t phase = 0; phase < costs.size(); ++phase) {
    if (phase == phases_.size()) phases_.push_back({costs[phase].name});
    phases_[phase].seconds += costs[phase].seconds;
    seconds += costs[phase].seconds;
  }
  int exponent = 0;
  const double fraction = std::frexp(seconds, &exponent);
  ++ticksBySeconds_[std::ldexp(std::round(fraction * 512) / 512, exponent)];
  ++count_;
}

double TickTimes::Percentile(int percent) const {
  std::int64_t seen = 0;
  for (const auto& [seconds, ticks] : ticksBySeconds_) {
    seen += ticks;
    if (seen * 100 >= count_ * percent) return seconds;
  }
  return 0;
}

std::string TickTimes::Json() const {
  const auto ticks = static_cast<double>(std::max<std::int64_t>(count_, 1));
  double total = 0;
  for (const detail::PhaseCost& phase : phases_) total += phase.seconds;
  std::string json =
      R"("tick_ms":{"mean":)" + Milliseconds(total / ticks) + R"(,"p99":)" + Milliseconds(Percentile(99));
  json += R"(},"phase_ms":{)";
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    if (phase > 0) json += ',';
    text::AppendJsonString(json, phases_[phase].name);
    json.append(":").append(Milliseconds(phases_[phase].seconds / ticks));
  }
  return json + '}';
}

}  // namespace butai::host
