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
  screenItemCount_ = 0;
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
  texts_.push_back({std::string(text), style, screenItemCount_++});
}

void DrawList::AddShape(Primitive primitive, Vec3 position, Quat rotation, Vec3 size, const Material& material) {
  shapes_.push_back({position, rotation, size, material, primitive});
}

void DrawList::AddLine(Vec3 from, Vec3 to, Color color, float width) { lines_.push_back({from, to, color, width}); }

void DrawList::AddTriangle(Vec3 a, Vec3 b, Vec3 c, Color colorA, Color colorB, Color colorC) {
  triangles_.push_back({{a, b, c}, {colorA, colorB, colorC}});
}

void DrawList::AddPanel(Vec3 position, Vec2 size, Color color, Vec2 offset) {
  panels_.push_back({position, size, offset, color});
}

void DrawList::AddGlow(Vec3 position, float size, Color color) { glows_.push_back({position, size, color}); }

void DrawList::AddBillboard(Vec3 position, Vec2 size, const BillboardStyle& style) {
  billboards_.push_back({position, size, style});
}

void DrawList::AddLight(Vec3 position, float range, Color color) { lights_.push_back({position, range, color}); }

void DrawList::AddRect(const RectStyle& style) { rects_.push_back({style, screenItemCount_++}); }

void DrawList::AddImage(AssetName file, const ImageStyle& style) {
  images_.push_back({file, style, screenItemCount_++});
}

void DrawList::AddFade(Color color) { fades_.push_back({color, screenItemCount_++}); }

}  // namespace butai
