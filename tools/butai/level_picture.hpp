#pragma once

#include "level_review.hpp"
#include "picture.hpp"

namespace butai::tool {

/// The level from above, with a colour for each kind, and what the review found in red.
/// `walkable` is null unless the level has a mesh.
Picture DrawLevel(const level::Level& level, const Review& review, const WalkableSurface* walkable);

}  // namespace butai::tool
