#include "triangulate.hpp"

#include <cmath>

namespace butai::assets {

// Seen along the axis that is nearest to the polygon's normal, which Newell's method gives, so that it runs
// anticlockwise.
void Triangulator::Project(std::span<const Vec3> polygon) {
  const std::size_t count = polygon.size();
  const auto along = [&](std::size_t corner, int axis) {
    return double{polygon[corner % count][axis % 3]} - polygon[0][axis % 3];
  };
  std::array<double, 3> normal{};
  int facing = 0;
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < count; ++i)
      normal[axis] += along(i, axis + 1) * along(i + 1, axis + 2) - along(i, axis + 2) * along(i + 1, axis + 1);
    if (std::abs(normal[axis]) > std::abs(normal[facing])) facing = axis;
  }
  ring_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const double y = along(i, facing + 2);
    ring_.push_back({along(i, facing + 1), normal[facing] < 0 ? -y : y, (i + count - 1) % count, (i + 1) % count});
  }
}

double Triangulator::Turn(std::size_t a, std::size_t b, std::size_t c) const {
  return (ring_[b].x - ring_[a].x) * (ring_[c].y - ring_[a].y) - (ring_[b].y - ring_[a].y) * (ring_[c].x - ring_[a].x);
}

// A corner that is written twice has no turn, and could hide a reflex one. So only strictly convex corners count.
bool Triangulator::IsConvex() const {
  for (std::size_t at = 0; at < ring_.size(); ++at) {
    if (!(TurnAt(at) > 0)) return false;
  }
  return true;
}

bool Triangulator::IsEar(std::size_t at) const {
  if (!(TurnAt(at) > 0)) return false;
  const std::size_t previous = ring_[at].previous, next = ring_[at].next;
  for (std::size_t other = ring_[next].next; other != previous; other = ring_[other].next) {
    if (Turn(next, previous, other) < 0 || Turn(previous, at, other) < 0 || Turn(at, next, other) < 0) continue;
    // The cut that joins a hole to the outline passes its ends twice.
    const auto coincides = [&](std::size_t own) {
      return ring_[own].x == ring_[other].x && ring_[own].y == ring_[other].y;
    };
    if (!coincides(previous) && !coincides(at) && !coincides(next)) return false;
  }
  return true;
}

// A corner with no turn if there is one, since clipping that changes no shape; else an ear. With neither, the polygon
// crosses itself, and any corner will do.
std::size_t Triangulator::NextToClip(std::size_t from) const {
  std::size_t ear = from;
  std::size_t at = from;
  do {
    if (TurnAt(at) == 0) return at;
    if (!ring_[ear].isEar) ear = at;
    at = ring_[at].next;
  } while (at != from);
  return ear;
}

void Triangulator::ClipEars() {
  for (std::size_t at = 0; at < ring_.size(); ++at) ring_[at].isEar = IsEar(at);
  std::size_t at = 0;
  for (std::size_t left = ring_.size(); left > 3; --left) {
    at = NextToClip(at);
    const std::size_t previous = ring_[at].previous, next = ring_[at].next;
    triangles_.push_back({previous, at, next});
    ring_[previous].next = next;
    ring_[next].previous = previous;
    ring_[previous].isEar = IsEar(previous);
    ring_[next].isEar = IsEar(next);
    at = ring_[next].next;
  }
  triangles_.push_back({ring_[at].previous, at, ring_[at].next});
}

std::span<const Triangulator::Corners> Triangulator::Cut(std::span<const Vec3> polygon) {
  triangles_.clear();
  if (polygon.size() > 3) Project(polygon);
  if (polygon.size() == 3 || IsConvex()) {
    for (std::size_t i = 2; i < polygon.size(); ++i) triangles_.push_back({0, i - 1, i});
  } else if (polygon.size() <= kMaxConcaveCorners) {
    ClipEars();
  }
  return triangles_;
}

}  // namespace butai::assets
