// The inspector's colours. An ink is a colour as ImGui's drawing functions take it.
#pragma once

#include <imgui.h>

namespace butai::inspector {

inline constexpr ImU32 kPanelInk = IM_COL32(24, 27, 35, 255);
inline constexpr ImU32 kBrightInk = IM_COL32(255, 255, 255, 255);
inline constexpr ImU32 kTextInk = IM_COL32(218, 222, 230, 255);
inline constexpr ImU32 kDimInk = IM_COL32(150, 158, 175, 255);
inline constexpr ImU32 kFaintInk = IM_COL32(88, 96, 114, 255);
inline constexpr ImU32 kActiveInk = IM_COL32(70, 205, 120, 255);
inline constexpr ImU32 kSuspendedInk = IM_COL32(110, 160, 245, 255);
inline constexpr ImU32 kCauseInk = IM_COL32(255, 200, 80, 255);
inline constexpr ImU32 kTroubleInk = IM_COL32(255, 120, 105, 255);

inline ImU32 Faded(ImU32 ink, float alpha) {
  return (ink & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

}  // namespace butai::inspector
