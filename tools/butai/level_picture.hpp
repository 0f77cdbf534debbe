#pragma once

#include <optional>

#include "level_review.hpp"
#include "picture.hpp"

namespace butai::tool {

/// The level from above, with a colour for each kind, and what the review found in red.
/// `walkable` is null unless the level has a mesh. `below` is as for SurfacePlan.
Picture DrawLevel(const level::Level& level, const Review& review, const WalkableSurface* walkable,
                  std::optional<float> below);

}  // namespace butai::tool
