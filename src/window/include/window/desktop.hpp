// What a game asks of the desktop while it has no window.
#pragma once

#include <string>

#include "butai/stage/input.hpp"

namespace butai::window {

/// That of a US keyboard if there is no display.
detail::KeyboardLayout ReadKeyboardLayout();

/// Shows a message box and waits for it. It does nothing if there is no display.
void ShowError(const std::string& title, const std::string& text);

}  // namespace butai::window
