// Right-handed, Y up, in metres. GLM leaves a plain `Vec3 v;` uninitialised: write `Vec3 v{};`.
#pragma once

#include <cmath>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace butai {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;

inline constexpr Vec3 kUp{0, 1, 0};

inline float Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float Dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline Vec3 Cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

inline float LengthSquared(Vec2 v) { return Dot(v, v); }
inline float LengthSquared(Vec3 v) { return Dot(v, v); }
inline float Length(Vec2 v) { return std::sqrt(Dot(v, v)); }
inline float Length(Vec3 v) { return std::sqrt(Dot(v, v)); }
inline float Distance(Vec2 a, Vec2 b) { return Length(a - b); }
inline float Distance(Vec3 a, Vec3 b) { return Length(a - b); }

/// The direction of `v`, or zero if it has none.
template <glm::length_t N>
glm::vec<N, float> Normalize(glm::vec<N, float> v) {
  const float length = Length(v);
  return length > 1e-12f ? v / length : glm::vec<N, float>(0);
}

/// `v`, shortened if it is longer than `limit`.
template <glm::length_t N>
glm::vec<N, float> ClampLength(glm::vec<N, float> v, float limit) {
  const float squared = LengthSquared(v);
  return squared > limit * limit ? v * (limit / std::sqrt(squared)) : v;
}

/// `a` at 0 and `b` at 1.
template <class T>
T Lerp(const T& a, const T& b, float t) {
  return a + (b - a) * t;
}

/// `from`, moved toward `to` by at most `step`.
template <glm::length_t N>
glm::vec<N, float> MoveToward(glm::vec<N, float> from, glm::vec<N, float> to, float step) {
  return Distance(from, to) <= step ? to : from + Normalize(to - from) * step;
}

namespace detail {
// A number reaches this by a conversion, so a game's own function of the same name is always the better match.
struct FloatArgument {
  FloatArgument(float number) : value(number) {}
  float value;
};
}  // namespace detail

/// The same for three floats.
template <class = void>
float MoveToward(detail::FloatArgument from, detail::FloatArgument to, detail::FloatArgument step) {
  const float distance = to.value - from.value;
  if (std::abs(distance) <= step.value) return to.value;
  return from.value + (distance > 0 ? step.value : distance < 0 ? -step.value : 0);
}

/// `v` with no height.
inline Vec3 Flatten(Vec3 v) { return {v.x, 0, v.z}; }
/// A point as seen from above: (x, z).
inline Vec2 ToGround(Vec3 v) { return {v.x, v.z}; }
/// The point at (x, z) = `ground` and the given height.
inline Vec3 FromGround(Vec2 ground, float height = 0) { return {ground.x, height, ground.y}; }

inline bool IsFinite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
inline bool IsFinite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

}  // namespace butai
