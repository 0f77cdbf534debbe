// Taylor series in double precision over a reduced range, so that only + - * / and sqrt decide the result.
#include "butai/math/scalar.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace butai {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
constexpr double kQuarterTurn = kHalfTurn / 2;

double SineNearZero(double x) {
  const double s = x * x;
  return x * (1 + s * (-1. / 6 + s * (1. / 120 + s * (-1. / 5040 + s * (1. / 362880 + s * (-1. / 39916800))))));
}

double CosineNearZero(double x) {
  const double s = x * x;
  return 1 + s * (-1. / 2 + s * (1. / 24 + s * (-1. / 720 + s * (1. / 40320 + s * (-1. / 3628800)))));
}

double ShiftedSine(double x, int quarterTurns) {
  if (!std::isfinite(x)) return std::numeric_limits<double>::quiet_NaN();
  if (std::abs(x) > 1e6) x = std::fmod(x, 2 * kHalfTurn);  // fmod is exact everywhere
  const int nearest = static_cast<int>(x / kQuarterTurn + (x < 0 ? -0.5 : 0.5));
  const double rest = x - nearest * kQuarterTurn;
  const int quadrant = (nearest + quarterTurns) & 3;
  const double value = (quadrant & 1) != 0 ? CosineNearZero(rest) : SineNearZero(rest);
  return quadrant >= 2 ? -value : value;
}

double ArctangentUpToOne(double t) {
  const bool shifted = t > std::numbers::sqrt2 - 1;
  const double x = shifted ? (t - 1) / (t + 1) : t;
  const double s = x * x;
  const double tail = 1. / 9 + s * (-1. / 11 + s * (1. / 13 + s * (-1. / 15 + s * (1. / 17 + s * (-1. / 19)))));
  const double angle = x * (1 + s * (-1. / 3 + s * (1. / 5 + s * (-1. / 7 + s * tail))));
  return shifted ? angle + kHalfTurn / 4 : angle;
}

float AngleOf(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = up <= across ? ArctangentUpToOne(up / across) : kQuarterTurn - ArctangentUpToOne(across / up);
  if (x < 0) angle = kHalfTurn - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

}  // namespace

float Sin(float radians) { return static_cast<float>(ShiftedSine(radians, 0)); }
float Cos(float radians) { return static_cast<float>(ShiftedSine(radians, 1)); }
float Tan(float radians) { return static_cast<float>(ShiftedSine(radians, 0) / ShiftedSine(radians, 1)); }
float Atan2(float y, float x) { return AngleOf(y, x); }

float Asin(float sine) {
  const double s = std::clamp(sine, -1.0f, 1.0f);
  return AngleOf(s, std::sqrt(1 - s * s));
}

float Acos(float cosine) {
  const double c = std::clamp(cosine, -1.0f, 1.0f);
  return AngleOf(std::sqrt(1 - c * c), c);
}

float Exp(float x) {
  if (std::isnan(x)) return x;
  if (x > 88.72f) return std::numeric_limits<float>::infinity();
  if (x < -104) return 0;
  const int doublings = static_cast<int>(x / std::numbers::ln2 + (x < 0 ? -0.5 : 0.5));
  const double r = x - doublings * std::numbers::ln2;
  const double tail = 1. / 120 + r * (1. / 720 + r * (1. / 5040 + r * (1. / 40320)));
  const double value = 1 + r * (1 + r * (1. / 2 + r * (1. / 6 + r * (1. / 24 + r * tail))));
  return static_cast<float>(doublings == 0 ? value : std::ldexp(value, doublings));
}

float WrapAngle(float radians) {
  if (std::abs(radians) <= kPi) return radians;
  return static_cast<float>(std::remainder(double{radians}, 2 * kHalfTurn));
}

}  // namespace butai
