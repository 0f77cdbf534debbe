#pragma once

#include "host/game.hpp"

namespace butai::inspector {

/// Draws a slider for each Tunable into the current ImGui window, and nothing if the game has none.
void ShowTuning(host::Game& game);

}  // namespace butai::inspector
