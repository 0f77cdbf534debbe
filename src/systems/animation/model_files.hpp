// The stage's only use of a model's file. Nothing that it gives may reach the simulation.
#pragma once

#include <span>

#include "butai/draw/styles.hpp"
#include "butai/stage/transform.hpp"

namespace butai::detail {

// A node's transform within its model; the identity if there is no such node.
Transform JointTransform(AssetName file, AssetName joint, std::span<const ClipTime> pose);

}  // namespace butai::detail
