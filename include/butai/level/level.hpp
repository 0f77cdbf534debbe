// The contents of a level file, as plain data, whatever its format.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/collision/triangle_mesh.hpp"
#include "butai/level/grid.hpp"
#include "butai/level/object.hpp"

namespace butai::detail {
struct MeshScene;
}

namespace butai::level {

/// Something that is allowed, but may not be what the designer meant.
struct Warning {
  SourcePosition where{};
  std::string text{};
};

struct Level {
  std::string file{};
  /// For people: "Tiled map", "CSV grid" and so on.
  std::string format{};
  std::optional<Grid> grid{};
  /// In the file's order.
  std::vector<Object> objects{};
  std::vector<Warning> warnings{};
  /// All that collides in a glTF or OBJ file, in metres. Null for the other formats.
  std::shared_ptr<const collision::TriangleMesh> mesh{};
  /// That file's nodes, for the builder.
  std::shared_ptr<const detail::MeshScene> internal{};
};

}  // namespace butai::level
