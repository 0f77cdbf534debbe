#include "read_context.hpp"

#include <limits>
#include <utility>

#include "platform/files.hpp"
#include "text/assets.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {

std::string CanonicalValue(std::string_view text) {
  const std::optional<std::int64_t> number = text::ParseInteger(text);
  return number ? std::to_string(*number) : std::string(text);
}

std::string LabelOf(const Object& object) {
  const bool needsName = object.where.line == 0 && !object.name.empty() && object.name != object.kind;
  return text::Quote(object.kind) + (needsName ? " (named " + text::Quote(object.name) + ")" : "");
}

void CheckObjectCount(std::size_t count, const SourcePosition& where) {
  if (count > kMaxObjects) throw InputError(where, "the level has more than the limit of 1,000,000 objects");
}

ReadContext::ReadContext(const std::string& path, const ReadOptions& readOptions, const FileSource& files)
    : options(readOptions), level{.file = path}, files_(files) {
  if (!IsScale(options.scale)) {
    throw InputError({}, "the scale must be a number from 0.000001 to 1,000,000");
  }
  for (const auto& [value, cost] : options.legend) {
    if (!IsCost(cost)) {
      throw InputError(
          {}, "the legend gives " + text::Quote(value) + " the cost " + std::to_string(cost) + ", but " + kCostRule);
    }
    legend_[CanonicalValue(value)] = cost;
  }
}

std::optional<std::string> ReadContext::TryOpen(const std::string& path, const SourcePosition& where) {
  std::optional<std::string> bytes = files_ ? files_(path) : platform::TryReadFile(path);
  // One file has many possible paths, so a level could make us read it again and again.
  bytesRead_ += bytes ? bytes->size() : 0;
  if (bytesRead_ > 2 * platform::kMaxFileBytes)
    throw InputError(where, "the level's files come to more than the limit of 512 MB");
  return bytes;
}

std::string ReadContext::Open(const std::string& path, const std::string& role, const SourcePosition& where) {
  if (std::optional<std::string> bytes = TryOpen(path, where)) return *std::move(bytes);
  throw InputError(where, "the " + role + " " + text::QuotePath(path) + " is needed, but " + WhyMissing(path));
}

std::string ReadContext::WhyMissing(const std::string& path) const {
  return files_ ? text::WhyNoAsset(path) : platform::WhyUnreadable(path);
}

std::string ReadContext::Decode(std::string bytes, const std::string& path) {
  return text::Decode(std::move(bytes), path,
                      {.encoding = options.encoding,
                       .prefersUtf8 = path != level.file,
                       .optionName = "--encoding or ReadOptions::encoding",
                       .warn = Warnings()});
}

text::WarningSink ReadContext::Warnings() {
  return [this](const SourcePosition& where, const std::string& text) { Warn(where, text); };
}

void ReadContext::Warn(SourcePosition where, std::string text) {
  constexpr std::size_t kMaxWarnings = 100;
  if (level.warnings.size() > kMaxWarnings) return;
  if (level.warnings.size() == kMaxWarnings) text = "there are more warnings from here on, which are not listed";
  level.warnings.push_back({std::move(where), std::move(text)});
}

Grid& ReadContext::MakeGrid(std::int64_t width, std::int64_t height, const SourcePosition& where) {
  const std::string size = "the grid is " + std::to_string(width) + " x " + std::to_string(height) + " cells";
  if (width > kMaxSide || height > kMaxSide) throw InputError(where, size + ", past the limit of 8,192 cells a side");
  if (width < 1 || height < 1) throw InputError(where, size + ", but needs at least one");
  Grid& grid = level.grid.emplace(Grid{.width = static_cast<int>(width), .height = static_cast<int>(height)});
  grid.cells.reserve(static_cast<std::size_t>(width * height));
  return grid;
}

std::optional<int> ReadContext::LegendCost(std::string_view text, std::string_view name) const {
  auto entry = legend_.find(text);
  if (entry == legend_.end() && !name.empty()) entry = legend_.find(name);
  return entry != legend_.end() ? std::optional(entry->second) : std::nullopt;
}

std::uint16_t ReadContext::AddValue(GridValue value) {
  std::vector<GridValue>& values = level.grid->values;
  if (values.size() == std::numeric_limits<std::uint16_t>::max()) {
    throw InputError(value.where, "the grid holds more than the limit of 65,535 different values");
  }
  CountBytes(value.name.size(), value.where);
  value.cost = LegendCost(value.text, value.name).value_or(value.cost);
  values.push_back(std::move(value));
  return static_cast<std::uint16_t>(values.size() - 1);
}

void ReadContext::AddObject(Object object) {
  CheckObjectCount(level.objects.size() + 1, object.where);
  CountBytes(object.kind.size() + object.name.size() + object.points.size() * sizeof(Vec3), object.where);
  level.objects.push_back(std::move(object));
}

void ReadContext::CountBytes(std::size_t bytes, const SourcePosition& where) {
  bytesCounted_ += bytes;
  if (bytesCounted_ > platform::kMaxFileBytes)
    throw InputError(where, "names and properties unpack to more than the limit of 256 MB");
}

}  // namespace butai::level
