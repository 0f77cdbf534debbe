// Textures that tile, and icons. Each is a function from a point of the unit square to a colour.
#include <stb_image_write.h>

#include <algorithm>
#include <butai/math.hpp>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "art.hpp"
#include "picture.hpp"

namespace art {
namespace {

float Fraction(float x) { return x - std::floor(x); }

float Speckle(int x, int y, int period) { return Random(x % period, y % period + 64 * period).Float(); }

}  // namespace

float Blotches(Vec2 at, int period) {
  at *= static_cast<float>(period);
  const int x = static_cast<int>(at.x), y = static_cast<int>(at.y);
  const auto smooth = [](float t) { return t * t * (3 - 2 * t); };
  const float u = smooth(Fraction(at.x)), v = smooth(Fraction(at.y));
  return Lerp(Lerp(Speckle(x, y, period), Speckle(x + 1, y, period), u),
              Lerp(Speckle(x, y + 1, period), Speckle(x + 1, y + 1, period), u), v);
}

Vec4 Paving(Vec2 at, int courses) {
  at *= static_cast<float>(courses);
  const int row = static_cast<int>(at.y);
  const float along = at.x + (row % 2 == 0 ? 0 : 0.5f);
  const Vec2 within{Fraction(along) - 0.5f, Fraction(at.y) - 0.5f};
  const Vec2 past{std::max(std::abs(within.x) - 0.36f, 0.0f), std::max(std::abs(within.y) - 0.36f, 0.0f)};
  const float inside = 0.115f - Length(past) + 0.03f * (Blotches(at / static_cast<float>(courses), 5 * courses) - 0.5f);
  const float tone = Speckle(static_cast<int>(along), row, courses);
  const Vec3 slab = Lerp(Rgb(0xD4D0CE), Rgb(0xF4EEE2), tone) *
                    (0.9f + 0.1f * Blotches(at / static_cast<float>(courses), 3 * courses));
  return {Lerp(Rgb(0x8C8890), slab * (0.88f + 0.12f * Saturate(inside * 14)), Saturate(inside * 50)), 1};
}

namespace {

Vec4 Lawn(Vec2 at) {
  const float patch = 0.6f * Blotches(at, 4) + 0.4f * Blotches(at, 11);
  return {Lerp(Rgb(0x5E9E4A), Rgb(0x8DC45C), patch) * (0.93f + 0.1f * Blotches(at, 64)), 1};
}

Vec4 Carpet(Vec2 at) {
  const float diamond = std::abs(at.x - 0.5f) + std::abs(at.y - 0.5f);
  const float thread = std::max(Saturate(1.5f - std::abs(diamond - 0.48f) * 60), Saturate((0.1f - diamond) * 60));
  return {Lerp(Rgb(0x1F7A78) * (0.9f + 0.1f * Blotches(at, 32)), Rgb(0xD89A48), thread * 0.7f), 1};
}

// `inside` is the distance in from the shape's edge.
Vec4 Outlined(float inside, Vec3 fill) {
  return {Lerp(Rgb(0x2A1830), fill, Saturate(inside * 70)), Saturate((inside + 0.055f) * 70)};
}

// The distance in from the edge of a circle that is drawn out to a point.
float InDrop(Vec2 at, Vec2 center, float radius, Vec2 tip) {
  float inside = -1;
  for (int step = 0; step <= 24; ++step) {
    const float t = static_cast<float>(step) / 24;
    inside = std::max(inside, Lerp(radius, 0.015f, t) - Distance(at, Lerp(center, tip, t)));
  }
  return inside;
}

Vec4 Heart(Vec2 at) {
  const float inside = InDrop({std::abs(at.x - 0.5f), at.y}, {0.2f, 0.36f}, 0.225f, {0, 0.88f});
  const Vec3 red = Lerp(Rgb(0xFF6070), Rgb(0xD01838), at.y);
  return Outlined(inside, Lerp(red, Vec3(1), Saturate((0.07f - Distance(at, {0.27f, 0.3f})) * 50)));
}

Vec4 Flame(Vec2 at) {
  at.x += 0.1f * Sin(at.y * 9) * Saturate(0.7f - at.y);
  const float core = InDrop(at, {0.5f, 0.73f}, 0.14f, {0.5f, 0.4f});
  return Outlined(InDrop(at, {0.5f, 0.64f}, 0.28f, {0.5f, 0.09f}),
                  Lerp(Rgb(0xFF8428), Rgb(0xFFF0A0), Saturate(core * 40)));
}

Vec4 Arrow(Vec2 at) {
  const float x = std::abs(at.x - 0.5f);
  const float inside = std::min({(at.y - 0.14f) * 0.48f - x * 0.88f, 0.66f + x * 0.5f - at.y});
  return Outlined(inside, Lerp(Rgb(0xFFF0A0), Rgb(0xFFB030), at.y));
}

Vec4 Star(Vec2 at) {
  const float reach = std::sqrt(std::abs(at.x - 0.5f)) + std::sqrt(std::abs(at.y - 0.5f));
  return {1, 1, 1, Saturate((0.72f - reach) * 12)};
}

// White at the corners and clear in the middle.
Vec4 Vignette(Vec2 at) {
  const float rim = Saturate((Distance(at, {0.5f, 0.5f}) - 0.3f) * 2.4f);
  return {1, 1, 1, rim * rim};
}

}  // namespace

std::string ToPng(int width, int height, const std::function<Vec4(Vec2)>& colorAt) {
  std::vector<unsigned char> pixels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec4 color = colorAt((Vec2(x, y) + 0.5f) / static_cast<float>(height));
      for (int part = 0; part < 4; ++part) pixels.push_back(static_cast<unsigned char>(Saturate(color[part]) * 255));
    }
  }
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, width, height, 4, pixels.data(), 0) == 0) {
    throw std::runtime_error("stb could not write a picture");
  }
  return bytes;
}

void MakePictures(Folder& folder) {
  folder["paving.png"] = ToPng(320, 320, [](Vec2 at) { return Paving(at, 4); });
  folder["cobbles.png"] = ToPng(128, 128, [](Vec2 at) { return Paving(at, 2); });
  folder["lawn.png"] = ToPng(192, 192, Lawn);
  folder["carpet.png"] = ToPng(64, 64, Carpet);
  folder["heart.png"] = ToPng(96, 96, Heart);
  folder["flame.png"] = ToPng(96, 96, Flame);
  folder["arrow.png"] = ToPng(64, 64, Arrow);
  folder["star.png"] = ToPng(64, 64, Star);
  folder["vignette.png"] = ToPng(96, 96, Vignette);
}

}  // namespace art
