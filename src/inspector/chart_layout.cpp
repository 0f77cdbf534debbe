#include "chart_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace butai::inspector {

ChartLayout::ChartLayout(const fsm::Chart& chart) {
  const std::vector<fsm::Transition>& transitions = chart.Transitions();
  if (std::any_of(transitions.begin(), transitions.end(), [](const auto& t) { return t.from == fsm::kNoState; })) {
    AddBox(chart, fsm::kNoState, 0);
  }
  AddChildren(chart, fsm::kNoState, 0);
  for (Arrow& arrow : arrows) {
    const fsm::StateIndex target = transitions[arrow.transition].to;
    for (const Box& box : boxes) {
      if (target != fsm::kNoState && box.state == target) arrow.targetRow = box.row;
    }
  }
  AssignLanes();
}

void ChartLayout::AddBox(const fsm::Chart& chart, fsm::StateIndex state, int depth) {
  const std::size_t index = boxes.size();
  boxes.push_back({state, depth, rows++, 0});
  for (std::size_t i = 0; i < chart.Transitions().size(); ++i) {
    if (chart.Transitions()[i].from == state) arrows.push_back({i, depth, rows++});
  }
  if (state != fsm::kNoState) AddChildren(chart, state, depth + 1);
  boxes[index].rows = rows - boxes[index].row;
}

void ChartLayout::AddChildren(const fsm::Chart& chart, fsm::StateIndex parent, int depth) {
  for (const fsm::StateIndex first : chart.Regions(parent)) {
    const int region = chart.States()[first].regionIndex;
    if (!chart.States()[first].region.empty()) regions.push_back({first, depth, rows++, 1});
    for (std::size_t i = 0; i < chart.States().size(); ++i) {
      const fsm::StateInfo& state = chart.States()[i];
      if (state.parent == parent && state.regionIndex == region) AddBox(chart, static_cast<fsm::StateIndex>(i), depth);
    }
  }
}

// Short arrows take the inner lanes, which keeps crossings few.
void ChartLayout::AssignLanes() {
  std::vector<Arrow*> byLength;
  for (Arrow& arrow : arrows) {
    if (arrow.targetRow >= 0) byLength.push_back(&arrow);
  }
  std::sort(byLength.begin(), byLength.end(), [](const Arrow* a, const Arrow* b) {
    return std::pair(std::abs(a->row - a->targetRow), a->row) < std::pair(std::abs(b->row - b->targetRow), b->row);
  });
  for (Arrow* arrow : byLength) {
    int lane = 0;
    const auto blocks = [&](const Arrow& other) {
      return other.lane == lane && std::min(arrow->row, arrow->targetRow) <= std::max(other.row, other.targetRow) &&
             std::min(other.row, other.targetRow) <= std::max(arrow->row, arrow->targetRow);
    };
    while (std::any_of(arrows.begin(), arrows.end(), blocks)) ++lane;
    arrow->lane = lane;
    lanes = std::max(lanes, lane + 1);
  }
}

}  // namespace butai::inspector
