#include "tuning_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "host/tuning_file.hpp"
#include "widgets.hpp"

namespace butai::inspector {
namespace {

using detail::TunableKind;

// Returns whether the value has changed. It shows about four digits of the range.
bool ShowSlider(const detail::TunableInfo& tunable, double& value) {
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
  if (tunable.kind == TunableKind::Switch) {
    bool isOn = value != 0;
    value = ImGui::Checkbox("##value", &isOn) ? 1 - value : value;
    return ImGui::IsItemEdited();
  }
  const double span = std::max(tunable.high - tunable.low, 1e-9);
  const int decimals =
      tunable.kind == TunableKind::Int ? 0 : std::clamp(3 - static_cast<int>(std::floor(std::log10(span))), 0, 9);
  const std::string format = "%." + std::to_string(decimals) + "f";
  if (!ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &tunable.low, &tunable.high, format.c_str(),
                           ImGuiSliderFlags_AlwaysClamp) ||
      !std::isfinite(value))
    return false;
  value = std::clamp<double>(tunable.kind == TunableKind::Int ? std::round(value) : static_cast<float>(value),
                             tunable.low, tunable.high);
  return true;
}

// Returns whether its slider is held.
bool ShowTunable(const detail::TunableInfo& tunable, host::TuningFile& file, const Stage& stage) {
  double value = detail::ValueIn(file.ValuesFor(stage), tunable);
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  WriteWrapped(std::string_view(tunable.name).substr(tunable.name.rfind('/') + 1),
               value != tunable.initial ? kCauseColor : kTextColor);
  ImGui::TableNextColumn();
  if (ShowSlider(tunable, value)) file.Set(stage, tunable, value);
  if (ImGui::IsItemDeactivatedAfterEdit()) file.Save(tunable, detail::ValueIn(file.ValuesFor(stage), tunable));
  const bool isHeld = ImGui::IsItemActive();
  if (detail::ValueIn(file.ValuesFor(stage), tunable) == tunable.initial) return isHeld;
  ImGui::SameLine();
  if (ImGui::Button("x")) {
    file.Set(stage, tunable, tunable.initial);
    file.Save(tunable, tunable.initial);
  }
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("Back to %s", TextOf(tunable.kind, tunable.initial).c_str());
  return isHeld;
}

std::string_view GroupOf(const detail::TunableInfo& tunable) {
  return std::string_view(tunable.name).substr(0, tunable.name.rfind('/') + 1);
}

}  // namespace

void ShowTuning(host::Game& game) {
  std::vector<detail::TunableInfo> tunables = detail::ListTunables();
  host::TuningFile* file = game.GetTuningFile();
  if (tunables.empty() || file == nullptr || !ImGui::CollapsingHeader("Tuning", ImGuiTreeNodeFlags_DefaultOpen)) return;
  const Stage& stage = game.GetStage();
  std::ranges::stable_sort(tunables, {}, GroupOf);
  ImGui::BeginDisabled(game.IsReplaying());
  bool isEditing = false;
  if (ImGui::BeginTable("tunables", 2, ImGuiTableFlags_SizingStretchSame)) {
    std::string_view group;
    for (const detail::TunableInfo& tunable : tunables) {
      if (std::exchange(group, GroupOf(tunable)) != group) {
        ImGui::TableNextColumn();
        WriteText(group.substr(0, group.size() - 1), kDimColor);
        ImGui::TableNextColumn();
      }
      ImGui::PushID(static_cast<int>(&tunable - tunables.data()));
      isEditing = ShowTunable(tunable, *file, stage) || isEditing;
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  // As after a rewind to before a change.
  const bool differsFromFile = std::ranges::any_of(tunables, [&](const detail::TunableInfo& tunable) {
    return detail::ValueIn(file->ValuesFor(stage), tunable) != detail::ValueIn(file->SavedValues(), tunable);
  });
  if (differsFromFile && !isEditing && ImGui::Button("Take the file's values")) file->Reload();
  ImGui::EndDisabled();
}

}  // namespace butai::inspector
