// Places a chart on a grid of rows. Each state is a box: its name, a row for each transition out of it, and then
// its children. Arrows run down lanes beside the boxes, so no label ever covers another.
#pragma once

#include <vector>

#include "butai/fsm/chart.hpp"

namespace butai::inspector {

struct ChartLayout {
  struct Box {
    /// kNoState for the box of transitions that apply in any state.
    fsm::StateIndex state;
    int depth, row, rows;
  };
  struct Arrow {
    std::size_t transition;
    int depth, row;
    /// Both -1 for a transition with no fixed target.
    int targetRow = -1, lane = -1;
  };

  explicit ChartLayout(const fsm::Chart& chart);

  /// Parents come before their children.
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  /// The heading of each parallel region, with its first state.
  std::vector<Box> regions;
  int rows = 0, lanes = 0;

 private:
  void AddBox(const fsm::Chart& chart, fsm::StateIndex state, int depth);
  void AddChildren(const fsm::Chart& chart, fsm::StateIndex parent, int depth);
  void AssignLanes();
};

}  // namespace butai::inspector
