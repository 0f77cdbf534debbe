#pragma once

#include <cstdint>

namespace butai::bt {

/// A response curve: it turns a measure, such as a distance, into a score from 0 to 1.
class Curve {
 public:
  /// Gives the measure itself, kept within 0 and 1.
  constexpr Curve() = default;

  /// 0 at `zeroAt` and 1 at `oneAt`, with a straight line between them. Either may be the larger.
  static constexpr Curve Linear(float zeroAt, float oneAt) { return {Shape::Linear, zeroAt, oneAt}; }
  /// The same ends, but it stays low until it is near `oneAt`.
  static constexpr Curve Quadratic(float zeroAt, float oneAt) { return {Shape::Quadratic, zeroAt, oneAt}; }
  /// The same ends, in the shape of an S.
  static constexpr Curve Smooth(float zeroAt, float oneAt) { return {Shape::Smooth, zeroAt, oneAt}; }
  /// 1 at `peak`, and 0 from `width` away on each side.
  static constexpr Curve Bell(float peak, float width) { return {Shape::Bell, peak - width, peak}; }

  /// With equal ends it is a step up at that value.
  [[nodiscard]] constexpr float operator()(float measure) const {
    if (zeroAt_ == oneAt_) return measure == oneAt_ || (measure > oneAt_ && shape_ != Shape::Bell) ? 1.0f : 0.0f;
    float t = (measure - zeroAt_) / (oneAt_ - zeroAt_);
    if (shape_ == Shape::Bell && t > 1) t = 2 - t;
    t = t <= 0 ? 0 : t > 1 ? 1 : t;
    return shape_ == Shape::Linear ? t : shape_ == Shape::Quadratic ? t * t : t * t * (3 - 2 * t);
  }

 private:
  enum class Shape : std::uint8_t { Linear, Quadratic, Smooth, Bell };

  constexpr Curve(Shape shape, float zeroAt, float oneAt) : shape_(shape), zeroAt_(zeroAt), oneAt_(oneAt) {}

  Shape shape_ = Shape::Linear;
  float zeroAt_ = 0;
  float oneAt_ = 1;
};

}  // namespace butai::bt
