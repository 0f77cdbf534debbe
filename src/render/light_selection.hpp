// Chooses the point lights that shine in a frame.
#pragma once

#include <vector>

#include "butai/draw/draw_list.hpp"
#include "render/viewpoint.hpp"

namespace butai::render {

/// This many lights in view always shine at full strength.
inline constexpr std::size_t kFullStrengthLights = 64;
/// Further ones fade out, by rank, before this many.
inline constexpr std::size_t kMaxLights = 128;

struct PointLight {
  /// From the eye.
  Vec3 offset;
  float range;
  /// Linear, times its strength.
  Vec3 color;
  /// Below 1 if it is fading out because there are too many.
  float weight = 1;
  /// In the draw list.
  std::size_t index = 0;
};

/// Those that are in view and finite. The weights are continuous in the camera, so nothing pops as it moves, and they
/// depend on no earlier frame, so a rewound game looks the same.
std::vector<PointLight> SelectLights(const DrawList& list, const Viewpoint& view);

}  // namespace butai::render
