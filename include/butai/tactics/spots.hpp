// Searches for a place to stand, on the agent's cell map or surface.
#pragma once

#include <cstdint>

#include "butai/bt/tree.hpp"
#include "butai/tactics/target.hpp"

namespace butai::tactics {

/// What a spot must have, and what makes one better. Of those that pass, the one with the lowest cost wins: the length
/// of its route, less what it gains by the preferences. Lengths are in metres.
struct SpotQuery {
  /// The middle of the search. By default it is the seeker.
  Target around{};
  /// From that middle, as seen from above. The high end must be finite.
  Range range{0, 10};
  /// Of the spot's floor, above that of the middle.
  Range height{};
  /// The spot has a clear line to this.
  Target seeing{};
  /// The spot has cover from this, for the seeker's whole width.
  Target hiddenFrom{};
  /// A route costs more the nearer it comes to this.
  Target awayFrom{};
  float maxRoute = 60;
  /// The metres of walking that each metre of height is worth.
  float preferHigh = 0;
  /// The same for each metre from `awayFrom`, or else from the middle. Below 0 it prefers near spots.
  float preferFar = 0;
  /// The same for a spot with room on all sides, against one that is shut in. It counts again for a corner
  /// from which every way leads back toward `awayFrom`.
  float preferOpen = 0;
  /// Your own cost of a spot, which is added. Infinity rules it out. It must change nothing.
  float (*cost)(const GameObject& seeker, Vec3 spot) = nullptr;
  /// From the spots of other seekers.
  float spacing = 1.5f;
  /// Of the line for `seeing`, and of that for `hiddenFrom`, above the seeker's centre.
  float eyeHeight = 0;
  float coverHeight = 0;
  /// Colliders on these layers block those lines, unless they are triggers or have a Body.
  Layers walls = kAllLayers;
  /// Seconds until it searches again. It does so sooner when a target has moved by a metre.
  float refresh = 1;
};

struct Spot {
  /// False until the first answer has come.
  bool isAnswered = false;
  /// Where the feet would be. Empty if there is no such spot.
  std::optional<Vec3> position{};
};

/// Asks for a spot, and gives the latest answer. Call it in every tick: the answer comes in the next one, or within a
/// second if very many ask. `self` needs an Agent.
[[nodiscard]] Spot FindSpot(StageMember& self, const SpotQuery& query);
/// FindSpot, and walks there. It succeeds on the spot, and fails if there is none.
bt::Result GoToSpot(StageMember& self, const SpotQuery& query);

/// Sets the most work that all searches for spots do in one tick, until the scene ends. A search takes about 2,000 and
/// at most 25,000, and the default is 150,000. They use only as much as it takes to answer each within a second.
void SetSpotBudget(Stage& stage, std::int64_t workPerTick);

}  // namespace butai::tactics
