#include "butai/math/easing.hpp"

#include <array>

#include "butai/math/scalar.hpp"

namespace butai {
namespace {

float SineIn(float t) { return 1 - Cos(t * (kPi / 2)); }
float QuadIn(float t) { return t * t; }
float CubicIn(float t) { return t * t * t; }

// It doubles ten times, and is lowered to start at 0.
float ExpoIn(float t) { return (Exp(6.9314718f * t) - 1) / 1023; }

float BackIn(float t) {
  constexpr float kOvershoot = 1.70158f;  // Overshoots by a tenth.
  return t * t * (t + kOvershoot * (t - 1));
}

float ElasticIn(float t) {
  constexpr float kPeriod = 0.3f;
  return ExpoIn(t) * Cos((1 - t) * (2 * kPi / kPeriod));
}

// A ball dropped from 1, run backward. Each of its three hops takes half the time of the one before.
float BounceIn(float t) {
  float fromPeak = (1 - t) * 2.75f;
  float halfHop = 1;
  for (int hop = 0; hop < 3 && fromPeak > halfHop; ++hop) {
    fromPeak -= halfHop * 1.5f;
    halfHop /= 2;
  }
  return halfHop * halfHop - fromPeak * fromPeak;
}

}  // namespace

float Ease(Easing curve, float t) {
  constexpr std::array kCurvesIn{SineIn, QuadIn, CubicIn, ExpoIn, BackIn, ElasticIn, BounceIn};
  if (!(t > 0)) return 0;
  if (t >= 1) return 1;
  const auto index = static_cast<std::size_t>(curve) - 1;
  if (index / 3 >= kCurvesIn.size()) return t;
  const auto in = kCurvesIn[index / 3];
  if (index % 3 == 0) return in(t);
  if (index % 3 == 1) return 1 - in(1 - t);
  return t < 0.5f ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}

}  // namespace butai
