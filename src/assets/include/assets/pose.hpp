// Samples a model's clips, and poses its nodes.
#pragma once

#include <span>
#include <vector>

#include "assets/model_data.hpp"
#include "butai/draw/styles.hpp"

namespace butai::assets {

/// A moment of a clip, or with no clip the rest pose. Those of the whole body come first, and their weights add up
/// to 1. Each layer then covers them, by as much as its weights add up to.
struct ClipSample {
  const Clip* clip = nullptr;
  float seconds = 0;
  float weight = 1;
  /// The top node of its layer, or -1 for the whole body.
  int layer = -1;
  /// What is taken from the clip's root node, in model space.
  Vec3 rootMotion{};
};

/// Looks the clips up. One that the model lacks gets a warning, and stands for the rest pose.
/// `samples` is left empty if the whole pose is at rest.
void FindSamples(const Skeleton& model, std::span<const ClipTime> pose, std::vector<ClipSample>& samples);

/// The node of that name; or -1, with a warning.
int FindNode(const Skeleton& model, std::string_view name);

/// ` (did you mean "Run"?)`, or else `; it has "Idle" and "Walk"`.
std::string HintFor(std::string_view name, const std::map<std::string, int, std::less<>>& indices);

/// How far the clip has moved along the ground since its start, in model space. A loop adds up.
Vec3 RootMotionAt(const Skeleton& model, const Clip& clip, const ClipTime& at);
/// The place of a posed node within its model. Only a change of its size counts as scale, since many rigs are made in
/// centimetres and scaled down as a whole.
Trs JointPlace(const Skeleton& model, std::span<const ClipSample> samples, int node);

/// Every node's transform in model space.
void PoseNodes(const Skeleton& model, std::span<const ClipSample> samples, std::vector<Affine>& transforms);
/// One node's transform in model space. It poses only that node's ancestors.
Affine PoseNode(const Skeleton& model, std::span<const ClipSample> samples, int node);

/// A vertex's position for the given transforms of the nodes.
Vec3 SkinnedPosition(const ModelData& model, std::span<const Affine> transforms, const Vertex& vertex);

/// Computes the bounds of the model and of its bones, and its `maxRadius`.
void ComputeBounds(ModelData& model);
float MaxRadius(const Skeleton& skeleton, std::span<const Bone> bones);

/// (x, y, z, w) at a length of 1; no rotation if it has no length.
Vec4 UnitRotation(Vec4 rotation);

}  // namespace butai::assets
