#pragma once

#include <functional>

#include "butai/stage/stage.hpp"

namespace butai::detail {

// Runs `change`, and undoes it if it throws. Between ticks the stage goes back exactly. Inside a scene or a hook no
// snapshot can be restored, so the new objects are destroyed, and the shared names, the random stream and the state of
// each system that IsRestoredInHooks are put back.
void RunTransaction(Stage& stage, const std::function<void()>& change);

}  // namespace butai::detail
