#pragma once

#include <algorithm>
#include <butai/math.hpp>
#include <functional>
#include <string>

namespace art {

using namespace butai;

inline Vec3 Rgb(std::uint32_t rgb) { return Vec3(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255) / 255.0f; }
inline float Saturate(float x) { return std::clamp(x, 0.0f, 1.0f); }

// The bytes of a .png file. A point is measured from the top left, in heights of the picture.
std::string ToPng(int width, int height, const std::function<Vec4(Vec2)>& colorAt);

}  // namespace art
