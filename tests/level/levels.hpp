// Levels from memory, and as text that a test can compare.
#pragma once

#include <map>
#include <string>

#include "butai/level/read.hpp"
#include "platform/files.hpp"
#include "support/input_error.hpp"
#include "support/paths.hpp"
#include "text/numbers.hpp"

namespace butai::level {

using FileMap = std::map<std::string, std::string>;

inline Level ReadFrom(const FileMap& files, const std::string& path, const ReadOptions& options = {}) {
  return Read(path, options, [&](const std::string& wanted) {
    return files.contains(wanted) ? std::optional(files.at(wanted)) : std::nullopt;
  });
}

inline Level ReadText(const std::string& path, const std::string& bytes, const ReadOptions& options = {}) {
  return ReadFrom({{path, bytes}}, path, options);
}

inline std::string OwnFile(const std::string& name) {
  return platform::ToUtf8(test::SourcePath("tests/level/files/" + name));
}

/// Rows joined by '/': '#' for a wall, '.' for cost 1, and other costs as numbers.
inline std::string GridText(const Level& level) {
  std::string rows;
  for (int y = 0; level.grid && y < level.grid->height; ++y) {
    if (y > 0) rows += '/';
    for (int x = 0; x < level.grid->width; ++x) {
      const int cost = level.grid->Cost(x, y);
      rows += cost == kWall ? "#" : cost == 1 ? "." : std::to_string(cost);
    }
  }
  return rows;
}

inline std::string VectorText(Vec3 v) {
  return text::FormatNumber(v.x) + ',' + text::FormatNumber(v.y) + ',' + text::FormatNumber(v.z);
}

/// "kind size degrees position" for each object, joined by "; ".
inline std::string ObjectsText(const Level& level) {
  std::string all;
  for (const Object& object : level.objects) {
    all += (all.empty() ? "" : "; ") + object.kind + ' ' + VectorText(object.size) + ' ' + VectorText(object.degrees) +
           ' ' + VectorText(object.position);
  }
  return all;
}

inline std::string WarningsText(const Level& level) {
  std::string all;
  for (const Warning& warning : level.warnings) all += ToString(warning.where) + ": " + warning.text + '\n';
  return all;
}

inline std::string Repeat(const std::string& text, std::size_t times) {
  std::string all;
  all.reserve(text.size() * times);
  while (times-- > 0) all += text;
  return all;
}

inline std::string Replace(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// What the files called keep* hold.
inline constexpr const char* kKeepGrid = "########/#....#.#/#.##...#/#.44.#.#/########";
inline constexpr const char* kKeepObjects =
    "Player 1,1,1 0,0,0 1.5,0.5,1.5; Enemy 0.5,1,0.5 0,0,0 6.5,0.5,3.5; Gate 2,1,0.25 0,-90,0 5.5,0.5,2.5";

}  // namespace butai::level

#define EXPECT_WARNING(level, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, WarningsText(level))
