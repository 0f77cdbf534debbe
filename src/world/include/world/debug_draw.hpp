// Shapes for overlays.
#pragma once

#include "butai/collision/shape.hpp"
#include "butai/draw/draw_list.hpp"

namespace butai::detail {

/// An arrow for a velocity is as long as the distance that it covers in this time.
inline constexpr float kArrowSeconds = 0.25f;

inline void AddArrow(DrawList& list, Vec3 from, Vec3 to, Color color, float width = 2) {
  const Vec3 back = ClampLength((from - to) * 0.3f, 0.25f);
  const Vec3 side = Cross(back, Normalize(list.camera.eye - to)) * 0.5f;
  list.AddLine(from, to, color, width);
  list.AddLine(to, to + back + side, color, width);
  list.AddLine(to, to + back - side, color, width);
}

inline void AddHorizontalRing(DrawList& list, Vec3 center, float radius, Color color) {
  constexpr int kSegments = 32;
  const auto point = [&](int i) {
    return center + Yaw(2 * kPi * static_cast<float>(i) / kSegments) * Vec3(0, 0, radius);
  };
  for (int i = 0; i < kSegments; ++i) list.AddLine(point(i), point(i + 1), color, 2);
}

/// The edges of a box, or three rings round a sphere or a capsule.
inline void AddOutline(DrawList& list, const collision::Shape& shape, Color color, float width = 1.5f) {
  const auto line = [&](Vec3 a, Vec3 b) {
    list.AddLine(shape.center + shape.rotation * a, shape.center + shape.rotation * b, color, width);
  };
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 u{}, v{}, w{};
    u[axis] = v[(axis + 1) % 3] = w[(axis + 2) % 3] = 1;
    if (shape.kind == collision::ShapeKind::Box) {
      for (const Vec3 edge : {v + w, v - w, w - v, -v - w})
        line((edge - u) * shape.halfSize, (edge + u) * shape.halfSize);
      continue;
    }
    // Each half of a ring moves to its end of a capsule, and the joins between the halves become its sides.
    constexpr int kSegments = 24;
    const auto point = [&](int i) {
      const float angle = 2 * kPi * (static_cast<float>(i) + 0.5f) / kSegments;
      const Vec3 direction = v * Cos(angle) + w * Sin(angle);
      return direction * shape.radius + kUp * (direction.y > 0 ? 1 : direction.y < 0 ? -1.0f : 0) * shape.halfSize;
    };
    for (int i = 0; i < kSegments; ++i) line(point(i), point(i + 1));
  }
}

}  // namespace butai::detail
