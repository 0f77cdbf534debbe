#include "smoothing.hpp"

#include <algorithm>

#include "sweep.hpp"

namespace butai::nav::detail {
namespace {

// A corner slides in steps of at least this many cells. Finer ones would cost more line tests than they are worth.
constexpr float kMinSlide = 1.5f;
// Differences of cost that are only rounding: when a corner is cut, and when it is moved along a line.
constexpr double kCutTolerance = 1e-9;
constexpr double kSlideTolerance = 1e-3;

class Smoother {
 public:
  Smoother(const GridData& data, float radius) : data_(data), radius_(radius) {}

  // String pulling: drops each corner that can be cut, and slides the others forward while the last corner sees them.
  void PullString(std::vector<Vec2>& points) {
    std::size_t kept = 0;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      if (CanCut(points[kept], points[i], points[i + 1], radius_)) {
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
    return LineCost(data_, from, corner) + LineCost(data_, corner, to) - LineCost(data_, from, to);
  }

  [[nodiscard]] bool CanCut(Vec2 from, Vec2 corner, Vec2 to, float radius) const {
    return IsClear(data_, from, to, radius) && (data_.IsUniform() || Saving(from, corner, to) > -kCutTolerance);
  }

  [[nodiscard]] Vec2 Slide(Vec2 from, Vec2 corner, Vec2 next) const {
    // The margin leaves room for rounding when a later pass puts a corner on the new line.
    const float radius = radius_ + 4 * kClearanceTolerance;
    const float step = kMinSlide / Distance(corner, next);
    // Most corners are at a wall and cannot move at all, which one test shows.
    if (step >= 1 || !CanCut(from, corner, Lerp(corner, next, step), radius)) return corner;
    float good = step;
    for (float bad = 1; bad - good > step;) {
      const float middle = (good + bad) / 2;
      (CanCut(from, corner, Lerp(corner, next, middle), radius) ? good : bad) = middle;
    }
    // Rounding has moved the new corner a little off the old line.
    const Vec2 moved = Lerp(corner, next, good);
    const bool isValid = IsClear(data_, moved, next, radius_) && Saving(corner, moved, next) < kSlideTolerance;
    return isValid ? moved : corner;
  }

  const GridData& data_;
  float radius_;
  double saved_ = 0;
};

}  // namespace

double Smooth(const GridData& data, float radius, std::vector<Vec2>& points) {
  Smoother smoother(data, radius);
  // The forward pass leaves corners beyond the walls that they go round. The backward pass pulls them tight.
  for (int pass = 0; pass < 2; ++pass) {
    if (points.size() > 2) smoother.PullString(points);
    std::reverse(points.begin(), points.end());
  }
  return smoother.Saved();
}

}  // namespace butai::nav::detail
