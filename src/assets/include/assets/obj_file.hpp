// Wavefront OBJ, for models and levels alike. The reader is our own because tinyobjloader reads a number that it
// can't parse as 0, and gives no column for an error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "butai/math/vector.hpp"

namespace butai::assets {

inline constexpr std::size_t kMaxObjTriangles = 4'000'000;
inline constexpr float kMaxObjCoordinate = 1e7f;

/// Every index in it has been checked, and every number is finite.
struct ObjFile {
  static constexpr std::uint32_t kNone = ~0U;

  /// An `o`, or a `g` within the last `o`. The first has no name, and holds the faces that are in neither.
  struct Group {
    std::string name{};
    /// Always an earlier group, or -1.
    int parent = -1;
    int line = 0;
  };
  struct Corner {
    std::uint32_t position = 0, uv = kNone, normal = kNone;
  };
  /// Corners of one group and one material, which is -1 if none was named.
  struct Run {
    int group = 0, material = -1;
    std::size_t begin = 0, end = 0;
  };

  std::vector<Vec3> positions, normals;
  /// None, or one for each position.
  std::vector<Vec3> colors;
  std::vector<Vec2> uvs;
  /// Three for each triangle.
  std::vector<Corner> corners;
  std::vector<Run> runs;
  std::vector<Group> groups;
  std::vector<std::string> materials, materialFiles;
};

/// Whether the path ends in .obj, in any case.
bool IsObjName(std::string_view path);

/// Takes decoded text. Throws InputError, which names `file` and the line and column.
ObjFile ParseObj(std::string_view text, const std::string& file);

}  // namespace butai::assets
