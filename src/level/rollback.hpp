#pragma once

#include <functional>

#include "butai/stage/stage.hpp"

namespace butai::level {

/// Runs `change`, and undoes it if it throws. Between ticks the stage goes back exactly. Inside a scene or a hook,
/// where it can't be replaced, the new objects are destroyed and the camera, look and random stream are put back.
void ChangeOrUndo(Stage& stage, const std::function<void()>& change);

}  // namespace butai::level
