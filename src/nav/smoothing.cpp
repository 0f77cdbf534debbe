#include "smoothing.hpp"

#include <algorithm>

#include "sweep.hpp"

namespace butai::nav::detail {
namespace {

// A corner slides in steps of at least this many cells. Finer ones would cost more line tests than they are worth.
constexpr float kFinestSlide = 1.5f;

class Smoother {
 public:
  Smoother(const Terrain& terrain, float radius) : terrain_(terrain), radius_(radius) {}

  // Drops each corner that can be cut, and slides the others onward for as long as the last corner sees them.
  void Pull(std::vector<Vec2>& points) {
    std::size_t kept = 0;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      if (Cuts(points[kept], points[i], points[i + 1], radius_)) {
        saved_ += Saving(points[kept], points[i], points[i + 1]);
        continue;
      }
      const Vec2 corner = Slide(points[kept], points[i], points[i + 1]);
      if (corner != points[i]) saved_ += Saving(points[kept], points[i], corner);
      points[++kept] = corner;
    }
    points[++kept] = points.back();
    points.resize(kept + 1);
  }

  [[nodiscard]] double Saved() const { return std::max(saved_, 0.0); }

 private:
  [[nodiscard]] double Saving(Vec2 from, Vec2 corner, Vec2 to) const {
    return LineCost(terrain_, from, corner) + LineCost(terrain_, corner, to) - LineCost(terrain_, from, to);
  }

  [[nodiscard]] bool Cuts(Vec2 from, Vec2 corner, Vec2 to, float radius) const {
    return IsClear(terrain_, from, to, radius) && (terrain_.IsUniform() || Saving(from, corner, to) > -1e-9);
  }

  [[nodiscard]] Vec2 Slide(Vec2 from, Vec2 corner, Vec2 next) const {
    // The margin leaves room for rounding when a later pass puts a corner on the new line.
    const float radius = radius_ + 4 * kClearanceTolerance;
    const float step = kFinestSlide / Distance(corner, next);
    // Most corners are at a wall and cannot move at all, which one test shows.
    if (step >= 1 || !Cuts(from, corner, Lerp(corner, next, step), radius)) return corner;
    float good = step;
    for (float bad = 1; bad - good > step;) {
      const float middle = (good + bad) / 2;
      (Cuts(from, corner, Lerp(corner, next, middle), radius) ? good : bad) = middle;
    }
    // Rounding has moved the new corner a little off the old line.
    const Vec2 moved = Lerp(corner, next, good);
    const bool isSound = IsClear(terrain_, moved, next, radius_) && Saving(corner, moved, next) < 1e-3;
    return isSound ? moved : corner;
  }

  const Terrain& terrain_;
  float radius_;
  double saved_ = 0;
};

}  // namespace

double Smooth(const Terrain& terrain, float radius, std::vector<Vec2>& points) {
  Smoother smoother(terrain, radius);
  // The way out leaves corners past the walls that they round, and the way back draws them in.
  for (int pass = 0; pass < 2; ++pass) {
    if (points.size() > 2) smoother.Pull(points);
    std::reverse(points.begin(), points.end());
  }
  return smoother.Saved();
}

}  // namespace butai::nav::detail
