#pragma once

#include "butai/stage/input.hpp"

namespace butai::detail {

// The input as a game gets it: every number finite and in its range, and a script's sticks and buttons on the first
// pad.
Input SanitizeInput(Input input);
// Reports misuse unless there can be such a player.
void CheckPlayer(int player);

}  // namespace butai::detail
