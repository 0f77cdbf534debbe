#pragma once

#include <concepts>
#include <limits>
#include <optional>

#include "butai/stage/stage.hpp"

namespace butai::tactics {

/// An object, a point, or by default nothing. A point is at about the height of a body's centre, as a Clue's is.
struct Target {
  Target() = default;
  template <class T>
  Target(Handle<T> handle) : object(handle) {}
  Target(const GameObject& target) : object(target) {}
  Target(Vec3 place) : point(place) {}
  Target(float x, float y, float z) : point(Vec3(x, y, z)) {}

  /// @private
  Handle<> object{};
  /// @private
  std::optional<Vec3> point{};
};

/// In metres. Either end may be infinite.
struct Range {
  float low = -std::numeric_limits<float>::infinity();
  float high = std::numeric_limits<float>::infinity();

  bool operator==(const Range&) const = default;
};

}  // namespace butai::tactics
