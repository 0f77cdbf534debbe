#pragma once

#include <optional>

#include "butai/draw/color.hpp"
#include "butai/math/scalar.hpp"
#include "butai/math/vector.hpp"

namespace butai {

/// Where the picture is taken from. The clip planes follow from the distance between eye and target.
struct Camera {
  Vec3 eye{0, 3, -6};
  Vec3 target{0, 0, 0};
  /// Vertical, in radians.
  float fieldOfView = Radians(45);
  /// Which way is up in the picture. If it looks straight down along this, -Z is up, as in a level's file.
  Vec3 up = kUp;

  /// The direction that is to the right in the picture.
  [[nodiscard]] Vec3 Right() const;
  /// From the eye through a point of the picture, such as Input::pointer. Its length is 1.
  [[nodiscard]] Vec3 DirectionThrough(Vec2 point) const;
  /// Where that line meets level ground at `height`; nothing if it points at the sky.
  [[nodiscard]] std::optional<Vec3> GroundUnder(Vec2 point, float height = 0) const;
  /// The point of the picture that shows a place, in the units of Input::pointer; nothing behind the eye.
  [[nodiscard]] std::optional<Vec2> Project(Vec3 position) const;
};

namespace detail {
struct ViewAxes {
  Vec3 right, up, forward;
};
// The renderer, stick input and sound panning all use this, so they agree even when `up` is along the view.
ViewAxes AxesAlong(Vec3 direction, Vec3 up);
}  // namespace detail

/// The lighting, sky and fog of a scene. The default is a clear afternoon.
struct Environment {
  /// The direction in which sunlight travels.
  Vec3 sunDirection{0.62f, -0.74f, 0.26f};
  Color sunColor{1.0f, 0.96f, 0.88f};
  /// The light in the shade.
  Color ambient{0.60f, 0.66f, 0.78f};
  /// The sky straight up.
  Color sky{0.30f, 0.55f, 0.90f};
  /// The sky at the horizon, into which distant things fade.
  Color fog{0.78f, 0.86f, 0.94f};
  /// How far beyond the camera's target things are half hidden by fog; 0 for no fog. It grows as the camera
  /// moves back past 20 m, so that a view from high above stays clear.
  float fogDistance = 80;
  /// How far beyond the camera's target shadows are drawn; 0 for none. It grows in the same way.
  float shadowDistance = 35;
};

}  // namespace butai
