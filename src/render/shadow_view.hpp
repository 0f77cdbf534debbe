#pragma once

#include <array>

#include "render/viewpoint.hpp"

namespace butai::render {

/// The square, as the sun sees it, that one shadow map covers.
struct Cascade {
  /// Along the sun's axes, from the camera's eye.
  Vec2 center{};
  float radius = 0;
  /// The side of a texel in metres.
  float texel = 0;

  /// The distance from the centre, by the larger of the two axes.
  [[nodiscard]] float DistanceFromCenter(Vec3 local) const {
    return std::max(std::abs(local.x - center.x), std::abs(local.y - center.y));
  }
};

/// Cascaded shadow maps: a sharp map round the camera's target, and a wide one for the rest.
/// The maps move by whole texels and grow in steps, so that shadows keep still as the camera moves.
struct ShadowView {
  /// The fraction of the inner map's radius that is used; the border is left for the filter.
  static constexpr float kInnerFraction = 0.96f;
  /// A caster wholly within this fraction of the inner map's radius is left out of the outer map.
  static constexpr float kInnerOnlyFraction = 0.85f;
  /// Anything more transparent casts no shadow.
  static constexpr float kMinCasterAlpha = 0.5f;

  ShadowView(const Viewpoint& view, const Environment& environment, int mapSize);

  /// The maps that a sphere must be drawn into.
  [[nodiscard]] std::array<bool, 2> CascadesOf(Vec3 offset, float radius) const {
    const Vec3 local = axes.ToLocal(offset);
    const float inner = cascades[0].DistanceFromCenter(local);
    // The outer map is never read where the inner one is.
    return {radius >= cascades[0].texel && inner - radius <= cascades[0].radius,
            radius >= cascades[1].texel && inner + radius >= cascades[0].radius * kInnerOnlyFraction &&
                cascades[1].DistanceFromCenter(local) - radius <= cascades[1].radius};
  }

  Basis axes;
  bool castsShadows;
  std::array<Cascade, 2> cascades;
  /// The middle and half the length of the depths that the maps hold.
  float depthCenter = 0, depthRadius = 1;
};

}  // namespace butai::render
