// Seeded levels of floors above floors, with ramps, stairs, holes, walls and links.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "butai/collision.hpp"
#include "butai/math/random.hpp"
#include "butai/nav_surface.hpp"

namespace butai::test {

/// How many seeds a property test takes: `usual`, times the number in BUTAI_LEVELS.
inline int CountOfLevels(int usual) {
  const char* setting = std::getenv("BUTAI_LEVELS");
  return usual * (setting != nullptr ? std::atoi(setting) : 1);
}

/// The first CountOfLevels(usual) seeds, and the `hard` ones that long runs have found. BUTAI_SEED picks one alone.
inline std::vector<int> SeedsOfLevels(int usual, std::vector<int> hard = {}) {
  if (const char* only = std::getenv("BUTAI_SEED")) return {std::atoi(only)};
  const int count = CountOfLevels(usual);
  std::erase_if(hard, [&](int seed) { return seed < count; });
  for (int seed = 0; seed < count; ++seed) hard.push_back(seed);
  return hard;
}

inline void AddQuad(nav::Geometry& geometry, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  geometry.triangles.push_back({a, b, c});
  geometry.triangles.push_back({a, c, d});
}

/// An upright box, by its lowest and highest corners.
inline collision::Shape BoxBetween(Vec3 low, Vec3 high) {
  return collision::Shape::Box((low + high) / 2.0f, high - low);
}

class RandomLevel {
 public:
  /// Half of the levels have everything along the axes, on a grid of quarter metres, as people often build.
  explicit RandomLevel(std::uint64_t seed, float halfSize = 12)
      : random_(seed, 77), halfSize_(halfSize), isAligned_(seed % 2 == 0) {
    if (!isAligned_) origin = random_.InSphere() * 300.0f;
    AddGround();
    for (int count = random_.Int(2, 5); count > 0; --count) AddPlatform();
    for (int count = random_.Int(3, 12); count > 0; --count) AddClutter();
    std::erase_if(links,
                  [&](const nav::Link& link) { return link.kind == nav::LinkKind::Ladder && IsTopBlocked(link); });
    if (random_.Chance(0.6f)) options.dropHeight = random_.Float(1, 5);
    if (random_.Chance(0.5f)) options.jumpDistance = random_.Float(1, 3.5f);
    if (random_.Chance(0.3f)) options.jumpHeight = random_.Float(0.5f, 1.6f);
  }

  [[nodiscard]] collision::Aabb Bounds() const { return collision::Expand({origin, origin}, 3 * halfSize_); }

  nav::Geometry geometry;
  nav::SurfaceOptions options;
  std::vector<nav::Link> links;
  Vec3 origin{};

 private:
  float Size(float low, float high) {
    const float size = random_.Float(low, high);
    return isAligned_ ? std::max(0.25f, std::round(size * 4) / 4) : size;
  }
  Vec3 Spot() {
    const float x = Size(0, 2 * halfSize_ - 4);
    return origin + Vec3(x, 0, Size(0, 2 * halfSize_ - 4)) - Flatten(Vec3(halfSize_ - 2));
  }
  Quat Turn() { return Yaw(isAligned_ ? kPi / 2 * static_cast<float>(random_.Int(0, 3)) : random_.Float(-kPi, kPi)); }

  // A search trusts the game that a ladder doesn't lead through a wall.
  [[nodiscard]] bool IsTopBlocked(const nav::Link& ladder) const {
    const Vec3 middle = FromGround(ToGround(ladder.from + ladder.to) / 2.0f, ladder.to.y + 2);
    const collision::Shape way = collision::Shape::Box(middle, {3.5f, 3, 3.5f});
    return collision::TriangleMesh(geometry.triangles).Measure(way) ||
           std::ranges::any_of(geometry.shapes, [&](const auto& shape) { return collision::Overlaps(way, shape); });
  }

  // As a solid, or as its six faces, wound either way.
  void AddBox(Vec3 center, Vec3 size, Quat rotation) {
    if (random_.Chance(0.6f)) return geometry.shapes.push_back(collision::Shape::Box(center, size, rotation));
    const auto at = [&](Vec3 signs) { return center + rotation * (signs * size / 2.0f); };
    for (int face = 0; face < 6; ++face) {
      Vec3 out{}, u{}, v{};
      out[face / 2] = face % 2 == 0 ? 1 : -1;
      u[(face / 2 + 1) % 3] = v[(face / 2 + 2) % 3] = 1;
      AddQuad(geometry, at(out - u - v), at(out + u - v), at(out + u + v), at(out - u + v));
    }
  }

