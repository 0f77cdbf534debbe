#pragma once

#include <string>

#include "butai/draw/draw_list.hpp"
#include "window/window_error.hpp"

namespace butai::window {

/// Draws `list` at full quality to a PNG file, whole or not at all. It needs no display. `path` is UTF-8.
/// Throws WindowError if there is no OpenGL, and InputError if the file can't be written.
void SaveScreenshot(const DrawList& list, const std::string& path, int width = 1280, int height = 720);

}  // namespace butai::window
