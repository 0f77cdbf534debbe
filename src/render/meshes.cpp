#include "meshes.hpp"

#include <algorithm>

#include "butai/math/scalar.hpp"

namespace butai::render {
namespace {

constexpr std::array<int, kDetailLevels> kSegments = {44, 22, 11, 6, 4};
constexpr std::array<int, kDetailLevels> kBands = {22, 12, 7, 3, 2};

// A point of a profile that is revolved about Y, in (radius, height). Profiles run from top to bottom.
struct Ring {
  Vec2 position, normal;
  float end = 0;
  bool flat = false;
};
using Profile = std::vector<Ring>;

Ring SphereRing(int band, int bands, float end) {
  const float angle = kPi * static_cast<float>(band) / static_cast<float>(bands);
  const Vec2 normal{band == 0 || band == bands ? 0 : Sin(angle), Cos(angle)};
  return {normal * 0.5f, normal, end};
}

std::vector<Profile> ProfilesOf(Primitive primitive, int bands) {
  const Profile base{{{0.5f, -0.5f}, {0, -1}, 0, true}, {{0, -0.5f}, {0, -1}, 0, true}};
  Profile side;
  if (primitive == Primitive::Sphere) {
    for (int band = 0; band <= bands; ++band) side.push_back(SphereRing(band, bands, 0));
    return {side};
  }
  if (primitive == Primitive::Capsule) {
    const int half = (bands + 1) / 2;
    for (int band = 0; band <= half; ++band) side.push_back(SphereRing(band, 2 * half, 1));
    for (int band = half; band <= 2 * half; ++band) side.push_back(SphereRing(band, 2 * half, -1));
    return {side};
  }
  if (primitive == Primitive::Cylinder) {
    const Profile lid{{{0, 0.5f}, {0, 1}, 0, true}, {{0.5f, 0.5f}, {0, 1}, 0, true}};
    return {lid, {{{0.5f, 0.5f}, {1, 0}}, {{0.5f, -0.5f}, {1, 0}}}, base};
  }
  // One band would shade in facets, because the tip has no single normal.
  const int coneBands = (bands + 2) / 3;
  for (int band = 0; band <= coneBands; ++band) {
    const float down = static_cast<float>(band) / static_cast<float>(coneBands);
    side.push_back({{down / 2, 0.5f - down}, Normalize(Vec2{2, 1})});
  }
  return {side, base};
}

void AddTriangle(Meshes& meshes, std::size_t a, std::size_t b, std::size_t c) {
  for (const std::size_t index : {a, b, c}) meshes.indices.push_back(static_cast<std::uint16_t>(index));
}

void Revolve(Meshes& meshes, const Profile& profile, int segments) {
  // A polygon is smaller than its circle; this gives both the same mean width, so distant crowds don't thin out.
  const float halfStep = kPi / static_cast<float>(segments);
  const float widen = halfStep / Sin(halfStep);
  const std::size_t first = meshes.vertices.size();
  for (const Ring& ring : profile) {
    for (int segment = 0; segment <= segments; ++segment) {
      const float angle = 2 * halfStep * static_cast<float>(segment % segments);
      const auto revolved = [&](Vec2 v) { return Vec3{-v.x * Sin(angle), v.y, -v.x * Cos(angle)}; };
      const float longitude = ring.flat ? -1 : static_cast<float>(segment) / static_cast<float>(segments);
      meshes.vertices.push_back(
          {revolved({ring.position.x * widen, ring.position.y}), revolved(ring.normal), longitude, ring.end});
    }
  }
  const std::size_t row = segments + 1;
  for (std::size_t band = 0; band + 1 < profile.size(); ++band) {
    for (int segment = 0; segment < segments; ++segment) {
      const std::size_t upper = first + band * row + segment, lower = upper + row;
      if (profile[band].position.x > 0) AddTriangle(meshes, upper, lower + 1, upper + 1);
      if (profile[band + 1].position.x > 0) AddTriangle(meshes, upper, lower, lower + 1);
    }
  }
}

void AddBox(Meshes& meshes) {
  for (int face = 0; face < 6; ++face) {
    Vec3 normal{}, across{};
    normal[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
    across[(face / 2 + 1) % 3] = 1;
    const Vec3 along = Cross(normal, across);
    const std::size_t first = meshes.vertices.size();
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
      meshes.vertices.push_back({(normal + across * corner.x + along * corner.y) * 0.5f, normal, -1, 0});
    }
    AddTriangle(meshes, first, first + 1, first + 2);
    AddTriangle(meshes, first, first + 2, first + 3);
  }
}

}  // namespace

Meshes::Meshes() {
  for (int mesh = 0; mesh < kMeshCount; ++mesh) {
    const int first = static_cast<int>(indices.size());
    if (mesh == kBoxMesh) {
      AddBox(*this);
    } else {
      const auto primitive = static_cast<Primitive>(mesh / kDetailLevels + static_cast<int>(Primitive::Sphere));
      const int level = mesh % kDetailLevels;
      for (const Profile& profile : ProfilesOf(primitive, kBands[level])) Revolve(*this, profile, kSegments[level]);
    }
    ranges[mesh] = {first, static_cast<int>(indices.size()) - first};
  }
}

}  // namespace butai::render
