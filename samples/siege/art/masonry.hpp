// The pieces from which the castle is built. Each adds to one of the scene's few large meshes.
#pragma once

#include "../../quest/art/scene.hpp"

namespace art {

class Masonry {
 public:
  Masonry();
  Masonry(const Masonry&) = delete;
  Masonry& operator=(const Masonry&) = delete;
  ~Masonry() = default;

  // A wall between two opposite corners.
  void Wall(Vec3 low, Vec3 high);
  // The same, with a paved top to walk on.
  void Platform(Vec3 low, Vec3 high);
  // A low wall with battlements, which stands on the line between two points.
  void Parapet(Vec3 from, Vec3 to);
  // From the middle of the foot to the middle of the top, along Z.
  void Stairs(Vec3 foot, Vec3 top, float width);
  // A tower with a pointed roof and lit windows.
  void Turret(Vec3 foot, float radius, float height);
  // On a bracket, with the wall behind it. Headings are in degrees.
  void WallTorch(Vec3 at, float heading);
  // On a post.
  void StandingTorch(Vec3 foot);
  void Banner(Vec3 top, float heading);
  void Crate(Vec3 foot, float size, float heading);
  // An empty node, which the game makes into an object.
  Node& Mark(const char* kind, Vec3 at, float heading = 0);

  Scene scene;
  Mesh& stone;
  Mesh& paving;
  Mesh& timber;
  Mesh& decor;  // It doesn't collide.

 private:
  Mesh& AddMesh(const char* name, const char* image);
};

void AddBlock(Mesh& mesh, Vec3 low, Vec3 high);

}  // namespace art
