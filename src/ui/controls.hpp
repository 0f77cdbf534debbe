// A menu's controls, on any pad or the keyboard.
#pragma once

#include "butai/stage/input.hpp"

namespace butai::ui {

// One step right or down, or their opposites, or zero. `before` is the last tick's result, for hysteresis.
Vec2 HeldDirection(const Input& input, Vec2 before);
// The same for a D-pad or an arrow key that went down in this tick, however briefly.
Vec2 PressedDirection(const Input& input);
bool WasConfirmPressed(const Input& input);
bool WasBackPressed(const Input& input);
// Start, but not Esc, which a window reports as Start too.
bool WasStartPressed(const Input& input);

}  // namespace butai::ui
