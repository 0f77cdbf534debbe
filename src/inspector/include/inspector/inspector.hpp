#pragma once

#include <memory>

#include "host/debug_ui.hpp"
#include "host/host.hpp"

struct SDL_Window;

namespace butai::inspector {

/// The F1 inspector, for a window and its OpenGL context. Until it is first opened, it only logs transitions.
std::unique_ptr<host::DebugUi> MakeInspector(host::Host& host, SDL_Window* window, void* context);

}  // namespace butai::inspector
