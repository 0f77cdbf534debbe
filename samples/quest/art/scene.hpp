// A whole level in one file: meshes, and empty nodes that mark places.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "mesh.hpp"

namespace art {

struct Node {
  std::string name;
  Vec3 at{};
  float heading = 0;  // In degrees.
  Vec3 scale{1};
  Mesh mesh{};          // With nothing in it, the node is an empty.
  std::string image{};  // It repeats every two metres over the mesh, and multiplies its paint.
  int parent = -1;
};

struct Scene {
  std::deque<Node> nodes;
  std::map<std::string, std::string> images;  // The bytes of .png files, by name.
};

// The bytes of a .glb file.
std::string ToGlb(const Scene& scene);

}  // namespace art
