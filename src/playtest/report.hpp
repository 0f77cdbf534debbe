// What a playtest tells people and scripts.
#pragma once

#include "coverage.hpp"
#include "finding.hpp"

namespace butai::playtest {

struct Report {
  std::string program{};
  std::uint64_t seed = 0;
  std::int64_t ticks = 0;
  int ticksPerSecond = 60;
  std::vector<Finding> findings{};
  TotalCoverage coverage{};
  std::vector<std::string> scenes{};  // All that the game has.
  KnownControls controls{};
};

// One file, with its pictures inside.
std::string ReportAsHtml(const Report& report);
bool IsReportWithoutFindings(std::string_view html);
// One line.
std::string ReportAsJson(const Report& report);

}  // namespace butai::playtest
