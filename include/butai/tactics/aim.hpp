#pragma once

#include <optional>

#include "butai/stage/stage.hpp"

namespace butai::tactics {

/// The velocity of a shot at `speed` that meets a target which keeps its velocity, by the quickest arc.
/// Nothing if the target is too fast or too far. `gravity` pulls the shot down, as a Body's does.
[[nodiscard]] std::optional<Vec3> LeadShot(Vec3 from, float speed, Vec3 targetPosition, Vec3 targetVelocity,
                                           float gravity = 0);
/// The same for an object. It takes the level part of its velocity, since a jump doesn't last.
[[nodiscard]] std::optional<Vec3> LeadShot(Vec3 from, float speed, const GameObject& target, float gravity = 0);

}  // namespace butai::tactics
