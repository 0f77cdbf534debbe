#pragma once

#include "butai/fsm/machine.hpp"

namespace butai::inspector {

/// Draws the machine's chart in the current ImGui window, with its active states and its last transition highlighted.
void ShowChart(const fsm::Machine& machine);

}  // namespace butai::inspector
