#pragma once

#include "quad_pass.hpp"

namespace butai::render {

/// Fills whatever no opaque shape has covered.
class SkyPass {
 public:
  SkyPass(const Quality& quality, Statistics& statistics);

  void Draw() { quad_.DrawOne(); }

 private:
  QuadPass quad_;
};

}  // namespace butai::render
