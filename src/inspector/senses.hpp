#pragma once

#include "butai/stage/stage.hpp"

namespace butai::inspector {

/// Draws what an object can see, what it remembers, and any noise that it has just made.
void DrawSenses(const GameObject& object, DrawList& list);

}  // namespace butai::inspector
