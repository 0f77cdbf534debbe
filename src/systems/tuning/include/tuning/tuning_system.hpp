#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "butai/tuning.hpp"
#include "world/engine.hpp"

namespace butai::detail {

struct TunableInfo {
  std::string name;
  TunableKind kind = TunableKind::Float;
  double initial = 0;
  double low = 0;
  double high = 0;

  bool operator==(const TunableInfo&) const = default;
};

// All that the program has declared, by name.
std::vector<TunableInfo> ListTunables();
// As TOML has it: "9.0", "3" or "true".
std::string TextOf(TunableKind kind, double value);

// By name, since the order of declaration differs between builds. One that is missing has its initial value.
using TunedValues = std::map<std::string, double, std::less<>>;
// Null where there is none, or no change.
using SharedTunedValues = std::shared_ptr<const TunedValues>;

// Within its limits, which may have changed since a replay was recorded.
double ValueIn(const TunedValues& values, const TunableInfo& tunable);

struct TuningState {
  SharedTunedValues values = std::make_shared<const TunedValues>();
};

// Holds the values, which outlast scenes.
class TuningSystem final : public StatefulSystem<TuningState> {
 public:
  explicit TuningSystem(Engine& engine) : StatefulSystem(engine, "tuning") {}

  [[nodiscard]] double Read(std::uint32_t id);
  void Describe(Fields& fields) const override;

 private:
  SharedTunedValues cachedFrom_;
  std::vector<double> cache_;  // By id, less 1.
};

}  // namespace butai::detail
