#pragma once

#include <algorithm>
#include <butai/math.hpp>
#include <functional>
#include <string>

namespace art {

using namespace butai;

inline Vec3 Rgb(std::uint32_t rgb) { return Vec3(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255) / 255.0f; }
inline float Saturate(float x) { return std::clamp(x, 0.0f, 1.0f); }

// Smooth noise from 0 to 1 that repeats with the unit square.
float Blotches(Vec2 at, int period);
// Slabs with rounded corners, in courses.
Vec4 Paving(Vec2 at, int courses);
// A .png file of a word in big gold letters. It has those of QUEST, DAWN and SIEGE.
std::string Heading(std::string_view word);

// The bytes of a .png file. A point is measured from the top left, in heights of the picture.
std::string ToPng(int width, int height, const std::function<Vec4(Vec2)>& colorAt);

}  // namespace art
