#include "model_files.hpp"

#include "assets/library.hpp"
#include "assets/pose.hpp"
#include "butai/stage/model.hpp"

namespace butai {

Transform detail::JointTransform(AssetName file, AssetName joint, std::span<const ClipTime> pose) {
  const auto shared = assets::ShareModel(file);
  const assets::ModelData& model = *shared;
  const int node = assets::FindNode(model, joint.Text());
  if (node == -1) return {};
  std::vector<assets::ClipSample> samples;
  assets::FindSamples(model, pose, samples);
  const assets::Affine posed = assets::PoseNode(model, samples, node);
  // Only a change of size counts, since many rigs are made in centimetres and scaled down as a whole.
  const float restSize = assets::PoseNode(model, {}, node).Stretch();
  return {posed.origin, posed.ToTrs().rotation, restSize > 0 ? posed.Stretch() / restSize : 1};
}

ModelInfo LoadModel(AssetName file) {
  const auto shared = assets::ShareModel(file);
  const assets::ModelData& model = *shared;
  ModelInfo info{!model.isPlaceholder, model.bounds.low, model.bounds.high, 0, {}, {}};
  for (const assets::Part& part : model.parts) info.triangles += part.indices.size() / 3;
  for (const assets::Clip& clip : model.clips) info.clips.push_back({clip.name, clip.seconds});
  for (const assets::Node& node : model.nodes) {
    if (!node.name.empty()) info.nodes.push_back(node.name);
  }
  return info;
}

}  // namespace butai
