#pragma once

#include <algorithm>

#include "butai/math/vector.hpp"

namespace butai::collision {

/// A box along the world's axes, by its lowest and highest corners.
struct Aabb {
  Vec3 low{};
  Vec3 high{};

  bool operator==(const Aabb&) const = default;
};

/// Boxes that only touch count, so that a broad phase never loses a resting contact.
inline bool Overlaps(const Aabb& a, const Aabb& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z &&
         a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// The smallest box round both.
inline Aabb Union(const Aabb& a, const Aabb& b) {
  return {{(std::min)(a.low.x, b.low.x), (std::min)(a.low.y, b.low.y), (std::min)(a.low.z, b.low.z)},
          {(std::max)(a.high.x, b.high.x), (std::max)(a.high.y, b.high.y), (std::max)(a.high.z, b.high.z)}};
}

/// `box` with a margin on every side.
inline Aabb Expand(const Aabb& box, float margin) { return {box.low - margin, box.high + margin}; }

}  // namespace butai::collision
