#pragma once

#include "butai/draw/draw_list.hpp"
#include "quad_pass.hpp"
#include "render/rgba.hpp"
#include "render/viewpoint.hpp"

namespace butai::render {

/// Draws unlit triangles, in one call.
class TrianglePass {
 public:
  explicit TrianglePass(Statistics& statistics);

  void Draw(std::span<const DrawList::Triangle> triangles, const Viewpoint& view);

 private:
  struct Instance {
    std::array<Vec3, 3> offsets;
    std::array<Rgba, 3> colors;
  };

  QuadPass quads_;
  std::vector<Instance> instances_;
};

}  // namespace butai::render
