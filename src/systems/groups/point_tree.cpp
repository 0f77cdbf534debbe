#include "groups/point_tree.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace butai::detail {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr collision::Aabb kEmptyBox{Vec3(kInfinity), Vec3(-kInfinity)};

// Puts a zero bit after each of 16.
std::uint32_t SpreadBits(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

// A square that holds nearly all the points, seen from above. One far away must not make all the others seem close.
struct Square {
  Vec2 corner;
  float side;
};

Square SquareRoundMost(std::span<const PointTree::Point> points) {
  constexpr std::size_t kSamples = 64;
  constexpr std::size_t kLeftOut = 2;
  constexpr float kWidening = 8;  // On each side.
  Square square{{}, 1};
  for (const int axis : {0, 1}) {
    std::array<float, kSamples> values;
    for (std::size_t i = 0; i < kSamples; ++i)
      values[i] = ToGround(points[i * points.size() / kSamples].position)[axis];
    std::ranges::sort(values);
    square.corner[axis] = values[kLeftOut];
    square.side = std::max(square.side, values[kSamples - 1 - kLeftOut] - values[kLeftOut]);
  }
  return {square.corner - kWidening * square.side, (1 + 2 * kWidening) * square.side};
}

}  // namespace

// A radix sort of keys that have the place on the curve in their upper half, and the point's index in the lower.
void PointTree::SortByCurve(std::span<const Point> points) {
  constexpr float kLastCell = 0xFFFF;
  constexpr int kDigitBits = 11;
  const Square square = SquareRoundMost(points);
  const auto cellOf = [&](float offset) {
    return SpreadBits(
        static_cast<std::uint32_t>(std::min(std::max(0.0f, offset * (kLastCell / square.side)), kLastCell)));
  };
  keys_.clear();
  for (const Point& point : points) {
    const Vec2 offset = ToGround(point.position) - square.corner;
    keys_.push_back(std::uint64_t{cellOf(offset.x) | cellOf(offset.y) << 1} << 32 | keys_.size());
  }
  spareKeys_.resize(keys_.size());
  for (int shift = 32; shift < 64; shift += kDigitBits) {
    std::array<std::uint32_t, 1 << kDigitBits> next{};
    const auto digitOf = [&](std::uint64_t key) { return static_cast<std::size_t>(key >> shift) % next.size(); };
    for (const std::uint64_t key : keys_) ++next[digitOf(key)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const std::uint64_t key : keys_) spareKeys_[next[digitOf(key)]++] = key;
    keys_.swap(spareKeys_);
  }
  for (const std::uint64_t key : keys_) points_.push_back(points[static_cast<std::uint32_t>(key)]);
}

void PointTree::Build() {
  const auto unusable = std::ranges::partition(unsorted_, [](const Point& point) { return IsFinite(point.position); });
  sortedCount_ = unsorted_.size() - unusable.size();
  points_.clear();
  if (sortedCount_ > 0) SortByCurve(std::span(unsorted_).first(sortedCount_));
  farMoves_ = 0;
  firstLeaf_ = std::bit_ceil(sortedCount_ / kLeafSize + 1);
  boxes_.assign(2 * firstLeaf_, kEmptyBox);
  for (std::size_t at = 0; at < sortedCount_; ++at) {
    const Point& point = points_[at];
    collision::Aabb& box = boxes_[firstLeaf_ + at / kLeafSize];
    box = collision::Union(box, {point.position, point.position});
    if (point.object.slot >= placeOfSlot_.size()) placeOfSlot_.resize(point.object.slot + 1);
    placeOfSlot_[point.object.slot] = static_cast<std::uint32_t>(at);
  }
  for (std::size_t node = firstLeaf_; node-- > 1;)
    boxes_[node] = collision::Union(boxes_[2 * node], boxes_[2 * node + 1]);
  for (const Point& point : unusable) Put(point);
  unsorted_.clear();
}

bool PointTree::Has(ObjectKey object) const {
  return object.slot < placeOfSlot_.size() && placeOfSlot_[object.slot] < points_.size() &&
         points_[placeOfSlot_[object.slot]].object == object;
}

void PointTree::Put(const Point& point) {
  const Slot slot = point.object.slot;
  if (!Has(point.object)) {
    if (slot >= placeOfSlot_.size()) placeOfSlot_.resize(slot + 1);
    placeOfSlot_[slot] = static_cast<std::uint32_t>(points_.size());
    points_.push_back(point);
    return;
  }
  const std::size_t at = placeOfSlot_[slot];
  points_[at] = point;
  if (at >= sortedCount_ || !IsFinite(point.position)) return;
  const std::size_t leaf = firstLeaf_ + at / kLeafSize;
  if (SquaredDistanceTo(leaf, point.position) > LengthSquared(boxes_[leaf].high - boxes_[leaf].low)) ++farMoves_;
  const collision::Aabb place{point.position, point.position};
  for (std::size_t node = leaf; node > 0 && !collision::Overlaps(boxes_[node], place); node /= 2)
    boxes_[node] = collision::Union(boxes_[node], place);
}

void PointTree::Remove(Slot slot) {
  if (slot < placeOfSlot_.size() && placeOfSlot_[slot] < points_.size() &&
      points_[placeOfSlot_[slot]].object.slot == slot)
    points_[placeOfSlot_[slot]].object = {};
}

bool PointTree::IsWorn() const {
  const std::size_t changes = points_.size() - sortedCount_ + farMoves_ * kLeafSize;
  return changes * changes > 64 * (sortedCount_ + 16);
}

}  // namespace butai::detail
