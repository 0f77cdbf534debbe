// Samples a model's clips, and poses its nodes.
#pragma once

#include <span>
#include <vector>

#include "assets/model_data.hpp"
#include "butai/draw/styles.hpp"

namespace butai::assets {

/// A moment of a clip, or with no clip the rest pose. The weights of a blend add up to 1.
struct ClipSample {
  const Clip* clip = nullptr;
  float seconds = 0;
  float weight = 1;
};

/// Looks the clips up. One that the model lacks gets a warning, and stands for the rest pose.
/// `samples` is left empty if the whole pose is at rest.
void FindSamples(const ModelData& model, std::span<const ClipTime> pose, std::vector<ClipSample>& samples);

/// The node of that name; or -1, with a warning.
int FindNode(const ModelData& model, std::string_view name);

/// Every node's transform in model space.
void PoseNodes(const ModelData& model, std::span<const ClipSample> samples, std::vector<Affine>& transforms);
/// One node's transform in model space. It poses only that node's ancestors.
Affine PoseNode(const ModelData& model, std::span<const ClipSample> samples, int node);

/// A vertex's position for the given transforms of the nodes.
Vec3 SkinnedPosition(const ModelData& model, std::span<const Affine> transforms, const Vertex& vertex);

/// Computes the bounds of the model and of its bones, and its `maxRadius`.
void ComputeBounds(ModelData& model);

/// (x, y, z, w) at a length of 1; no rotation if it has no length.
Vec4 UnitRotation(Vec4 rotation);

}  // namespace butai::assets
