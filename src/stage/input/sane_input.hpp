#pragma once

#include "butai/stage/input.hpp"

namespace butai {
class Stage;
}

namespace butai::detail {

// The input as a game gets it: every number finite and in its range, and a script's sticks and buttons on the first
// pad.
Input SaneInput(Input input);
// Notes which sticks have just been pushed or let go, for actions that are bound to them. Once a tick.
void NoteTilts(Stage& stage);
// Reports misuse unless there can be such a player.
void CheckPlayer(int player);

}  // namespace butai::detail
