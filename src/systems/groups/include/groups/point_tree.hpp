#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/collision/aabb.hpp"
#include "butai/stage/handle.hpp"

namespace butai::detail {

// A tree of boxes over the positions of objects. It is built in linear time, by their order on a Z curve, so that it
// can be built again in every tick. A few points may then move, come and go.
class PointTree {
 public:
  struct Point {
    Vec3 position{};
    ObjectKey object;
  };

  // Fill Points, and then call Build.
  [[nodiscard]] std::vector<Point>& Points() { return unsorted_; }
  void Build();
  // Adds the object's point, or moves it.
  void Put(const Point& point);
  void Remove(Slot slot);
  [[nodiscard]] bool Has(ObjectKey object) const;
  // So much has changed that building it again would cost less than searching it.
  [[nodiscard]] bool IsWorn() const;

  // Calls visit(object, squared distance) for each point within a squared distance, as a rule the nearer first. `visit`
  // returns the squared distance that is still to be searched.
  template <class Visit>
  void Search(Vec3 center, float limit, const Visit& visit) const {
    SearchPoints(sortedCount_, points_.size(), center, limit, visit);
    if (sortedCount_ > 0) SearchNode(1, center, limit, visit);
  }

 private:
  static constexpr std::size_t kLeafSize = 8;

  // It is never above the rounded distance of a point in the box.
  [[nodiscard]] float SquaredDistanceTo(std::size_t node, Vec3 center) const {
    const Vec3 below = boxes_[node].low - center;
    const Vec3 above = center - boxes_[node].high;
    return LengthSquared(Vec3(std::max({below.x, above.x, 0.0f}), std::max({below.y, above.y, 0.0f}),
                              std::max({below.z, above.z, 0.0f})));
  }

  template <class Visit>
  void SearchPoints(std::size_t first, std::size_t last, Vec3 center, float& limit, const Visit& visit) const {
    for (std::size_t at = first; at < last; ++at) {
      const float squared = LengthSquared(points_[at].position - center);
      if (squared <= limit && points_[at].object.id != 0) limit = visit(points_[at].object, squared);
    }
  }

  template <class Visit>
  void SearchNode(std::size_t node, Vec3 center, float& limit, const Visit& visit) const {
    if (node >= firstLeaf_) {
      const std::size_t first = (node - firstLeaf_) * kLeafSize;
      return SearchPoints(first, std::min(first + kLeafSize, sortedCount_), center, limit, visit);
    }
    const float left = SquaredDistanceTo(2 * node, center);
    const float right = SquaredDistanceTo(2 * node + 1, center);
    const std::size_t nearer = 2 * node + (right < left ? 1 : 0);
    if (std::min(left, right) <= limit) SearchNode(nearer, center, limit, visit);
    if (std::max(left, right) <= limit) SearchNode(nearer ^ 1, center, limit, visit);
  }

  void SortByCurve(std::span<const Point> points);

  std::vector<Point> points_;  // Those in the leaves, and then those that have come since. Id 0 is none.
  std::size_t sortedCount_ = 0;
  std::vector<collision::Aabb> boxes_;  // The children of node n are 2n and 2n + 1.
  std::size_t firstLeaf_ = 1;
  std::vector<std::uint32_t> placeOfSlot_;  // It counts only where that point has the slot.
  std::size_t farMoves_ = 0;

  std::vector<Point> unsorted_;
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> spareKeys_;
};

}  // namespace butai::detail
