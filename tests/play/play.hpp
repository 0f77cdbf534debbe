// Plays a game without a window, as a user's script would, and reads its trace.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "butai/math/vector.hpp"
#include "tools/tool.hpp"

namespace butai::test {

struct TracedObject {
  int id = 0;
  std::string name{};
  Vec3 pos{};
  std::string state{};
  std::string nav{};
  /// Described fields. A bool is 0 or 1, a handle is an id, and null is NaN.
  std::map<std::string, double> numbers{};
  std::map<std::string, std::string> texts{};
  std::map<std::string, std::vector<double>> lists{};
};

struct TracedTick {
  std::int64_t tick = 0;
  std::string hash{};
  std::vector<TracedObject> objects{};
  std::string scene{};
  bool paused = false;
  /// The fields of the stage's data, by the name of each type.
  std::map<std::string, TracedObject> data{};
  /// The cues since the line before, with "tick", "volume" and "pitch" among their numbers.
  std::vector<TracedObject> sounds{};
  std::string music{};

  /// The objects of that name, in order of creation.
  [[nodiscard]] std::vector<TracedObject> All(std::string_view name) const;
  /// One of them. Throws if there is none.
  [[nodiscard]] const TracedObject& Get(std::string_view name, std::size_t index = 0) const;
  [[nodiscard]] const TracedObject* Find(int id) const;
};

/// Unless --trace-every is given, an index is a tick.
using Trace = std::vector<TracedTick>;

struct Summary {
  std::int64_t ticks = 0;
  std::string scene{};
  int objects = 0;
  std::string hash{};
  double meanMilliseconds = 0;
  double p99Milliseconds = 0;
};

Trace ParseTrace(std::string_view lines);
/// Reads the last line of a run's standard output.
Summary ParseSummary(std::string_view out);

/// Runs bin/`sample` with an input script. Throws, with the program's errors, unless it exits with 0.
Trace Play(std::string_view sample, std::string_view script, int ticks, std::vector<std::string> flags = {});

}  // namespace butai::test
