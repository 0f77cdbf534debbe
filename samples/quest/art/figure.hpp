// A mesh with its skeleton and clips.
#pragma once

#include <array>
#include <functional>
#include <string>

#include "mesh.hpp"

namespace art {

struct Joint {
  std::string name;
  int parent;  // -1 for the first.
  Vec3 at;     // In the mesh's own space.
};

struct Pose {
  std::array<Vec3, 12> turn{};  // For each joint, in degrees.
  Vec3 shift{};                 // Of the first joint.
};

struct Clip {
  std::string name;
  float seconds;
  std::function<Pose(float)> poseAt;  // From 0, the start, to 1.
};

struct Figure {
  Mesh mesh{};
  std::vector<Joint> joints{};
  std::vector<Clip> clips{};
};

// The bytes of a .glb file.
std::string ToGlb(const Figure& figure);

}  // namespace art
