#include "butai/stage/save_data.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "butai/core/misuse.hpp"
#include "save/saved.hpp"
#include "text/strings.hpp"

namespace butai {
namespace detail {

// Its name is what the trace and the inspector call the save.
struct Saved {
  std::shared_ptr<const SavedValues> values = std::make_shared<const SavedValues>();

  void Describe(Fields& fields) const {
    for (const auto& entry : *values) {
      std::visit([&](const auto& value) { fields.Add(entry.first, value); }, entry.second);
    }
  }
};

std::size_t SavedBytes(std::string_view key, const SavedValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return 4 + key.size() + 1 + (text != nullptr ? 4 + text->size() : 8);
}

std::shared_ptr<const SavedValues> SavedValuesOf(const Stage& stage) {
  static const Saved kEmpty;
  const auto* saved = stage.FindData<Saved>();
  return (saved != nullptr ? *saved : kEmpty).values;
}

void SetSavedValues(Stage& stage, std::shared_ptr<const SavedValues> values) {
  stage.GetData<Saved>().values = std::move(values);
}

const SavedValue* FindSaved(const Stage& stage, std::string_view key) {
  const auto* saved = stage.FindData<Saved>();
  if (saved == nullptr) return nullptr;
  const auto entry = saved->values->find(key);
  return entry != saved->values->end() ? &entry->second : nullptr;
}

}  // namespace detail

namespace {

const double* FindSavedNumber(const Stage& stage, std::string_view key) {
  return std::get_if<double>(detail::FindSaved(stage, key));
}

void PutSaved(Stage& stage, std::string_view key, detail::SavedValue value) {
  if (const detail::SavedValue* before = detail::FindSaved(stage, key); before != nullptr && *before == value) return;
  auto values = std::make_shared<detail::SavedValues>(*detail::SavedValuesOf(stage));
  (*values)[std::string(key)] = std::move(value);
  std::size_t bytes = 0;
  for (const auto& entry : *values) bytes += detail::SavedBytes(entry.first, entry.second);
  if (bytes > detail::kMaxSavedBytes) {
    ReportMisuse("Setting " + text::Quote(key) + " would take the save past its limit of 1 MB. Remove old keys.");
  }
  detail::SetSavedValues(stage, std::move(values));
}

}  // namespace

bool SaveData::Has(std::string_view key) const { return detail::FindSaved(stage_, key) != nullptr; }

int SaveData::GetInt(std::string_view key, int fallback) const {
  const double* number = FindSavedNumber(stage_, key);
  const bool fits = number != nullptr && *number >= std::numeric_limits<int>::min() &&
                    *number <= std::numeric_limits<int>::max() && *number == std::floor(*number);
  return fits ? static_cast<int>(*number) : fallback;
}

float SaveData::GetFloat(std::string_view key, float fallback) const {
  const double* number = FindSavedNumber(stage_, key);
  const bool fits =
      number != nullptr && (std::isinf(*number) || std::abs(*number) <= std::numeric_limits<float>::max());
  return fits ? static_cast<float>(*number) : fallback;
}

bool SaveData::GetBool(std::string_view key, bool fallback) const {
  const double* number = FindSavedNumber(stage_, key);
  return number != nullptr ? *number != 0 : fallback;
}

std::string SaveData::GetText(std::string_view key, std::string_view fallback) const {
  const auto* text = std::get_if<std::string>(detail::FindSaved(stage_, key));
  return text != nullptr ? *text : std::string(fallback);
}

std::vector<std::string> SaveData::Keys(std::string_view prefix) const {
  const auto values = detail::SavedValuesOf(stage_);
  std::vector<std::string> keys;
  for (auto at = values->lower_bound(prefix); at != values->end() && at->first.starts_with(prefix); ++at) {
    keys.push_back(at->first);
  }
  return keys;
}

void SaveData::Set(std::string_view key, double number) {
  if (std::isnan(number)) ReportMisuse(text::Quote(key) + " can't be saved as NaN. Look for a division of 0 by 0.");
  PutSaved(stage_, key, number);
}

void SaveData::Set(std::string_view key, std::string_view text) { PutSaved(stage_, key, std::string(text)); }

void SaveData::Remove(std::string_view key) {
  if (!Has(key)) return;
  auto values = std::make_shared<detail::SavedValues>(*detail::SavedValuesOf(stage_));
  values->erase(values->find(key));
  detail::SetSavedValues(stage_, std::move(values));
}

}  // namespace butai
