// Pathfinding on the floors of a 3D level, for any engine. See docs/pathfinding.md.
#pragma once

#include "butai/nav.hpp"
#include "butai/nav/link.hpp"
#include "butai/nav/surface.hpp"
#include "butai/nav/surface_flow_field.hpp"
#include "butai/nav/surface_path_finder.hpp"
