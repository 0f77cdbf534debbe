#pragma once

#include "butai/draw/draw_list.hpp"
#include "quad_pass.hpp"
#include "render/viewpoint.hpp"

namespace butai::render {

/// Darkens floors softly round what stands on them, which seats things on the ground even in the shade.
/// The floors are the few largest unturned boxes.
class ContactPass {
 public:
  explicit ContactPass(Statistics& statistics);

  /// `chosen` holds the indices of the shapes that are worth it.
  void Draw(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen, const Viewpoint& view);

 private:
  struct Floor {
    Vec2 low, high;
    float top, area;
  };
  struct Patch {
    Vec3 offset;
    Vec2 axis;
    /// Half the size of the rectangle that is wholly dark.
    Vec2 core;
    /// How far beyond that the shade reaches, and how dark it is.
    Vec2 spreadAndStrength;
    /// The floor's corners, from the patch's centre.
    Vec4 bounds;
  };

  void FindFloors(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen);
  void AddPatch(const DrawList::Shape& shape, const Viewpoint& view);

  QuadPass quads_;
  std::vector<Floor> floors_;
  std::vector<Patch> patches_;
};

}  // namespace butai::render
