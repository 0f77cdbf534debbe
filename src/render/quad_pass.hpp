#pragma once

#include <vector>

#include "gl_objects.hpp"
#include "render/settings.hpp"

namespace butai::render {

/// Draws one quad for each instance, in one call. The vertex shader gets its corner, from (-1, -1) to (1, 1), at
/// location 0, and the instance's fields from location 1 on.
class QuadPass {
 public:
  QuadPass(Statistics& statistics, std::span<const Attribute> layout, std::string_view vertex,
           std::string_view fragment, std::string_view defines = {});

  template <class Instance>
  void Draw(const std::vector<Instance>& instances) {
    Draw(instances.data(), instances.size(), sizeof(Instance));
  }
  template <class Instance>
  void Draw(std::span<const Instance> instances) {
    Draw(instances.data(), instances.size(), sizeof(Instance));
  }
  void Set(const char* uniform, Vec4 value) const {
    program_.Use();
    program_.Set(uniform, value);
  }
  /// For a shader that takes no instance data.
  void DrawOne() { Draw(nullptr, 1, 0); }

 private:
  void Draw(const void* instances, std::size_t count, std::size_t stride);

  Statistics& statistics_;
  Program program_;
  GlVertexArray vertexArray_;
  GlBuffer corners_, instances_;
};

}  // namespace butai::render
