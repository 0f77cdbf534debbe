#pragma once

#include "butai/stage/input.hpp"

namespace butai::window {

/// SDL's video must have started.
detail::KeyboardLayout CurrentKeyboardLayout();

}  // namespace butai::window
