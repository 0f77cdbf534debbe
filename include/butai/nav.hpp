// Pathfinding on a grid, for any engine. See docs/pathfinding.md.
#pragma once

#include "butai/nav/flow_field.hpp"
#include "butai/nav/grid.hpp"
#include "butai/nav/path_finder.hpp"
