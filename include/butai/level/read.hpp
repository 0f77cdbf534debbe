#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "butai/level/level.hpp"

namespace butai::level {

/// A cost for each grid value that it names, by the value's text or name.
using Legend = std::map<std::string, int, std::less<>>;

/// Reads "S=2,W=4,T=-1". Throws InputError.
Legend ParseLegend(std::string_view text);

struct ReadOptions {
  /// Overrides the costs that the format gives.
  Legend legend{};
  /// The cells of a CSV grid are costs.
  bool costs = false;
  /// The wall layer in Tiled or LDtk. By default the only candidate, or the one called walls or collision(s).
  std::string layer{};
  /// The level in an LDtk project. By default the first.
  std::string name{};
  /// The file's encoding as iconv names it: "CP932" (Shift-JIS), "WINDOWS-1252", "UTF-16LE". A byte-order mark wins
  /// over it. Tilesets and the level's other files use it only if they aren't UTF-8.
  /// By default the file is UTF-8 or UTF-16, or else CP932 or WINDOWS-1252 is assumed, with a warning.
  std::string encoding{};
  /// The metres in one unit of a glTF or OBJ file: 0.01 for centimetres.
  float scale = 1;
};

/// Gives a file's bytes, or nothing. Every file of a level comes through it, tilesets and templates too.
using FileSource = std::function<std::optional<std::string>(const std::string& path)>;

/// Reads a level in any of the formats, from disk unless `files` is given. Paths are UTF-8. Throws InputError.
Level Read(const std::string& path, const ReadOptions& options = {}, const FileSource& files = {});

}  // namespace butai::level
