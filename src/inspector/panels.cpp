#include "panels.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "chart_view.hpp"
#include "move_view.hpp"
#include "tree_view.hpp"
#include "widgets.hpp"

namespace butai::inspector {
namespace {

// A row that can be clicked, over which the caller writes.
bool BeginRow(int id, bool selected, int lines = 1) {
  const ImVec2 start = ImGui::GetCursorPos();
  const float height = ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(lines - 1) + ImGui::GetFontSize();
  ImGui::PushID(id);
  const bool clicked = ImGui::Selectable("##row", selected, 0, {0, height});
  ImGui::PopID();
  ImGui::SetCursorPos(start);
  return clicked;
}

std::optional<std::int64_t> ShowLog(const DecisionDetails& details) {
  const float column = ImGui::GetFontSize() * 3.6f;
  const auto count = static_cast<int>(details.log.size());
  std::optional<std::int64_t> clicked;
  const float height = ImGui::GetTextLineHeightWithSpacing() * 2 * static_cast<float>(std::clamp(count, 1, 4));
  if (ImGui::BeginChild("changes", {0, height})) {
    for (int i = count - 1; i >= 0; --i) {
      const LogLine& line = details.log[i];
      if (BeginRow(i, false, 2)) clicked = line.tick;
      WriteText(std::to_string(line.tick), kDimColor);
      ImGui::SameLine(column);
      WriteText(line.text);
      ImGui::SetCursorPosX(column);
      WriteText(line.cause, kCauseColor);
    }
  }
  ImGui::EndChild();
  return clicked;
}

void ShowSection(const Section& section) {
  const bool open = ImGui::CollapsingHeader("##section", ImGuiTreeNodeFlags_DefaultOpen);
  ImGui::SameLine(ImGui::GetFontSize() + 4 * ImGui::GetStyle().FramePadding.x + ImGui::GetStyle().WindowPadding.x / 2);
  WriteText(section.title);
  if (!open || section.fields.empty() || !ImGui::BeginTable("fields", 2, ImGuiTableFlags_SizingStretchSame)) return;
  for (const Field& field : section.fields) {
    ImGui::TableNextColumn();
    WriteText(field.name, kDimColor);
    ImGui::TableNextColumn();
    WriteWrapped(field.value);
  }
  ImGui::EndTable();
}

void MarkChanges(const Timeline& timeline, const ObjectDetails& details) {
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const float inset = 2 + ImGui::GetStyle().GrabMinSize / 2;
  const auto span = static_cast<float>(std::max<std::int64_t>(timeline.newest - timeline.oldest, 1));
  for (const DecisionDetails& decision : details.decisions) {
    for (const LogLine& change : decision.log) {
      if (change.tick < timeline.oldest) continue;
      const float x = Lerp(low.x + inset, high.x - inset, static_cast<float>(change.tick - timeline.oldest) / span);
      ImGui::GetWindowDrawList()->AddLine({x, Lerp(low.y, high.y, 0.6f)}, {x, high.y}, kCauseColor);
    }
  }
}

}  // namespace

std::optional<ObjectId> ShowObjectList(std::span<const ObjectSummary* const> objects, std::optional<ObjectId> selected,
                                       float height) {
  std::optional<ObjectId> clicked;
  if (ImGui::BeginChild("objects", {0, height})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(objects.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const ObjectSummary& object = *objects[i];
        if (BeginRow(static_cast<int>(object.id), object.id == selected)) clicked = object.id;
        WriteText(fmt::format("{} {}", object.name, object.id));
        ImGui::SameLine();
        WriteText(object.state, kActiveColor);
      }
    }
  }
  ImGui::EndChild();
  return clicked;
}

void ShowPhaseTimes(std::span<const PhaseTime> phases) {
  double total = 0;
  for (const PhaseTime& phase : phases) total += phase.milliseconds;
  const auto row = [&](std::string_view name, double milliseconds, ImU32 color) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const auto share = static_cast<float>(total > 0 ? milliseconds / total : 0);
    ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + width * share, at.y + ImGui::GetFontSize()},
                                              WithAlpha(color, 0.35f));
    const std::string time = fmt::format("{:.3f} ms", milliseconds);
    WriteText(name);
    ImGui::SameLine(ImGui::GetCursorPosX() + width - ImGui::CalcTextSize(time.c_str()).x);
    WriteText(time);
  };
  for (const PhaseTime& phase : phases) row(phase.name, phase.milliseconds, kSuspendedColor);
  row("Whole tick", total, kFaintColor);
}

std::optional<std::int64_t> ShowObject(const ObjectSummary& object, const ObjectDetails& details) {
  WriteText(fmt::format("{} {}", object.name, object.id), kBrightColor);
  ImGui::SameLine();
  WriteWrapped(object.state, kActiveColor);
  if (!details.problem.empty()) WriteWrapped(details.problem, kProblemColor);

  std::optional<std::int64_t> clicked;
  int id = 0;
  for (const DecisionDetails& decision : details.decisions) {
    ImGui::PushID(id++);
    const bool isChart = decision.machine != nullptr;
    if (ImGui::CollapsingHeader(isChart ? "State chart" : "Behaviour tree", ImGuiTreeNodeFlags_DefaultOpen))
      isChart ? ShowChart(*decision.machine) : ShowTree(decision);
    if (ImGui::CollapsingHeader(isChart ? "Transitions, newest first" : "Starts and ends, newest first",
                                ImGuiTreeNodeFlags_DefaultOpen)) {
      if (const std::optional<std::int64_t> tick = ShowLog(decision)) clicked = tick;
    }
    ImGui::PopID();
  }
  for (const Section& section : details.sections) {
    ImGui::PushID(id++);
    ShowSection(section);
    ImGui::PopID();
  }
  return clicked;
}

std::optional<std::int64_t> ShowTimeline(const Timeline& timeline, host::TimeControl& time,
                                         const ObjectDetails& marked) {
  const float em = ImGui::GetFontSize();
  std::optional<std::int64_t> wanted;
  if (ImGui::Button(time.paused ? "Play###play" : "Pause###play", {em * 4, 0})) time.paused ^= true;
  ImGui::PushButtonRepeat(true);
  ImGui::SameLine();
  if (ImGui::Button("< Back")) wanted = timeline.present - 1;
  ImGui::SameLine();
  if (ImGui::Button("Step >")) wanted = timeline.present + 1;
  ImGui::PopButtonRepeat();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em * 9);
  ImGui::SliderFloat("##speed", &time.speed, 0.05f, 1, "speed %.2f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine();
  const auto seconds = [&](std::int64_t ticks) { return static_cast<double>(ticks) * timeline.tickSeconds; };
  WriteText(fmt::format("tick {}  ({:.2f} s)", timeline.present, seconds(timeline.present)));
  if (timeline.present < timeline.newest) {
    ImGui::SameLine();
    WriteText(fmt::format("{:.2f} s back; Play goes on from here", seconds(timeline.newest - timeline.present)),
              kCauseColor);
  }

  if (const std::optional<std::int64_t> clicked = ShowMovePhases(timeline, marked.movePhases)) wanted = clicked;

  std::int64_t tick = timeline.present;
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderScalar("##time", ImGuiDataType_S64, &tick, &timeline.oldest, &timeline.newest, "",
                      ImGuiSliderFlags_NoInput);
  if (ImGui::IsItemActive() || tick != timeline.present) wanted = tick;
  MarkChanges(timeline, marked);
  return wanted;
}

}  // namespace butai::inspector
