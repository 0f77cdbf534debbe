#include "assets/library.hpp"
#include "butai/stage/model.hpp"

namespace butai {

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
