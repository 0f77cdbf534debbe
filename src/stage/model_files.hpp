// The stage's only use of a model's file. Nothing that it gives may reach the simulation.
#pragma once

#include <span>

#include "butai/draw/styles.hpp"
#include "butai/stage/transform.hpp"

namespace butai::detail {

// Where a node is within its model; at the origin if there is no such node.
Transform PlaceOfJoint(AssetName file, AssetName joint, std::span<const ClipTime> pose);

}  // namespace butai::detail
