// How much room a model takes, so that one out of view need not be posed.
#include <algorithm>

#include "assets/pose.hpp"

namespace butai::assets {
namespace {

// The most that a node ever is from its parent, and ever stretches.
struct Extremes {
  float distance = 0, stretch = 1;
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
std::vector<Extremes> ExtremesInModel(const ModelData& model) {
  std::vector<Extremes> extremes;
  extremes.reserve(model.nodes.size());
  for (const Node& node : model.nodes) extremes.push_back({Length(node.rest.translation), node.restMatrix.Stretch()});
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      if (track.property == Property::Rotation) continue;
      float& most = track.property == Property::Scale ? extremes[track.node].stretch : extremes[track.node].distance;
      most = std::max(most, LargestValue(track));
    }
  }
  for (std::size_t node = 0; node < extremes.size(); ++node) {
    if (model.nodes[node].parent == -1) continue;
    const Extremes parent = extremes[model.nodes[node].parent];
    extremes[node] = {parent.distance + parent.stretch * extremes[node].distance,
                      parent.stretch * extremes[node].stretch};
  }
  return extremes;
}

}  // namespace

void Measure(ModelData& model) {
  std::vector<Affine> rest;
  PoseNodes(model, {}, rest);
  for (const Part& part : model.parts) {
    for (const Vertex& vertex : part.vertices) {
      model.bounds.Add(SkinnedPosition(model, rest, vertex));
      for (const std::uint16_t bone : vertex.bones) model.bones[bone].bounds.Add(vertex.position);
    }
  }
  const std::vector<Extremes> extremes = ExtremesInModel(model);
  for (const Bone& bone : model.bones) {
    if (bone.bounds.IsEmpty()) continue;
    const float local =
        Length(bone.inverseBind.Apply(bone.bounds.Center())) + bone.bounds.Radius() * bone.inverseBind.Stretch();
    const float reach = extremes[bone.node].distance + extremes[bone.node].stretch * local;
    model.reach = std::max(model.reach, reach < 1e30f ? reach : 1e30f);
  }
}

}  // namespace butai::assets
