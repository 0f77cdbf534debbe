#include "butai/collision/triangle_mesh.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <string>
#include <utility>

#include "basis.hpp"
#include "butai/core/misuse.hpp"
#include "butai/math/random.hpp"
#include "tree_split.hpp"

namespace butai::collision {
namespace {

constexpr std::size_t kLeafSize = 4;
// Below this depth, groups are simply halved. That bounds the depth of any tree, and so the stack of a search.
constexpr int kMaxUnevenDepth = 40;
constexpr int kMaxTreeDepth = kMaxUnevenDepth + static_cast<int>(std::bit_width(TriangleMesh::kMaxTriangles));

void CheckTriangles(std::span<const Triangle> triangles) {
  if (triangles.size() > TriangleMesh::kMaxTriangles) {
    ReportMisuse("A TriangleMesh was given " + std::to_string(triangles.size()) + " triangles, and the limit is " +
                 std::to_string(TriangleMesh::kMaxTriangles) + ". Use a simpler mesh for collision.");
  }
  const auto isInRange = [](Vec3 point) {
    constexpr float kMax = TriangleMesh::kMaxCoordinate;
    return std::abs(point.x) <= kMax && std::abs(point.y) <= kMax && std::abs(point.z) <= kMax;
  };
  for (const Triangle& triangle : triangles) {
    if (isInRange(triangle.a) && isInRange(triangle.b) && isInRange(triangle.c)) continue;
    ReportMisuse("TriangleMesh: triangle " + std::to_string(&triangle - triangles.data()) +
                 " has a coordinate that is not a number, or is more than 10,000 km from 0. Check where it came from.");
  }
}

bool HasArea(const Triangle& triangle) {
  const detail::DVec3 a = triangle.a;
  return detail::Cross(detail::DVec3(triangle.b) - a, detail::DVec3(triangle.c) - a) != detail::DVec3(0);
}

std::uint64_t HashOf(std::span<const Triangle> triangles) {
  std::uint64_t hash = 0;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 point : {triangle.a, triangle.b, triangle.c}) {
      const auto bits = [&](int axis) { return std::uint64_t{std::bit_cast<std::uint32_t>(point[axis] + 0.0f)}; };
      hash = Random(hash ^ (bits(0) << 32 | bits(1)), bits(2)).State();
    }
  }
  return hash;
}

}  // namespace

TriangleMesh::TriangleMesh(std::vector<Triangle> triangles) {
  CheckTriangles(triangles);
  hash_ = HashOf(triangles);
  std::vector<detail::TreeItem> items;
  items.reserve(triangles.size());
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    const Aabb box = triangles[index].Bounds();
    if (HasArea(triangles[index])) items.push_back({box, (box.low + box.high) / 2.0f, index});
  }

  struct Group {
    std::span<detail::TreeItem> items;
    std::size_t node = 0;
    int depth = 0;
  };
  std::vector<Group> stack;
  if (!items.empty()) stack.push_back({items});
  nodes_.resize(stack.size());
  triangles_.reserve(triangles.size());
  while (!stack.empty()) {
    const Group group = stack.back();
    stack.pop_back();
    Node& node = nodes_[group.node];
    if (group.items.size() <= kLeafSize) {
      std::ranges::sort(group.items, {}, &detail::TreeItem::index);
      node = {group.items.front().box, static_cast<std::uint32_t>(triangles_.size()),
              static_cast<std::uint32_t>(group.items.size())};
      for (const detail::TreeItem& item : group.items) {
        node.bounds = Union(node.bounds, item.box);
        triangles_.push_back(triangles[item.index]);
      }
      continue;
    }
    const std::size_t count =
        group.depth < kMaxUnevenDepth ? detail::SplitItems(group.items) : detail::SplitItemsByIndex(group.items);
    node.first = static_cast<std::uint32_t>(nodes_.size());
    stack.push_back({group.items.subspan(count), nodes_.size() + 1, group.depth + 1});
    stack.push_back({group.items.first(count), nodes_.size(), group.depth + 1});
    nodes_.resize(nodes_.size() + 2);
  }
  nodes_.shrink_to_fit();
  for (std::size_t at = nodes_.size(); at-- > 0;) {
    Node& node = nodes_[at];
    if (node.count == 0) node.bounds = Union(nodes_[node.first].bounds, nodes_[node.first + 1].bounds);
  }
  if (triangles_.size() < triangles.size())
    std::ranges::remove_copy_if(triangles, std::back_inserter(triangles_), HasArea);
}

