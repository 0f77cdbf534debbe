// Step 3 of the tick, as the rest of the stage sees it.
#pragma once

#include <cstdint>

namespace butai::detail {

struct Engine;

// Part of every snapshot. A change of scene starts it afresh.
struct NavigationState {
  [[nodiscard]] std::uint64_t Hash() const { return 0; }
};

// Memory that carries nothing from one tick to the next.
struct NavigationScratch {};

// Turns each agent's goal into its guidance, and clears the goal.
void ServeGoals(Engine& engine);

}  // namespace butai::detail
