// The two ways to choose an object.
#pragma once

#include <optional>
#include <span>

#include "inspector/reading.hpp"
#include "render/viewpoint.hpp"

namespace butai::inspector {

/// The nearest object under a pixel. One too small to hit is found from a few pixels away.
std::optional<ObjectId> PickObject(std::span<const ObjectSummary> objects, const render::Viewpoint& view, Vec2 pixel);

/// The objects that have each word of `query` in their name or state, in any case, or as their id.
std::vector<const ObjectSummary*> SearchObjects(std::span<const ObjectSummary> objects, std::string_view query);

}  // namespace butai::inspector
