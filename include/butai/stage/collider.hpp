#pragma once

#include <cstdint>

#include "butai/collision/shape.hpp"
#include "butai/stage/handle.hpp"

namespace butai {

class Fields;

/// A set of layers, one bit each. Name your own: `constexpr Layers kShots = 1 << 1;`.
using Layers = std::uint32_t;
inline constexpr Layers kDefaultLayer = 1;
inline constexpr Layers kAllLayers = 0xFFFFFFFF;

/// An object's solid shape, centred on it. Without a Body it is static: it blocks others and only you move it.
struct Collider {
  collision::ShapeKind kind = collision::ShapeKind::Sphere;
  /// Full extents. A sphere uses x as its diameter; a capsule uses x and, from tip to tip, y.
  Vec3 size{1, 1, 1};
  /// A trigger reports contacts and blocks nothing.
  bool trigger = false;
  /// Two colliders meet only if each one's `layer` is in the other's `meets`.
  Layers layer = kDefaultLayer;
  Layers meets = kAllLayers;
  bool enabled = true;

  static Collider Sphere(float radius) { return {collision::ShapeKind::Sphere, Vec3(2 * radius)}; }
  /// It stands along the object's Y.
  static Collider Capsule(float radius, float height) {
    return {collision::ShapeKind::Capsule, {2 * radius, height, 2 * radius}};
  }
  static Collider Box(Vec3 size) { return {collision::ShapeKind::Box, size}; }
  [[nodiscard]] Collider AsTrigger() const {
    Collider copy = *this;
    copy.trigger = true;
    return copy;
  }

  void Describe(Fields& fields) const;
  bool operator==(const Collider&) const = default;
};

/// Two colliders that touch, as one of them sees it.
struct Contact {
  /// Valid for the call, even if it has just been destroyed.
  GameObject& other;
  Vec3 point;
  /// From the other toward this one.
  Vec3 normal;
  /// Whether either is a trigger.
  bool trigger;
};

/// Which colliders a query sees.
struct QueryFilter {
  Layers layers = kAllLayers;
  /// Left out, with its children.
  Handle<> ignore{};
  bool triggers = false;
  /// False to see only what has no Body, such as walls.
  bool bodies = true;
};

/// Where a ray or a swept shape first meets a collider.
struct StageHit {
  Handle<> object{};
  /// The part of the way that is free, from 0 to 1.
  float fraction = 0;
  Vec3 point{};
  Vec3 normal{};
};

}  // namespace butai
