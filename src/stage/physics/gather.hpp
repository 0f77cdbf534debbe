#pragma once

namespace butai::detail {

struct Engine;

// Fills the physics arrays from the components, with forces and gravity applied, sorted by place.
void GatherMovers(Engine& engine);

}  // namespace butai::detail
