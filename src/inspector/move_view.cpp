#include "move_view.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "widgets.hpp"

namespace butai::inspector {

std::optional<std::int64_t> ShowMovePhases(const Timeline& timeline, std::span<const MovePhase> phases) {
  constexpr double kSecondsShown = 2.5;
  constexpr std::array kColors{kCauseColor, kProblemColor, kSuspendedColor};  // By phase.
  if (phases.empty()) return std::nullopt;
  const bool isClicked =
      ImGui::InvisibleButton("##phases", {std::max(ImGui::GetContentRegionAvail().x, 1.0f), ImGui::GetFrameHeight()});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const std::int64_t shown = std::max<std::int64_t>(std::llround(kSecondsShown / timeline.tickSeconds), 1);
  const std::int64_t first = timeline.present + 1 - shown;
  const float width = (high.x - low.x) / static_cast<float>(shown);
  const auto placeOf = [&](std::int64_t tick) {
    return low.x + width * static_cast<float>(std::max(tick, first) - first);
  };
  const std::int64_t pointed =
      first + static_cast<std::int64_t>((std::clamp(ImGui::GetIO().MousePos.x, low.x, high.x) - low.x) / width);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, WithAlpha(kFaintColor, 0.3f));
  for (const MovePhase& phase : phases) {
    if (phase.last < first) continue;
    const ImVec4 bar{placeOf(phase.first), low.y, placeOf(phase.last + 1) - 1, high.y};
    list.AddRectFilled({bar.x, bar.y}, {bar.z, bar.w}, kColors[static_cast<std::size_t>(phase.phase)]);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    list.AddText(nullptr, 0, {bar.x + padding.x, bar.y + padding.y}, kPanelColor, phase.path.data(),
                 phase.path.data() + phase.path.size(), 0, &bar);
    if (!ImGui::IsItemHovered() || pointed < phase.first || pointed > phase.last) continue;
    ImGui::BeginTooltip();
    WriteText(fmt::format("{}: ticks {} to {}", phase.path, phase.first, phase.last));
    ImGui::EndTooltip();
  }
  return isClicked ? std::optional(std::clamp(pointed, timeline.oldest, timeline.present)) : std::nullopt;
}

}  // namespace butai::inspector
