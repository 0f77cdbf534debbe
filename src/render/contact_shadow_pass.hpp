#pragma once

#include "butai/draw/draw_list.hpp"
#include "quad_pass.hpp"
#include "render/viewpoint.hpp"

namespace butai::render {

/// Contact shadows: darkens floors softly round what stands on them, so that things don't seem to float in the shade.
/// The floors are the few largest boxes that are not rotated.
class ContactShadowPass {
 public:
  explicit ContactShadowPass(Statistics& statistics);

  /// `chosen` holds the indices of the shapes that are large enough on the screen to get one.
  void Draw(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen, const Viewpoint& view);

 private:
  struct Floor {
    Vec2 low, high;
    float top, area;
  };
  struct Decal {
    Vec3 offset;
    Vec2 axis;
    /// Half the size of the rectangle that is wholly dark.
    Vec2 core;
    /// How far beyond that the shadow spreads, and how dark it is.
    Vec2 spreadAndStrength;
    /// The floor's corners, from the decal's centre.
    Vec4 bounds;
  };

  void FindFloors(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen);
  void AddDecal(const DrawList::Shape& shape, const Viewpoint& view);

  QuadPass quads_;
  std::vector<Floor> floors_;
  std::vector<Decal> decals_;
};

}  // namespace butai::render
