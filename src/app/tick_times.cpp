#include "app/tick_times.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stage/engine.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::app {
namespace {

std::string Milliseconds(double seconds) { return text::FormatNumber(std::round(seconds * 1e7) / 1e4); }

}  // namespace

void TickTimes::Add(const Stage& stage) {
  const auto& phases = detail::Access::EngineOf(stage).phaseSeconds;
  phaseSeconds_.resize(phases.size());
  for (std::size_t phase = 0; phase < phases.size(); ++phase) phaseSeconds_[phase] += phases[phase];
  int exponent = 0;
  const double fraction = std::frexp(std::accumulate(phases.begin(), phases.end(), 0.0), &exponent);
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
  const double total = std::accumulate(phaseSeconds_.begin(), phaseSeconds_.end(), 0.0);
  std::string json =
      R"("tick_ms":{"mean":)" + Milliseconds(total / ticks) + R"(,"p99":)" + Milliseconds(Percentile(99));
  json += R"(},"phase_ms":{)";
  for (std::size_t phase = 0; phase < phaseSeconds_.size(); ++phase) {
    if (phase > 0) json += ',';
    text::AppendJsonString(json, detail::kPhaseNames[phase]);
    json.append(":").append(Milliseconds(phaseSeconds_[phase] / ticks));
  }
  return json + '}';
}

}  // namespace butai::app
