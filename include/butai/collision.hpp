// Spheres, capsules, boxes and triangle meshes: distances, sweeps, rays and a broad phase. Needs only butai::math.
#pragma once

#include "butai/collision/aabb.hpp"
#include "butai/collision/aabb_tree.hpp"
#include "butai/collision/queries.hpp"
#include "butai/collision/shape.hpp"
#include "butai/collision/triangle.hpp"
#include "butai/collision/triangle_mesh.hpp"
