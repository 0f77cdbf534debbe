#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "butai/collision/aabb.hpp"

namespace butai::collision {

/// A broad phase for static boxes. Queries name a box by its index in the span that built the
/// tree. They never allocate, may run on many threads at once, and visit in the same order on every machine.
class AabbTree {
 public:
  AabbTree() = default;
  explicit AabbTree(std::span<const Aabb> boxes);

  /// Gives each box new bounds, which must be finite. It is much quicker than a new tree, but searches get slower.
  /// @private
  void Refit(std::span<const Aabb> boxes);

  [[nodiscard]] std::size_t size() const { return (nodes_.size() + 1) / 2; }
  [[nodiscard]] bool empty() const { return nodes_.empty(); }

  /// Calls `visit(index)` for each box that overlaps or touches `box`. It may return false to stop.
  template <class Visit>
  void Query(const Aabb& box, Visit visit) const {
    Traverse([&](const Aabb& bounds) { return Overlaps(bounds, box); },
             [&](std::uint32_t index) {
               if constexpr (std::is_void_v<decltype(visit(index))>) {
                 visit(index);
                 return true;
               } else {
                 return visit(index);
               }
             });
  }

  /// Calls `visit(index)` for each box that `box` may touch as it moves by `motion`; not nearest first.
  /// It may return the fraction of the motion still to be searched: that of a hit, 1 for all, or -1 to stop.
  template <class Visit>
  void Sweep(const Aabb& box, Vec3 motion, Visit visit) const {
    MovingBox moving(box, motion);
    Traverse([&](const Aabb& bounds) { return moving.Intersects(bounds); },
             [&](std::uint32_t index) {
               if constexpr (std::is_void_v<decltype(visit(index))>) {
                 visit(index);
               } else {
                 moving.limit = (std::min)(moving.limit, static_cast<float>(visit(index)));
               }
               return moving.limit >= 0;
             });
  }

  /// Sweep, for the line between two points.
  template <class Visit>
  void Raycast(Vec3 from, Vec3 to, Visit visit) const {
    Sweep({from, from}, to - from, visit);
  }

 private:
  // Nodes lie in depth-first order, so a traversal needs no stack: it steps into a node or skips to `next`.
  struct Node {
    Aabb bounds;
    std::uint32_t next = 0;
    std::uint32_t index = 0;  // of a leaf's box
  };

  struct MovingBox {
    MovingBox(const Aabb& start, Vec3 motion);

    [[nodiscard]] bool Intersects(const Aabb& bounds) const {
      if (!Overlaps(bounds, sweptBounds)) return false;
      float enter = 0;
      float leave = limit;
      for (int axis = 0; axis < 3; ++axis) {
        if (inverse[axis] == 0) continue;  // the test of `sweptBounds` has covered this axis
        const float first = (bounds.low[axis] - box.high[axis]) * inverse[axis];
        const float second = (bounds.high[axis] - box.low[axis]) * inverse[axis];
        enter = (std::max)(enter, (std::min)(first, second));
        leave = (std::min)(leave, (std::max)(first, second));
      }
      constexpr float kRoundingMargin = 1.000001f;  // so that rounding never misses a box
      return enter <= leave * kRoundingMargin;
    }

    Aabb box;
    Aabb sweptBounds;
    Vec3 inverse{};
    float limit = 1;
  };

  template <class Test, class Visit>
  void Traverse(Test test, Visit visit) const {
    const Node* const nodes = nodes_.data();
    const auto count = static_cast<std::uint32_t>(nodes_.size());
    for (std::uint32_t at = 0; at < count;) {
      const Node& node = nodes[at++];
      if (!test(node.bounds)) {
        at = node.next;
      } else if (node.next == at && !visit(node.index)) {
        return;
      }
    }
  }

  std::vector<Node> nodes_;
};

}  // namespace butai::collision
