// Ways to choose objects.
#pragma once

#include <optional>
#include <span>

#include "render/viewpoint.hpp"
#include "stage_view.hpp"

namespace butai::inspector {

/// The nearest object under a pixel. One too small to hit is found from a few pixels away.
std::optional<ObjectId> PickObject(std::span<const ObjectSummary> objects, const render::Viewpoint& view, Vec2 pixel);

/// The objects that have each word of `query` in their name or state, in any case, or as their id.
std::vector<const ObjectSummary*> SearchObjects(std::span<const ObjectSummary> objects, std::string_view query);

/// The few hundred objects nearest to a point, which are as many as an overlay can show clearly.
std::vector<const GameObject*> ObjectsNear(std::span<const ObjectSummary> objects, Vec3 point);

}  // namespace butai::inspector
