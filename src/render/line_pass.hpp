#pragma once

#include "butai/draw/draw_list.hpp"
#include "quad_pass.hpp"
#include "render/rgba.hpp"
#include "render/viewpoint.hpp"

namespace butai::render {

/// Draws lines as smooth-edged quads, since OpenGL's own lines are one pixel wide.
class LinePass {
 public:
  explicit LinePass(Statistics& statistics);

  void Draw(std::span<const DrawList::Line> lines, const Viewpoint& view);

 private:
  struct Instance {
    Vec3 from, to;
    Rgba color;
    float width;
  };

  QuadPass quads_;
  std::vector<Instance> instances_;
};

}  // namespace butai::render
