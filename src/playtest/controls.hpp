// Every button and key that the bot can press, by number.
#pragma once

#include <bitset>
#include <cstddef>
#include <string>

#include "butai/math/random.hpp"
#include "butai/stage/actions.hpp"

namespace butai::playtest {

using ControlSet = std::bitset<256>;

// All but the first player's left stick, which a step has as a direction.
const ControlSet& EveryControl();
// Those, less the keys that walk.
const ControlSet& ActionControls();
// The first player's.
ControlSet SetOf(std::initializer_list<InputControl> controls);
bool HasMouseButton(const ControlSet& controls);

// Releases and then presses, so a control in both is pressed again.
void ChangeControls(Input& input, const ControlSet& released, const ControlSet& pressed);

// The set must not be empty.
ControlSet ChooseOne(const ControlSet& controls, Random& random);
ControlSet ChooseHalf(const ControlSet& controls, Random& random);
// The half with the lower numbers.
ControlSet FirstHalf(const ControlSet& controls);
// As in an input script: "A + KeyE".
std::string NamesOf(const ControlSet& controls, const char* separator = " + ");

}  // namespace butai::playtest
