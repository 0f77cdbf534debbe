// Pathfinding on a grid or on a 3D surface, for any engine. See docs/pathfinding.md.
#pragma once

#include "butai/nav/flow_field.hpp"
#include "butai/nav/grid.hpp"
#include "butai/nav/link.hpp"
#include "butai/nav/path_finder.hpp"
#include "butai/nav/surface.hpp"
#include "butai/nav/surface_flow_field.hpp"
#include "butai/nav/surface_path_finder.hpp"
