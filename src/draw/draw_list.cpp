#include "butai/draw/draw_list.hpp"

namespace butai {

void DrawList::Clear() {
  shapes_.clear();
  lines_.clear();
  triangles_.clear();
  panels_.clear();
  glows_.clear();
  lights_.clear();
  labels_.clear();
  texts_.clear();
  rects_.clear();
  images_.clear();
  fades_.clear();
  billboards_.clear();
  models_.clear();
  clips_.clear();
  onScreen_ = 0;
}

void DrawList::AddModel(AssetName file, Vec3 position, Quat rotation, float scale, const ModelStyle& style,
                        std::span<const ClipTime> pose) {
  const auto first = static_cast<std::uint32_t>(clips_.size());
  for (const ClipTime& clip : pose) {
    if (clip.weight > 0) clips_.push_back(clip);
  }
  models_.push_back({file, position, rotation, scale, style, first, static_cast<std::uint32_t>(clips_.size()) - first});
}

void DrawList::AddLabel(Vec3 position, std::string_view text, const LabelStyle& style) {
  labels_.push_back({position, std::string(text), style});
}

void DrawList::AddText(std::string_view text, const TextStyle& style) {
  texts_.push_back({std::string(text), style, onScreen_++});
}

}  // namespace butai
