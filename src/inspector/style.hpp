// The inspector's colours, as ImGui's drawing functions take them.
#pragma once

#include <imgui.h>

namespace butai::inspector {

inline constexpr ImU32 kPanelColor = IM_COL32(24, 27, 35, 255);
inline constexpr ImU32 kBrightColor = IM_COL32(255, 255, 255, 255);
inline constexpr ImU32 kTextColor = IM_COL32(218, 222, 230, 255);
inline constexpr ImU32 kDimColor = IM_COL32(150, 158, 175, 255);
inline constexpr ImU32 kFaintColor = IM_COL32(88, 96, 114, 255);
inline constexpr ImU32 kActiveColor = IM_COL32(70, 205, 120, 255);
inline constexpr ImU32 kSuspendedColor = IM_COL32(110, 160, 245, 255);
inline constexpr ImU32 kCauseColor = IM_COL32(255, 200, 80, 255);
inline constexpr ImU32 kProblemColor = IM_COL32(255, 120, 105, 255);

inline ImU32 WithAlpha(ImU32 color, float alpha) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

}  // namespace butai::inspector
