// The one-word names that controls have in input scripts and in saves.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/stage/actions.hpp"

namespace butai::detail {

// "A", "KeySpace", "MouseLeft" or "MoveUp"; "KeyCode135" for a key with no name. Empty for what is no control.
const std::string& NameOf(InputControl control);
// In any case and width.
std::optional<InputControl> ControlNamed(std::string_view name);
// Every control, with those of the pad first.
const std::vector<InputControl>& AllControls();

/// The control, with the label that it has on this keyboard.
InputControl OnLayout(InputControl control, const detail::KeyboardLayout& layout);

}  // namespace butai::detail