  void AddGround() {
    constexpr int kAcross = 8;
    const float side = 2 * halfSize_ / kAcross;
    const float roughness = random_.Chance(0.3f) ? random_.Float(0.2f, 1.2f) : 0;
    const std::uint32_t hills = random_.Bits();
    const auto corner = [&](int x, int z) {
      return origin + Vec3(side * x - halfSize_, -roughness * Random(hills, x * 100 + z).Float(), side * z - halfSize_);
    };
    for (int cell = 0; cell < kAcross * kAcross; ++cell) {
      const int x = cell % kAcross;
      const int z = cell / kAcross;
      if (random_.Chance(0.12f)) continue;
      AddQuad(geometry, corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z));
    }
  }

  // `top` is the middle of its upper edge, and it goes down along +Z of `turn`.
  void AddWayUp(Vec3 top, Quat turn, float height) {
    const float width = Size(1, 3.5f);
    if (random_.Chance(0.5f)) {
      const float angle = Radians(random_.Float(15, 56));
      const Vec3 down = turn * Vec3(0, -height, height / Tan(angle));
      const Vec3 side = turn * Vec3(width / 2, 0, 0);
      if (random_.Chance(0.5f)) return AddQuad(geometry, top - side, top + side, top + down + side, top + down - side);
      const Quat tilt = turn * AxisAngle({1, 0, 0}, angle);
      return AddBox(top + down / 2.0f - tilt * kUp * 0.1f, {width, 0.2f, Length(down)}, tilt);
    }
    const int steps = static_cast<int>(height / random_.Float(0.12f, 0.33f)) + 1;
    const float rise = height / static_cast<float>(steps);
    const float tread = random_.Float(0.18f, 0.6f);
    const bool isOpen = random_.Chance(0.3f);
    for (int step = 1; step < steps; ++step) {
      const float thickness = isOpen ? 0.06f : height - rise * step;
      AddBox(top + turn * Vec3(0, -rise * step - thickness / 2, tread * (step - 0.5f)), {width, thickness, tread},
             turn);
    }
  }

  void AddPlatform() {
    const Vec3 foot = Spot();
    const Quat turn = Turn();
    const float height = Size(0.5f, 5.5f);
    const float width = Size(2, 9);
    const float length = Size(2, 9);
    const float thickness = random_.Chance(0.3f) ? height : 0.25f;
    AddBox(foot + kUp * (height - thickness / 2), {width, thickness, length}, turn);
    const Vec3 top = foot + kUp * height;
    if (random_.Chance(0.8f)) AddWayUp(top + turn * Vec3(0, 0, length / 2), turn, height);
    if (random_.Chance(0.3f)) AddWayUp(top + turn * Vec3(0, 0, -length / 2), turn * Yaw(kPi), height);
    if (random_.Chance(0.3f)) {
      links.push_back({foot + turn * Vec3(width / 2 + 1, 0, 0), top + turn * Vec3(width / 2 - 0.5f, 0, 0),
                       nav::LinkKind::Ladder, random_.Chance(0.7f)});
    }
    if (random_.Chance(0.2f)) links.push_back({Spot(), top, nav::LinkKind::Teleport, random_.Chance(0.5f)});
  }

  void AddClutter() {
    const Vec3 foot = Spot();
    const Quat turn = Turn();
    const float length = Size(1, 8);
    const float height = random_.Float(0.1f, 3);
    switch (random_.Int(0, 4)) {
      case 0: {
        const Vec3 along = turn * Vec3(length, 0, 0);
        return AddQuad(geometry, foot - kUp, foot - kUp + along, foot + along + kUp * height, foot + kUp * height);
      }
      case 1:
        return geometry.shapes.push_back(collision::Shape::Capsule(foot, random_.Float(0.05f, 1), 2 * height));
      case 2:
        return AddBox(foot + kUp * height, {length, 0.2f, Size(0.2f, 2)}, turn);
      case 3: {
        // Drawn on a line of its own, as compilers evaluate a call's arguments in different orders.
        const Quat tilt = Euler(random_.InSphere() * 0.7f);
        return AddBox(foot, {length / 3, height, Size(0.3f, 3)}, turn * tilt);
      }
      default:
        return AddBox(foot, {length / 2, height, Size(0.1f, 3)}, turn);
    }
  }

  Random random_;
  float halfSize_;
  bool isAligned_;
};

inline nav::AgentProfile RandomProfile(Random& random) {
  const float radius = random.Float(0.15f, 0.8f);
  return {radius, random.Chance(0.3f) ? 2 * radius : random.Float(2 * radius, 2 * radius + 1.4f), nav::kAllLinks, 0.3f};
}

/// The centres of all the cells where the agent fits.
inline std::vector<Vec3> FreeSpots(const nav::Surface& surface, const nav::AgentProfile& agent) {
  std::vector<Vec3> spots;
  for (const nav::SurfaceCell& cell : surface.Cells(collision::Expand(surface.Bounds(), 1), agent)) {
    if (cell.cost != nav::kWall) spots.push_back(cell.center);
  }
  return spots;
}

template <class T>
const T& AnyOf(Random& random, const std::vector<T>& items) {
  return items[random.Int(0, static_cast<int>(items.size()) - 1)];
}

}  // namespace butai::test
