// Pictures of a surface. Each draws only what lies round `focus`.
#pragma once

#include "butai/draw/draw_list.hpp"
#include "butai/nav/surface.hpp"

namespace butai::detail {

/// Each region has its own colour, and ground that costs more is orange.
void DrawFloors(const nav::Surface& surface, const nav::AgentProfile& agent, Vec3 focus, DrawList& list);
void DrawLinks(const nav::Surface& surface, const nav::AgentProfile& agent, Vec3 focus, DrawList& list);

}  // namespace butai::detail
