// The C library's functions differ in their last bits from one system to the next; these don't.
#pragma once

namespace butai {

inline constexpr float kPi = 3.14159265358979323846f;

/// Degrees to radians.
constexpr float Radians(float degrees) { return degrees * (kPi / 180); }
/// Radians to degrees.
constexpr float Degrees(float radians) { return radians * (180 / kPi); }

float Sin(float radians);
float Cos(float radians);
float Tan(float radians);
/// The angle of (x, y), from -pi to pi; 0 for the origin.
float Atan2(float y, float x);
/// Values outside -1 to 1 are clamped, so rounding never gives NaN.
float Asin(float sine);
/// Values outside -1 to 1 are clamped, so rounding never gives NaN.
float Acos(float cosine);
float Exp(float x);

/// The same direction as an angle from -pi to pi.
float WrapAngle(float radians);

}  // namespace butai
