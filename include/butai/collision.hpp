// Spheres, capsules and turned boxes: distances, sweeps, rays and a broad phase. Needs only butai::math.
#pragma once

#include "butai/collision/aabb.hpp"
#include "butai/collision/aabb_tree.hpp"
#include "butai/collision/queries.hpp"
#include "butai/collision/shape.hpp"
