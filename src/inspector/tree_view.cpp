#include "tree_view.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "style.hpp"

namespace butai::inspector {
namespace {

class TreePainter {
 public:
  explicit TreePainter(const DecisionDetails& details)
      : details_(details),
        runner_(*details.runner),
        nodes_(runner_.GetTree().Nodes()),
        canvas_(*ImGui::GetWindowDrawList()) {
    int deepest = 1;
    for (const bt::NodeInfo& node : nodes_) deepest = std::max(deepest, node.depth);
    indent_ = std::min(em_ * 0.9f, width_ * 0.4f / static_cast<float>(deepest));
  }

  void Paint() {
    tops_.reserve(nodes_.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node) PaintNode(static_cast<bt::NodeIndex>(node));
    // The running branch's lines go last, over those that they share.
    for (const bool isRunning : {false, true}) {
      for (std::size_t node = 1; node < nodes_.size(); ++node) {
        if (runner_.IsRunning(static_cast<bt::NodeIndex>(node)) == isRunning) PaintLink(node, isRunning);
      }
    }
    ImGui::Dummy({width_, top_ - origin_.y});
  }

 private:
  struct Remark {
    std::string text;
    ImU32 color = kDimColor;
  };

  [[nodiscard]] float Left(int depth) const { return origin_.x + indent_ * static_cast<float>(depth); }

  void WriteRow(float left, const std::string& text, ImU32 color, const Remark& remark) {
    const float y = top_ + (rowHeight_ - em_) / 2;
    const float remarkLeft = origin_.x + width_ - em_ * 0.3f - ImGui::CalcTextSize(remark.text.c_str()).x;
    const ImVec4 clip{left, top_, remarkLeft - em_ * 0.2f, top_ + rowHeight_};
    canvas_.AddText(nullptr, 0, {left + em_ * 0.3f, y}, color, text.c_str(), nullptr, 0, &clip);
    canvas_.AddText({remarkLeft, y}, remark.color, remark.text.c_str());
    top_ += rowHeight_;
  }

  // A condition is tested while it runs, or while a selector above it does.
  [[nodiscard]] bool IsWatched(bt::NodeIndex node) const {
    bt::NodeIndex outer = node;
    while (outer != bt::kNoNode && !runner_.IsRunning(outer)) outer = nodes_[outer].parent;
    return (outer == node && nodes_[node].kind != bt::NodeKind::When) ||
           (outer != bt::kNoNode && nodes_[outer].kind == bt::NodeKind::Selector && outer == nodes_[node].parent &&
            runner_.Tips().back() > node);
  }

  [[nodiscard]] Remark RemarkOn(bt::NodeIndex node) const {
    const bt::NodeKind kind = nodes_[node].kind;
    if (const std::optional<float> seconds = runner_.TimeIn(node))
      return {fmt::format("{:.2f} s", *seconds), kind == bt::NodeKind::Cooldown ? kSuspendedColor : kTextColor};
    if ((kind == bt::NodeKind::While || kind == bt::NodeKind::When || kind == bt::NodeKind::Until) && IsWatched(node))
      return runner_.LastTestOf(node) ? Remark{"true", kActiveColor} : Remark{"false", kProblemColor};
    if (runner_.IsRunning(node)) return {};
    const auto last = std::ranges::find(details_.log.rbegin(), details_.log.rend(), node, &LogLine::node);
    return {last != details_.log.rend() ? std::string(WordFor(last->result)) : ""};
  }

  void PaintNode(bt::NodeIndex node) {
    const bt::NodeInfo& info = nodes_[node];
    const bool isRunning = runner_.IsRunning(node);
    const bool isLeaf = info.end == node + 1;
    const float left = Left(info.depth);
    const ImVec2 low{left, top_ + 1};
    const ImVec2 high{origin_.x + width_, top_ + rowHeight_ - 1};
    if (isRunning || isLeaf)
      canvas_.AddRectFilled(low, high, WithAlpha(isRunning ? kActiveColor : kFaintColor, isLeaf ? 0.4f : 0.16f),
                            em_ * 0.3f);
    tops_.push_back(top_);
    WriteRow(left, info.caption, isRunning ? kBrightColor : isLeaf ? kTextColor : kDimColor, RemarkOn(node));
    for (const bt::Scoring& scoring : details_.scores) {
      if (scoring.option != node) continue;
      const bool isTotal = scoring.measure == bt::Scoring::kTotal;
      const float start = Left(info.depth + 1);
      canvas_.AddRectFilled({start, top_ + 2},
                            {Lerp(start, high.x, std::min(scoring.score, 1.0f)), top_ + rowHeight_ - 2},
                            WithAlpha(kCauseColor, isTotal ? 0.35f : 0.12f));
      WriteRow(start, isTotal ? "score" : fmt::format("{}: {:.3g}", info.measures[scoring.measure], scoring.input),
               isTotal ? kCauseColor : kDimColor,
               {fmt::format("{:.2f}", scoring.score), isTotal ? kCauseColor : kDimColor});
    }
  }

  void PaintLink(std::size_t node, bool isRunning) {
    const bt::NodeInfo& info = nodes_[node];
    const float x = Left(info.depth) - indent_ * 0.55f;
    const float y = tops_[node] + rowHeight_ / 2;
    const ImVec2 path[] = {{x, tops_[info.parent] + rowHeight_ - 1}, {x, y}, {Left(info.depth), y}};
    canvas_.AddPolyline(path, 3, isRunning ? kActiveColor : kFaintColor, 0, isRunning ? 2.0f : 1.0f);
  }

  const DecisionDetails& details_;
  const bt::Runner& runner_;
  const std::vector<bt::NodeInfo>& nodes_;
  ImDrawList& canvas_;
  ImVec2 origin_ = ImGui::GetCursorScreenPos();
  float width_ = ImGui::GetContentRegionAvail().x;
  float em_ = ImGui::GetFontSize();
  float rowHeight_ = em_ * 1.25f;
  float indent_ = 0;
  float top_ = origin_.y;
  std::vector<float> tops_;  // By node.
};

}  // namespace

void ShowTree(const DecisionDetails& tree) { TreePainter(tree).Paint(); }

}  // namespace butai::inspector