template <class Visit>
void TriangleMesh::ForEachOverlapping(const Aabb& box, const Visit& visit) const {
  if (nodes_.empty()) return;
  std::array<std::uint32_t, kMaxTreeDepth + 2> stack;
  std::size_t size = 0;
  stack[size++] = 0;
  while (size > 0) {
    const Node& node = nodes_[stack[--size]];
    if (!Overlaps(node.bounds, box)) continue;
    if (node.count == 0) {
      stack[size++] = node.first + 1;
      stack[size++] = node.first;
    }
    for (std::uint32_t index = node.first; index < node.first + node.count; ++index) {
      if (Overlaps(triangles_[index].Bounds(), box)) visit(index);
    }
  }
}

// The nearer child is searched first, so that a hit there rules out most of the rest.
template <class Test>
std::optional<Hit> TriangleMesh::FirstHit(Vec3 center, Vec3 halfSize, Vec3 motion, const Test& test) const {
  if (nodes_.empty() || !IsFinite(motion) || !IsFinite(center)) return std::nullopt;
  constexpr float kMissed = 2;
  constexpr float kRoundingMargin = 1.00001f;
  const Vec3 reach = halfSize + 2 * kTouchDistance;
  Vec3 inverse{};
  for (int axis = 0; axis < 3; ++axis) inverse[axis] = std::abs(motion[axis]) > 1e-20f ? 1 / motion[axis] : 1e20f;
  const auto entryTime = [&](const Aabb& bounds) {
    const Vec3 low = (bounds.low - center - reach) * inverse;
    const Vec3 high = (bounds.high - center + reach) * inverse;
    const float enter = std::max({0.0f, std::min(low.x, high.x), std::min(low.y, high.y), std::min(low.z, high.z)});
    const float leave = std::min({1.0f, std::max(low.x, high.x), std::max(low.y, high.y), std::max(low.z, high.z)});
    return enter <= leave * kRoundingMargin ? enter / kRoundingMargin : kMissed;
  };

  struct Entry {
    std::uint32_t node;
    float time;
  };
  std::array<Entry, kMaxTreeDepth + 2> stack;
  std::size_t size = 0;
  stack[size++] = {0, entryTime(nodes_.front().bounds)};
  std::optional<Hit> first;
  float limit = 1;
  while (size > 0) {
    const Entry entry = stack[--size];
    if (entry.time > limit) continue;
    const Node& node = nodes_[entry.node];
    if (node.count == 0) {
      Entry nearer{node.first, entryTime(nodes_[node.first].bounds)};
      Entry farther{node.first + 1, entryTime(nodes_[node.first + 1].bounds)};
      if (farther.time < nearer.time) std::swap(nearer, farther);
      if (farther.time <= limit) stack[size++] = farther;
      if (nearer.time <= limit) stack[size++] = nearer;
    }
    for (std::uint32_t index = node.first; index < node.first + node.count; ++index) {
      if (entryTime(triangles_[index].Bounds()) > limit) continue;
      const std::optional<Hit> hit = test(triangles_[index]);
      if (!hit || (first && first->fraction <= hit->fraction)) continue;
      first = hit;
      limit = hit->fraction;
    }
  }
  return first;
}

void TriangleMesh::Query(const Aabb& box, std::vector<std::uint32_t>& found) const {
  ForEachOverlapping(box, [&](std::uint32_t index) { found.push_back(index); });
}

std::optional<Hit> TriangleMesh::Raycast(Vec3 from, Vec3 to) const {
  return FirstHit(from, Vec3(0), to - from, [&](const Triangle& triangle) { return triangle.Raycast(from, to); });
}

std::optional<Hit> TriangleMesh::Sweep(const Shape& moving, Vec3 motion) const {
  Shape centred = moving;
  centred.center = {};
  return FirstHit(moving.center, collision::Bounds(centred).high, motion,
                  [&](const Triangle& triangle) { return triangle.Sweep(moving, motion); });
}

std::optional<Proximity> TriangleMesh::Measure(const Shape& shape, float maxDistance) const {
  std::optional<Proximity> nearest;
  ForEachOverlapping(Expand(collision::Bounds(shape), std::max(maxDistance, 0.0f) + kTouchDistance),
                     [&](std::uint32_t index) {
                       const Proximity proximity = triangles_[index].Measure(shape);
                       if (nearest ? proximity.distance < nearest->distance : proximity.distance <= maxDistance)
                         nearest = proximity;
                     });
  return nearest;
}

}  // namespace butai::collision
