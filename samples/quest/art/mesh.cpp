#include "mesh.hpp"

#include <algorithm>

namespace art {
namespace {

// Close enough to the sRGB curve for choosing colours by eye, and the same on every machine.
Vec3 Linear(std::uint32_t rgb) {
  const Vec3 c = Vec3(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255) / 255.0f;
  return c * c * (c * 0.3f + 0.7f);
}

std::vector<std::vector<Vec3>> Spin(const std::vector<Vec2>& profile, int sides) {
  const auto point = [&](Vec2 ring, int side) {
    const float angle = 2 * kPi * (static_cast<float>(side) + 0.5f) / static_cast<float>(sides);
    return Vec3(Sin(angle) * ring.x, ring.y, Cos(angle) * ring.x);
  };
  std::vector<std::vector<Vec3>> faces;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const Vec2 low = profile[i - 1], high = profile[i];
    if (low.x == 0 && high.x == 0) continue;
    for (int side = 0; side < sides; ++side) {
      std::vector<Vec3>& face = faces.emplace_back(1, point(low, side));
      if (low.x != 0) face.push_back(point(low, side + 1));
      face.push_back(point(high, side + 1));
      if (high.x != 0) face.push_back(point(high, side));
    }
  }
  return faces;
}

}  // namespace

Quat Turn(Vec3 degrees) { return Euler(degrees * Radians(1)); }

Mesh& Mesh::Paint(std::uint32_t rgb) {
  brush_.color = Linear(rgb);
  glows_ = false;
  return *this;
}

Mesh& Mesh::Glow(std::uint32_t rgb) {
  brush_.color = glowColor = Linear(rgb);
  glows_ = true;
  return *this;
}

Mesh& Mesh::On(int joint) {
  brush_.joint = brush_.bentJoint = joint;
  return *this;
}

Mesh& Mesh::Bend(int joint, float fromY, float toY) {
  brush_.bentJoint = joint;
  bendHeights_ = {fromY, toY};
  return *this;
}

Mesh& Mesh::Box(Vec3 at, Vec3 size, Vec3 turn) {
  const Vec2 half = Vec2(size) / 2.0f;
  return Plate(at, {-half, {half.x, -half.y}, half, {-half.x, half.y}}, size.z, turn);
}

Mesh& Mesh::Ball(Vec3 at, Vec3 size, int sides, Vec3 turn) {
  const int rings = std::max(sides * 2 / 3, 2);
  std::vector<Vec2> profile{{0, -0.5f}};
  for (int ring = 1; ring < rings; ++ring) {
    const float angle = kPi * static_cast<float>(ring) / static_cast<float>(rings);
    profile.emplace_back(Sin(angle) / 2, -Cos(angle) / 2);
  }
  profile.emplace_back(0, 0.5f);
  return Lathe(at, profile, sides, size, turn);
}

Mesh& Mesh::Rod(Vec3 from, Vec3 to, float fromRadius, float toRadius, int sides) {
  const float length = Distance(from, to);
  return Add(Spin({{0, 0}, {fromRadius, 0}, {toRadius, length}, {0, length}}, sides), from,
             LookRotation(to - from) * Turn({90, 0, 0}));
}

Mesh& Mesh::Lathe(Vec3 at, const std::vector<Vec2>& profile, int sides, Vec3 scale, Vec3 turn) {
  return Add(Spin(profile, sides), at, Turn(turn), scale);
}

Mesh& Mesh::Plate(Vec3 at, const std::vector<Vec2>& outline, float thickness, Vec3 turn) {
  const float z = thickness / 2;
  std::vector<Face> faces(2);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
    faces[0].emplace_back(a, z);
    faces[1].emplace(faces[1].begin(), a, -z);
    faces.push_back({Vec3(a, -z), Vec3(b, -z), Vec3(b, z), Vec3(a, z)});
  }
  return Add(std::move(faces), at, Turn(turn));
}

Mesh& Mesh::Add(std::vector<Face> faces, Vec3 at, Quat rotation, Vec3 scale) {
  float bottom = 1e9f, top = -1e9f;
  for (Face& face : faces) {
    for (Vec3& corner : face) {
      corner = at + rotation * (corner * scale);
      bottom = std::min(bottom, corner.y);
      top = std::max(top, corner.y);
    }
  }
  Surface& surface = glows_ ? glowing : lit;
  for (const Face& face : faces) {
    const std::size_t first = surface.vertices.size();
    Vertex vertex = brush_;
    const Vec3 across = Cross(face[1] - face[0], face[2] - face[0]);
    vertex.normal = Normalize(across);
    for (const Vec3 corner : face) {
      vertex.position = corner;
      // Each shape is darker toward its foot, which sets it off from its neighbours.
      vertex.color = brush_.color * Lerp(0.7f, 1.0f, (corner.y - bottom + 0.02f) / (top - bottom + 0.02f));
      const float bend = (corner.y - bendHeights_.x) / (bendHeights_.y - bendHeights_.x);
      vertex.bend = vertex.joint == vertex.bentJoint ? 0 : std::clamp(bend, 0.0f, 1.0f);
      surface.vertices.push_back(vertex);
    }
    for (std::size_t i = 2; i < face.size(); ++i) {
      for (const std::size_t index : {first, first + i - 1, first + i}) {
        surface.indices.push_back(static_cast<std::uint16_t>(index));
      }
    }
  }
  return *this;
}

}  // namespace art
