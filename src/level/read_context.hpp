// What the readers of all formats share: their files, their limits, and the level that they fill.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "butai/level/read.hpp"
#include "text/decode.hpp"

namespace butai::level {

inline constexpr int kMaxSide = 8192;
inline constexpr int kMaxCost = 255;
inline constexpr std::size_t kMaxObjects = 1'000'000;
inline constexpr int kMaxNesting = 64;
/// Larger than any real level, and small enough that no sum of coordinates overflows.
inline constexpr double kMaxCoordinate = 1e9;

inline bool IsCost(std::int64_t cost) { return cost == kWall || (cost >= 1 && cost <= kMaxCost); }
inline constexpr const char* kCostRule = "a cost is a whole number from 1 to 255, or -1 for a wall";

inline bool IsScale(float scale) { return scale >= 1e-6f && scale <= 1e6f; }

/// An object's kind in quotes, for messages. Where it has no line, as in a .glb file, its name follows.
std::string LabelOf(const Object& object);

/// The same text for "1", "1.0" and a full-width 1, so that they are one grid value.
std::string CanonicalValue(std::string_view text);

/// Refuses more objects than the limit, before any is made.
void CheckObjectCount(std::size_t count, const SourcePosition& where);

/// The state of one call of Read.
class ReadContext {
 public:
  ReadContext(const std::string& path, const ReadOptions& readOptions, const FileSource& files);

  /// Nothing if the file can't be read.
  [[nodiscard]] std::optional<std::string> TryOpen(const std::string& path, const SourcePosition& where);
  /// The bytes of a required file. For errors, `role` says what it is ("tileset") and `where` who names it.
  [[nodiscard]] std::string Open(const std::string& path, const std::string& role, const SourcePosition& where);
  /// Why TryOpen gave nothing. For a game, this lists its asset folders.
  [[nodiscard]] std::string WhyMissing(const std::string& path) const;

  /// The text of one of the level's files, in the encoding that the options name.
  [[nodiscard]] std::string Decode(std::string bytes, const std::string& path);

  void Warn(SourcePosition where, std::string text);
  /// Calls Warn.
  [[nodiscard]] text::WarningSink Warnings();

  /// Gives the level a grid with room for its cells, which the reader adds.
  Grid& MakeGrid(std::int64_t width, std::int64_t height, const SourcePosition& where);
  /// The cost that the legend gives to a value's text or name.
  [[nodiscard]] std::optional<int> LegendCost(std::string_view text, std::string_view name = {}) const;
  /// Adds a value to the grid and returns its index. The legend overrides its cost.
  std::uint16_t AddValue(GridValue value);

  void AddObject(Object object);
  /// Counts bytes toward the limit on a level's memory. Headings, tiles and templates are copied into each
  /// object, so a small file could otherwise use a great deal.
  void CountBytes(std::size_t bytes, const SourcePosition& where);
  void CountBytes(const Property& property, const SourcePosition& where) {
    constexpr std::size_t kBytesPerProperty = 32;
    CountBytes(kBytesPerProperty + property.name.size() + property.text.size(), where);
  }

  const ReadOptions& options;
  Level level;

 private:
  const FileSource& files_;
  Legend legend_;
  std::size_t bytesCounted_ = 0;
  std::size_t bytesRead_ = 0;
};

}  // namespace butai::level
