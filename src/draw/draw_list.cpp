#include "butai/draw/draw_list.hpp"

namespace butai {

void DrawList::Clear() {
  shapes_.clear();
  lines_.clear();
  panels_.clear();
  glows_.clear();
  lights_.clear();
  labels_.clear();
  texts_.clear();
}

void DrawList::AddLabel(Vec3 position, std::string_view text, const LabelStyle& style) {
  labels_.push_back({position, std::string(text), style});
}

void DrawList::AddText(std::string_view text, const TextStyle& style) { texts_.push_back({std::string(text), style}); }

}  // namespace butai
