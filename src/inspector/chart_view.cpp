#include "chart_view.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "butai/fsm/diagram.hpp"
#include "chart_layout.hpp"
#include "style.hpp"

namespace butai::inspector {
namespace {

class ChartPainter {
 public:
  explicit ChartPainter(const fsm::Machine& machine)
      : machine_(machine), chart_(machine.GetChart()), layout_(chart_), canvas_(*ImGui::GetWindowDrawList()) {
    const float width = ImGui::GetContentRegionAvail().x;
    laneWidth_ = std::min(em_ * 0.6f, width * 0.3f / static_cast<float>(layout_.lanes + 1));
    boxesWidth_ = width - laneWidth_ * static_cast<float>(layout_.lanes + 2);
  }

  void Paint() {
    for (const ChartLayout::Box& box : layout_.boxes) PaintBox(box);
    for (const ChartLayout::Box& region : layout_.regions)
      Write(Left(region.depth), region.row, Right(region.depth), kDimColor,
            "Region: " + chart_.States()[region.state].region);
    // The highlighted arrow goes last, over those that it shares a row with.
    for (const bool isLast : {false, true}) {
      for (const ChartLayout::Arrow& arrow : layout_.arrows) {
        if ((arrow.transition == machine_.LastChange().transition) == isLast) PaintArrow(arrow, isLast);
      }
    }
    ImGui::Dummy({boxesWidth_, Top(layout_.rows) - origin_.y});
  }

 private:
  [[nodiscard]] float Top(int row) const { return origin_.y + rowHeight_ * static_cast<float>(row); }
  [[nodiscard]] float Left(int depth) const { return origin_.x + em_ * 0.8f * static_cast<float>(depth); }
  [[nodiscard]] float Right(int depth) const {
    return origin_.x + boxesWidth_ - em_ * 0.3f * static_cast<float>(depth);
  }

  void Write(float x, int row, float right, ImU32 color, const std::string& text) {
    const ImVec4 clip{x, Top(row), right, Top(row + 1)};
    canvas_.AddText(nullptr, 0, {x, Top(row) + (rowHeight_ - em_) / 2}, color, text.c_str(), nullptr, 0, &clip);
  }

  void PaintBox(const ChartLayout::Box& box) {
    const bool real = box.state != fsm::kNoState;
    const bool active = real && machine_.IsActive(box.state), suspended = real && machine_.IsSuspended(box.state);
    const ImVec2 low{Left(box.depth), Top(box.row) + 1};
    const ImVec2 high{Right(box.depth), Top(box.row + box.rows) - 2 - static_cast<float>(box.depth)};
    const ImU32 edge = active ? kActiveColor : suspended ? kSuspendedColor : kFaintColor;
    canvas_.AddRectFilled(low, high, kPanelColor, em_ * 0.3f);
    const bool isInnermost = active && chart_.States()[box.state].firstChild == fsm::kNoState;
    canvas_.AddRectFilled(low, high, WithAlpha(edge, isInnermost ? 0.45f : 0.16f), em_ * 0.3f);
    canvas_.AddRect(low, high, edge, em_ * 0.3f);

    const std::string name = real ? fsm::detail::StateCaption(chart_.States()[box.state]) : "In any state";
    const std::string time = active || suspended
                                 ? fmt::format("{}{:.2f} s", suspended ? "suspended, " : "", machine_.TimeIn(box.state))
                                 : "";
    const float timeLeft = high.x - em_ * 0.4f - ImGui::CalcTextSize(time.c_str()).x;
    Write(low.x + em_ * 0.4f, box.row, timeLeft, active ? kBrightColor : kTextColor, name);
    Write(timeLeft, box.row, high.x, kTextColor, time);
  }

  void PaintArrow(const ChartLayout::Arrow& arrow, bool isLast) {
    const fsm::Transition& transition = chart_.Transitions()[arrow.transition];
    const bool live = transition.from == fsm::kNoState || machine_.IsActive(transition.from);
    const ImU32 color = isLast ? kCauseColor : live ? kTextColor : kDimColor;
    const std::string caption = fsm::detail::EdgeCaption(transition);
    const float right = Right(arrow.depth) - em_ * 0.5f;
    Write(std::max(right - ImGui::CalcTextSize(caption.c_str()).x - em_ * 0.4f, Left(arrow.depth + 1)), arrow.row,
          right, color, caption);
    if (arrow.lane < 0) return;

    const float from = Top(arrow.row) + rowHeight_ / 2, to = Top(arrow.targetRow) + rowHeight_ / 2;
    const float lane = Right(0) + laneWidth_ * (static_cast<float>(arrow.lane) + 1.7f);
    const float tip = Right(chart_.States()[transition.to].depth), head = em_ * 0.25f;
    const ImVec2 path[] = {{right, from}, {lane, from}, {lane, to}, {tip + head, to}};
    canvas_.AddPolyline(path, 4, color, 0, isLast ? 2.0f : 1.0f);
    canvas_.AddCircleFilled(path[0], head * 0.7f, color);
    canvas_.AddTriangleFilled({tip, to}, {tip + 2 * head, to - head}, {tip + 2 * head, to + head}, color);
  }

  const fsm::Machine& machine_;
  const fsm::Chart& chart_;
  ChartLayout layout_;
  ImDrawList& canvas_;
  ImVec2 origin_ = ImGui::GetCursorScreenPos();
  float em_ = ImGui::GetFontSize();
  float rowHeight_ = em_ * 1.35f;
  float laneWidth_ = 0, boxesWidth_ = 0;
};

}  // namespace

void ShowChart(const fsm::Machine& machine) { ChartPainter(machine).Paint(); }

}  // namespace butai::inspector
