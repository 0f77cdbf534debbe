#include "tuning/tuning_system.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::detail {
namespace {

struct Registry {
  std::mutex lock;
  std::vector<TunableInfo> tunables;  // By id, less 1.
};

Registry& GetRegistry() {
  static Registry registry;
  return registry;
}

TunableInfo InfoOf(std::uint32_t id) {
  if (id == 0)
    ReportMisuse("A Tunable is used before it is constructed. Define it earlier in the same file, or in a header.");
  const std::scoped_lock lock(GetRegistry().lock);
  return GetRegistry().tunables[id - 1];
}

void CheckLimits(const TunableInfo& tunable, double value) {
  if (value >= tunable.low && value <= tunable.high && std::isfinite(tunable.high - tunable.low)) return;
  ReportMisuse("The Tunable " + text::Quote(tunable.name) +
               " needs a value from its low limit to its high one, both finite. It has " + std::to_string(value) +
               ", with limits " + std::to_string(tunable.low) + " and " + std::to_string(tunable.high) + ".");
}

}  // namespace

std::uint32_t DeclareTunable(std::string_view name, TunableKind kind, double value, double low, double high) {
  const TunableInfo tunable{std::string(name), kind, value, low, high};
  const std::string quoted = text::Quote(name);
  if (name.empty() || name.starts_with('/') || name.ends_with('/') || name.find("//") != std::string_view::npos)
    ReportMisuse(quoted + " can't be the name of a Tunable. Write \"Name\" or \"Group/Name\".");
  CheckLimits(tunable, value);
  const std::scoped_lock lock(GetRegistry().lock);
  std::vector<TunableInfo>& all = GetRegistry().tunables;
  for (std::size_t at = 0; at < all.size(); ++at) {
    // One in a header is declared again by each file.
    if (all[at] == tunable) return static_cast<std::uint32_t>(at + 1);
    if (all[at].name == name) ReportMisuse("Two different Tunables are named " + quoted + ". Rename one.");
    if (all[at].name.starts_with(tunable.name + '/') || name.starts_with(all[at].name + '/'))
      ReportMisuse("Of the Tunables " + quoted + " and " + text::Quote(all[at].name) +
                   ", one is named as the other's group. Rename it.");
  }
  all.push_back(tunable);
  return static_cast<std::uint32_t>(all.size());
}

std::vector<TunableInfo> ListTunables() {
  const std::scoped_lock lock(GetRegistry().lock);
  std::vector<TunableInfo> all = GetRegistry().tunables;
  std::ranges::sort(all, {}, &TunableInfo::name);
  return all;
}

std::string TextOf(TunableKind kind, double value) {
  if (kind == TunableKind::Switch) return value != 0 ? "true" : "false";
  if (kind == TunableKind::Int) return std::to_string(std::llround(value));
  const std::string digits = text::FormatNumber(static_cast<float>(value));
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

double ValueIn(const TunedValues& values, const TunableInfo& tunable) {
  const auto found = values.find(tunable.name);
  return found != values.end() ? std::clamp(found->second, tunable.low, tunable.high) : tunable.initial;
}

double TuningSystem::Read(std::uint32_t id) {
  if (cachedFrom_ != GetState().values) {
    cachedFrom_ = GetState().values;
    cache_.clear();
  }
  if (id == 0) InfoOf(id);
  while (cache_.size() < id)
    cache_.push_back(ValueIn(*cachedFrom_, InfoOf(static_cast<std::uint32_t>(cache_.size() + 1))));
  return cache_[id - 1];
}

void TuningSystem::Describe(Fields& fields) const {
  for (const auto& [name, value] : *GetState().values) {
    fields.Add("name", name);
    fields.Add(name, value);
  }
}

double ReadTunable(const Stage& stage, std::uint32_t id) { return SystemOf<TuningSystem>(stage).Read(id); }

void WriteTunable(Stage& stage, std::uint32_t id, double value) {
  const TunableInfo tunable = InfoOf(id);
  CheckLimits(tunable, value);
  SharedTunedValues& values = SystemOf<TuningSystem>(stage).GetState().values;
  TunedValues changed = *values;
  changed[tunable.name] = value;
  values = std::make_shared<const TunedValues>(std::move(changed));
}

}  // namespace butai::detail
