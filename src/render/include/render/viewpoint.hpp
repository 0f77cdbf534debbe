#pragma once

#include <algorithm>

#include "butai/draw/view.hpp"

namespace butai::render {

/// The axes of something that looks along `forward`.
struct Basis {
  Vec3 right, up, forward;

  /// Accepts a zero or NaN direction, and with an `up` that is parallel to it.
  static Basis Along(Vec3 direction, Vec3 up);
  [[nodiscard]] Vec3 ToLocal(Vec3 v) const { return {Dot(v, right), Dot(v, up), Dot(v, forward)}; }
};

/// A camera on a picture of a given size. All drawing is relative to the eye, so that a scene far from the origin
/// keeps its precision; an `offset` is a point minus the eye.
struct Viewpoint {
  static constexpr float kNormalTargetDistance = 20;
  static constexpr float kUiHeight = 720;
  /// Anything farther is not drawn, so that no calculation overflows.
  static constexpr float kMaxSquaredDistance = 1e18f;

  Viewpoint(const Camera& camera, int width, int height);

  /// Whether any of a sphere may be in the picture. False for NaN.
  [[nodiscard]] bool Sees(Vec3 offset, float radius) const {
    const Vec3 local = axes.ToLocal(offset);
    return local.z + radius > nearPlane && std::abs(local.x) - local.z * slope.x < radius * secant.x &&
           std::abs(local.y) - local.z * slope.y < radius * secant.y;
  }
  [[nodiscard]] float Depth(Vec3 offset) const { return Dot(offset, axes.forward); }
  [[nodiscard]] float PixelsPerMetre(float depth) const { return focalLength / std::max(depth, nearPlane); }
  /// Where a point in front of the eye appears, in pixels from the top left.
  [[nodiscard]] Vec2 ToPixel(Vec3 offset) const;
  /// The direction of the ray through a pixel.
  [[nodiscard]] Vec3 RayThrough(Vec2 pixel) const;
  /// The depth buffer's value for a depth in metres, from -1 to 1. The far plane is at infinity.
  [[nodiscard]] float DeviceDepth(float depth) const { return 1 - 2 * nearPlane / depth; }
  /// How much the fog and shadow distances grow because the camera is far from its target.
  [[nodiscard]] float DistanceScale() const { return std::max(1.0f, targetDistance / kNormalTargetDistance); }
  /// Pixels of this picture to a pixel of one 720 high.
  [[nodiscard]] float UiScale() const { return size.y / kUiHeight; }

  Vec3 eye;
  Basis axes;
  Vec2 size;
  /// From the eye to the target.
  float targetDistance;
  float nearPlane;
  /// The tangents and secants of half the field of view.
  Vec2 slope{}, secant{};
  /// In pixels.
  float focalLength = 0;
};

}  // namespace butai::render
