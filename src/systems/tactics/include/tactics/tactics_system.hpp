#pragma once

namespace butai::detail {

class Engine;

// Adds the system that gives out turns, slots and spots. Its class needs the path finders, so it is not in this header.
void AddTacticsSystem(Engine& engine);

}  // namespace butai::detail
