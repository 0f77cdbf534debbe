// Culls and poses a frame's models, and sorts them by mesh, so that more characters take no more draw calls.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "assets/pose.hpp"
#include "butai/draw/draw_list.hpp"
#include "render/rgba.hpp"
#include "render/settings.hpp"
#include "shadow_view.hpp"

namespace butai::render {

/// A model as the vertex shader reads it.
struct ModelInstance {
  Vec3 offset;
  Vec4 rotation;
  float scale, glow, firstBone;
  Rgba color, flash;
};

class ModelBatches {
 public:
  /// Level 0 is the whole mesh, and each further one is half as fine.
  static constexpr int kLevels = 6;
  /// What a texture of 1536 x 2048 holds, which every driver allows. Any further models are drawn at rest.
  static constexpr std::size_t kMaxBones = std::size_t{512} * 2048;

  /// The instances of one file, with the same nodes hidden, at one level of detail.
  struct Batch {
    std::shared_ptr<const assets::ModelData> model;
    AssetNames hidden;
    /// For assets::BuildMesh.
    float cell = 0;
    /// `faded` are translucent as a whole. If anything is translucent, they are sorted from back to front.
    std::vector<ModelInstance> solid, faded;
    std::array<std::vector<ModelInstance>, 2> casters;
  };

  explicit ModelBatches(const Quality& quality)
      : maxCellPixels_(quality.fineDetail ? kFineCellPixels : kCoarseCellPixels) {}

  void Build(const DrawList& list, const Viewpoint& view, const ShadowView& sun);

  /// Those with anything in them, the farthest first. A batch keeps its address from frame to frame.
  std::vector<Batch*> batches;
  /// What this frame dropped because its file was reloaded. The addresses are only keys: nothing is there any more.
  std::vector<const Batch*> droppedBatches;
  std::vector<const assets::ModelData*> droppedModels;
  /// In their models' own space.
  std::vector<assets::Affine> bones;
  std::size_t inView = 0;
  /// The height of the bottom of the lowest model.
  float lowest = 0;

 private:
  static constexpr float kFineCellPixels = 1.5f;
  static constexpr float kCoarseCellPixels = 4;

  /// One file with one set of hidden nodes.
  struct Variant {
    std::array<Batch, kLevels> levels;
    /// The index of its rest pose in this frame's bones. All instances with no animation share it.
    std::optional<std::size_t> restBones;
  };
  struct Sphere {
    Vec3 center;
    float radius;
  };

  void DropReplacedModels();
  Variant& VariantOf(const DrawList::PlacedModel& placed);
  void Add(const DrawList::PlacedModel& placed, Variant& variant, const Viewpoint& view, const ShadowView& sun);
  Sphere AddBones(const assets::ModelData& model);
  void SortBatches();

  /// How many pixels wide the cells of a simpler mesh may be. A vertex moves about half as far.
  float maxCellPixels_;
  std::map<std::pair<AssetName, std::string_view>, Variant> variants_;
  std::shared_ptr<const assets::Skeleton> skeleton_;  // It holds the clips of `samples_`.
  std::vector<assets::ClipSample> samples_;
  std::vector<assets::Affine> nodeTransforms_;
};

}  // namespace butai::render
