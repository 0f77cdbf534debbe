// A model's triangles, ready to be drawn.
#pragma once

#include <vector>

#include "assets/model_data.hpp"
#include "butai/draw/asset_name.hpp"

namespace butai::assets {

struct Mesh {
  struct Range {
    int material = 0;
    std::size_t firstIndex = 0, indexCount = 0;
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  /// One for each material in use.
  std::vector<Range> ranges;
};

/// Joins the parts that are not hidden. If `cell` is above 0, the vertices in each cube of that side are
/// merged, and triangles with no area left are dropped. That is a level of detail for when `cell` is about a pixel.
Mesh BuildMesh(const ModelData& model, AssetNames hidden, float cell);

}  // namespace butai::assets
