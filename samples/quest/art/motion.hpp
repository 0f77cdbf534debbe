// The skeleton and the clips that all characters share.
#pragma once

#include "figure.hpp"

namespace art {

enum Bone { Hips, Chest, Head, ArmL, ArmR, HandR, LegL, LegR, Tail };

// A character faces +Z with its arms hanging, so its right is -X. Points are those of its left side.
struct Physique {
  Vec3 hip, shoulder, hand;
  float neck;
  float depth;  // From its middle to its back, on which it lies when it has fallen.
};

// A figure with no mesh yet. Its clips are Idle, Walk, Run, Look, WindUp, Swing, Roll, Hit, Die and Cheer.
Figure MakeSkeleton(const Physique& physique);

}  // namespace art
