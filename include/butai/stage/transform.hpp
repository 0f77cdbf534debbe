#pragma once

#include "butai/math/rotation.hpp"

namespace butai {

class Fields;

/// Where an object is: within its parent if it has one, else in the world. Every object has one.
struct Transform {
  Vec3 position{};
  Quat rotation = kNoRotation;
  /// Multiplies the size of the object's collider and model, and of its children.
  float scale = 1;

  /// Takes a point from the object's own space to that of its parent.
  [[nodiscard]] Vec3 Apply(Vec3 point) const { return position + rotation * (point * scale); }

  void Describe(Fields& fields) const;
  bool operator==(const Transform&) const = default;
};

}  // namespace butai
