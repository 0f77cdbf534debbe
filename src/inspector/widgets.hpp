// Text that is shown as it is. A game's text must never reach ImGui as a format or a label.
#pragma once

#include <imgui.h>

#include <string_view>

#include "style.hpp"

namespace butai::inspector {

inline void WriteText(std::string_view text, ImU32 color = kTextColor) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
  ImGui::PopStyleColor();
}

inline void WriteWrapped(std::string_view text, ImU32 color = kTextColor) {
  ImGui::PushTextWrapPos();
  WriteText(text, color);
  ImGui::PopTextWrapPos();
}

}  // namespace butai::inspector
