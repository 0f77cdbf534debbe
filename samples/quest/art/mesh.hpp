// Low-poly modelling: flat-shaded shapes, painted with vertex colours and bound to joints.
#pragma once

#include <butai/math.hpp>
#include <cstdint>
#include <vector>

namespace art {

using namespace butai;

struct Vertex {
  Vec3 position{}, normal{}, color{};
  int joint = 0;
  int bentJoint = 0;
  float bend = 0;  // How much it follows `bentJoint` instead.
};

struct Surface {
  std::vector<Vertex> vertices;
  std::vector<std::uint16_t> indices;
};

// Shapes take the paint and the joint that were last chosen. Sizes are full extents, and turns are in degrees.
class Mesh {
 public:
  Mesh& Paint(std::uint32_t rgb);
  // Paint that shines in the dark. A mesh has one such colour.
  Mesh& Glow(std::uint32_t rgb);
  Mesh& On(int joint);
  // Until the next On, vertices go over to another joint between two heights.
  Mesh& Bend(int joint, float fromY, float toY);

  Mesh& Box(Vec3 at, Vec3 size, Vec3 turn = {});
  Mesh& Ball(Vec3 at, Vec3 size, int sides = 8, Vec3 turn = {});
  // A cylinder, or with one radius 0 a cone.
  Mesh& Rod(Vec3 from, Vec3 to, float fromRadius, float toRadius, int sides = 6);
  // Spins a profile of (radius, height), listed from the bottom up, about Y.
  Mesh& Lathe(Vec3 at, const std::vector<Vec2>& profile, int sides = 8, Vec3 scale = Vec3(1), Vec3 turn = {});
  // A convex outline in X and Y, listed anticlockwise, with a thickness along Z.
  Mesh& Plate(Vec3 at, const std::vector<Vec2>& outline, float thickness, Vec3 turn = {});

  Surface lit, glowing;
  Vec3 glowColor{};

 private:
  using Face = std::vector<Vec3>;
  Mesh& Add(std::vector<Face> faces, Vec3 at, Quat rotation, Vec3 scale = Vec3(1));

  Vertex brush_;
  Vec2 bendHeights_{0, 1};
  bool glows_ = false;
};

Quat Turn(Vec3 degrees);

}  // namespace art
