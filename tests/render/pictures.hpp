// Draws with real OpenGL, and reads the pixels back.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>

#include "render/viewpoint.hpp"
#include "window/gl_window.hpp"

namespace butai::render {

inline constexpr Color kPureRed{1, 0, 0}, kPureGreen{0, 1, 0}, kPureBlue{0, 0, 1};

inline int Difference(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

inline int LargestDifference(const Image& a, const Image& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    largest = std::max(largest, Difference(a.pixels[i], b.pixels.at(i)));
  return largest;
}

/// The pixels that differ by more than `tolerance`.
inline int CountDifferences(const Image& a, const Image& b, int tolerance) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) count += Difference(a.pixels[i], b.pixels.at(i)) > tolerance;
  return count;
}

class Pictures : public testing::Test {
 protected:
  static constexpr int kWidth = 320, kHeight = 180;

  void Draw(const Quality& quality = kLowQuality) {
    if (!window) window.emplace(quality);
    window->GetRenderer().Draw(list, kWidth, kHeight);
    picture = window->GetRenderer().ReadPicture();
    ASSERT_EQ(gl::getError(), 0u);
  }
  [[nodiscard]] Rgba At(Vec3 point) const {
    const Vec2 pixel = Viewpoint(list.camera, kWidth, kHeight).ToPixel(point - list.camera.eye);
    return picture.At(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }
  [[nodiscard]] bool Shows(Vec3 point, Color color) const {
    const Rgba seen = At(point), wanted = ToRgba(color);
    return std::abs(seen.r - wanted.r) + std::abs(seen.g - wanted.g) + std::abs(seen.b - wanted.b) < 20;
  }
  [[nodiscard]] int CountRed(int left, int top, int right, int bottom) const {
    int count = 0;
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) count += picture.At(x, y).r > 150 && picture.At(x, y).g < 60;
    }
    return count;
  }
  void AddBox(Vec3 position, Vec3 size, const Material& material = {colors::kGray}) {
    list.AddShape(Primitive::Box, position, kNoRotation, size, material);
  }
  [[nodiscard]] Vec3 ShadowOf(Vec3 point) const {
    return point - list.environment.sunDirection * (point.y / list.environment.sunDirection.y);
  }
  void ExpectShadowsAtEveryScale(const Quality& quality) {
    for (const Vec3 origin : {Vec3{0, 0, 0}, Vec3{5000, 0, -5000}}) {
      for (const float scale : {1.0f, 50.0f}) {
        const Vec3 block = origin + Vec3{-1, 2, 0} * scale;
        list.Clear();
        list.camera = {origin + Vec3{0, 6, -4} * scale, origin};
        AddBox(origin - kUp * 0.5f, {1000, 1, 1000});
        AddBox(block, Vec3(scale));
        Draw(quality);
        const Rgba lit = At(origin + Vec3{0, 0, -1.5f} * scale);
        EXPECT_LT(At(ShadowOf(block)).r, lit.r * 0.75f) << scale;
        EXPECT_NEAR(lit.r, 154, 15) << "lit grey keeps its shade, with no fog and no shadow of its own";
      }
    }
  }

  DrawList list;
  Image picture;
  std::optional<window::GlWindow> window;
};

}  // namespace butai::render
