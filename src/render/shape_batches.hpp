// Culls a frame's shapes and sorts them by mesh, so that a bounded number of draw calls shows any number of them.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "butai/draw/draw_list.hpp"
#include "depth_sort.hpp"
#include "meshes.hpp"
#include "patterns.hpp"
#include "shadow_view.hpp"

namespace butai::render {

/// A shape as the vertex shader reads it.
struct ShapeInstance {
  Vec3 offset;
  Vec4 rotation;
  Vec3 size;
  Rgba color;
  std::uint8_t pattern, glow, gloss;
  /// Where the eyes are drawn: 0 for nowhere, 1 for near the top, 2 for low down, as on a cone.
  std::uint8_t eyes;
  Rgba flash;
};

using InstancesByMesh = std::array<std::vector<ShapeInstance>, kMeshCount>;

class ShapeBatches {
 public:
  /// Translucent shapes take at most this many draw calls, unless they have more meshes and images than that.
  static constexpr std::size_t kMaxTranslucentRuns = kMaxRuns;

  /// An image file, and the metres that it covers before it repeats.
  using TiledImage = std::pair<AssetName, float>;
  struct Run {
    int mesh;
    TiledImage tiledImage;
    std::size_t count;
  };

  /// `lowestModel` is the height of the lowest thing that is not a shape, and might have a shadow fall on it.
  void Build(std::span<const DrawList::Shape> shapes, const Viewpoint& view, const ShadowView& sun,
             float lowestModel = 1e30f);

  InstancesByMesh opaque;
  std::map<TiledImage, InstancesByMesh> opaqueWithImage;
  std::array<InstancesByMesh, 2> casters;
  /// From back to front, as runs of one mesh.
  std::vector<ShapeInstance> translucent;
  std::vector<Run> translucentRuns;
  /// The indices of the opaque shapes that are large enough on the screen to get a contact shadow.
  std::vector<std::size_t> contactShadowCasters;
  PatternSet patterns;
  bool boxesHaveEyes = false;
  std::size_t inView = 0;

 private:
  struct Unsorted {
    float distance;
    std::pair<int, TiledImage> kind;
    std::size_t order;
    ShapeInstance instance;
  };

  void Clear();
  void AddCaster(const ShapeInstance& instance, Primitive primitive, float radius, const ShadowView& sun);
  void SortTranslucent();

  std::vector<Unsorted> unsorted_;
};

}  // namespace butai::render
