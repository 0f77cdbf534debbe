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

// A positive turn about X leans a body forward and swings a hanging limb back; one about Y turns it to its left.
Pose Standing(float t);
// With the blade held out level: at -1 it is back on the right, and at 1 it has swept round to the left.
Pose Slashing(float sweep);
Pose Mix(Pose from, const Pose& to, float t);
float Wave(float t, float cycles = 1, float lag = 0);
// Rises smoothly from 0 to 1 between two times.
float Ramp(float t, float from, float to);

// A figure with no mesh yet. Its clips are Idle, Walk, Run, Look, WindUp, Swing, Roll, Hit, Die and Cheer.
Figure MakeSkeleton(const Physique& physique);

}  // namespace art
