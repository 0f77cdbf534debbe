#pragma once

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
  /// Which way is up in the picture. It may be parallel to the view, as when looking straight down.
  Vec3 up = kUp;
};

/// The light and air of a scene. The default is a clear afternoon.
struct Environment {
  /// The way that sunlight travels.
  Vec3 sunDirection{0.62f, -0.74f, 0.26f};
  Color sunColor{1.0f, 0.96f, 0.88f};
  /// The light in the shade.
  Color ambient{0.60f, 0.66f, 0.78f};
  /// The sky straight up.
  Color sky{0.30f, 0.55f, 0.90f};
  /// The sky at the horizon, into which distant things fade.
  Color fog{0.78f, 0.86f, 0.94f};
  /// How far beyond the camera's target things are half hidden by fog; 0 for no fog. It stretches as the camera
  /// draws back past 20 m, so that a view from high above stays clear.
  float fogDistance = 80;
  /// How far beyond the camera's target shadows are drawn; 0 for none. It stretches in the same way.
  float shadowDistance = 35;
};

}  // namespace butai
