// What the player asks of a menu, by any pad or the keyboard.
#pragma once

#include "butai/stage/input.hpp"

namespace butai::ui {

// One step right or down, or their opposites, or zero. `before` is the last tick's, which a stick holds more easily.
Vec2 HeldWay(const Input& input, Vec2 before);
// The same for a D-pad or an arrow key that went down in this tick, however briefly.
Vec2 PressedWay(const Input& input);
bool AsksToChoose(const Input& input);
bool AsksToGoBack(const Input& input);
// Start, but not Esc, which a window reports as Start too.
bool AsksToStart(const Input& input);

}  // namespace butai::ui
