// Step 3 of the tick, as the rest of the stage sees it.
#pragma once

#include <cstdint>
#include <vector>

#include "butai/stage/handle.hpp"
#include "stage/navigation/router.hpp"

namespace butai {
class DrawList;
class StageMember;
}  // namespace butai

namespace butai::detail {

struct Engine;

// Part of every snapshot. A change of scene starts it afresh.
struct NavigationState {
  [[nodiscard]] std::uint64_t Hash() const { return router.Hash(); }

  std::vector<ObjectKey> maps;              // In order of creation.
  std::vector<navigation::Course> courses;  // By slot.
  navigation::Router router;
};

// Memory that carries nothing from one tick to the next.
struct NavigationScratch {
  std::vector<navigation::Ground> grounds;  // Beside the maps.
  navigation::Router::Scratch router;
};

// Turns each agent's goal into its guidance, and clears the goal.
void ServeGoals(Engine& engine);

// For an object whose agent has drawRoute set.
void DrawRoute(const StageMember& member, DrawList& list);

}  // namespace butai::detail
