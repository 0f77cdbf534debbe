// A model's bounds, so that one out of view need not be posed.
#include <algorithm>

#include "assets/pose.hpp"

namespace butai::assets {
namespace {

// A node's largest distance from its parent, and its largest scale, in any clip.
struct NodeLimits {
  float distance = 0, scale = 1;
};

float LargestValue(const Track& track) {
  const bool spline = track.interpolation == Interpolation::CubicSpline;
  float value = 0, slope = 0, span = 0;
  for (std::size_t i = 0; i < track.values.size(); ++i) {
    const Vec3 v(track.values[i]);
    const float size =
        track.property == Property::Scale ? std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}) : Length(v);
    float& largest = spline && i % 3 != 1 ? slope : value;
    largest = std::max(largest, size);
  }
  for (std::size_t i = 1; i < track.times.size(); ++i) span = std::max(span, track.times[i] - track.times[i - 1]);
  // A spline overshoots by at most a quarter of its slope times its span.
  return value + slope * span / 4;
}

// From the origin, as if every limb were stretched out in one line.
std::vector<NodeLimits> LimitsInModelSpace(const Skeleton& model) {
  std::vector<NodeLimits> limits;
  limits.reserve(model.nodes.size());
  for (const Node& node : model.nodes) limits.push_back({Length(node.rest.translation), node.restMatrix.Stretch()});
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      if (track.property == Property::Rotation) continue;
      float& largest = track.property == Property::Scale ? limits[track.node].scale : limits[track.node].distance;
      largest = std::max(largest, LargestValue(track));
    }
  }
  for (std::size_t node = 0; node < limits.size(); ++node) {
    if (model.nodes[node].parent == -1) continue;
    const NodeLimits parent = limits[model.nodes[node].parent];
    limits[node] = {parent.distance + parent.scale * limits[node].distance, parent.scale * limits[node].scale};
  }
  return limits;
}

}  // namespace

void ComputeBounds(ModelData& model) {
  std::vector<Affine> rest;
  PoseNodes(model, {}, rest);
  for (const Part& part : model.parts) {
    for (const Vertex& vertex : part.vertices) {
      model.bounds.Add(SkinnedPosition(model, rest, vertex));
      for (const std::uint16_t bone : vertex.bones) model.bones[bone].bounds.Add(vertex.position);
    }
  }
  model.maxRadius = MaxRadius(model, model.bones);
}

float MaxRadius(const Skeleton& skeleton, std::span<const Bone> bones) {
  const std::vector<NodeLimits> limits = LimitsInModelSpace(skeleton);
  float largest = 0;
  for (const Bone& bone : bones) {
    if (bone.bounds.IsEmpty()) continue;
    const float local =
        Length(bone.inverseBind.Apply(bone.bounds.Center())) + bone.bounds.Radius() * bone.inverseBind.Stretch();
    const float maxRadius = limits[bone.node].distance + limits[bone.node].scale * local;
    largest = std::max(largest, maxRadius < 1e30f ? maxRadius : 1e30f);
  }
  return largest;
}

}  // namespace butai::assets
