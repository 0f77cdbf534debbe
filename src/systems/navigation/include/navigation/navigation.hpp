#pragma once

namespace butai::detail {

class Engine;

// Adds the system that turns each agent's goal into a point to steer at. Its class needs the whole router, so it is not
// in this header.
void AddNavigationSystem(Engine& engine);

}  // namespace butai::detail
