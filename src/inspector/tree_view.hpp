#pragma once

#include "stage_view.hpp"

namespace butai::inspector {

/// Draws a tree into the current ImGui window as an outline: its running branch, each condition's last answer, the
/// timers, and each option's latest score.
void ShowTree(const DecisionDetails& tree);

}  // namespace butai::inspector
