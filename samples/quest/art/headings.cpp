// The big words of the title and the result, in letters that are drawn as thick strokes.
#include <cmath>
#include <vector>

#include "art.hpp"
#include "picture.hpp"

namespace art {
namespace {

using Stroke = std::vector<Vec2>;

// Angles are in degrees, clockwise from the right.
Stroke WithArc(Stroke stroke, Vec2 center, Vec2 radii, float from, float to) {
  const int steps = static_cast<int>(std::abs(to - from) / 18);
  for (int step = 0; step <= steps; ++step) {
    const float angle = Radians(Lerp(from, to, static_cast<float>(step) / static_cast<float>(steps)));
    stroke.push_back(center + radii * Vec2(Cos(angle), Sin(angle)));
  }
  return stroke;
}

// Each letter is about a middle at (0, 0), and 0.5 high.
std::vector<Stroke> StrokesOf(char letter) {
  constexpr float kX = 0.18f, kY = 0.25f;
  switch (letter) {
    case 'Q':
      return {WithArc({}, {0, 0}, {0.21f, kY}, 0, 360), {{0.05f, 0.12f}, {0.25f, 0.33f}}};
    case 'U':
      return {WithArc({{kX, -kY}}, {0, 0.07f}, {kX, kX}, 0, 180), {{-kX, 0.07f}, {-kX, -kY}}};
    case 'E':
      return {{{kX, -kY}, {-0.16f, -kY}, {-0.16f, kY}, {kX, kY}}, {{-0.16f, 0}, {0.12f, 0}}};
    case 'S':
      return {WithArc(WithArc({}, {0, -kY / 2}, {kX, kY / 2}, -35, -270), {0, kY / 2}, {kX, kY / 2}, -90, 150)};
    case 'T':
      return {{{-0.21f, -kY}, {0.21f, -kY}}, {{0, -kY}, {0, kY}}};
    case 'D':
      return {WithArc({{-kX, kY}, {-kX, -kY}}, {-0.03f, 0}, {0.22f, kY}, -90, 90), {{-0.03f, kY}, {-kX, kY}}};
    case 'A':
      return {{{-0.22f, kY}, {0, -kY}, {0.22f, kY}}, {{-0.15f, 0.13f}, {0.15f, 0.13f}}};
    case 'I':
      return {{{0, -kY}, {0, kY}}, {{-0.13f, -kY}, {0.13f, -kY}}, {{-0.13f, kY}, {0.13f, kY}}};
    case 'G':
      return {WithArc({}, {0, 0}, {0.21f, kY}, -45, -350), {{0.04f, 0.04f}, {0.21f, 0.04f}}};
    case 'W':
      return {{{-0.26f, -kY}, {-0.14f, kY}, {0, -0.08f}, {0.14f, kY}, {0.26f, -kY}}};
    default:
      return {{{-0.16f, kY}, {-0.16f, -kY}, {0.19f, kY}, {0.19f, -kY}}};  // N
  }
}

// In plain floats, as it runs for every pixel and a debug build's vectors are slow.
float DistanceToStrokes(const std::vector<Stroke>& strokes, float x, float y) {
  float least = 1;
  for (const Stroke& stroke : strokes) {
    for (const Vec2 *a = stroke.data(), *last = a + stroke.size() - 1; a != last; ++a) {
      const float dx = a[1].x - a->x, dy = a[1].y - a->y, px = x - a->x, py = y - a->y;
      const float along = (px * dx + py * dy) / (dx * dx + dy * dy + 1e-9f);
      const float t = along < 0 ? 0 : (along > 1 ? 1 : along);
      const float squared = (px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy);
      if (squared < least) least = squared;
    }
  }
  return std::sqrt(least);
}

}  // namespace

std::string Heading(std::string_view word) {
  constexpr int kWidth = 560, kHeight = 170;
  constexpr float kPitch = 0.6f, kThickness = 0.075f;
  std::vector<std::vector<Stroke>> letters;
  for (const char letter : word) letters.push_back(StrokesOf(letter));
  const float first = (static_cast<float>(kWidth) / kHeight - kPitch * static_cast<float>(word.size() - 1)) / 2;
  const auto inside = [&](float x, float y) {
    float most = -1;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const float across = x - first - kPitch * static_cast<float>(i);
      if (std::abs(across) < 0.42f)
        most = std::max(most, kThickness - DistanceToStrokes(letters[i], across, y - 0.44f));
    }
    return most;
  };
  const Vec3 rim = Rgb(0x481C38), top = Rgb(0xFFF0A0), bottom = Rgb(0xFF9A28);
  return ToPng(kWidth, kHeight, [&](Vec2 at) {
    const float here = inside(at.x, at.y), above = inside(at.x, at.y - 0.035f);
    const Vec3 gold = Lerp(Lerp(top, bottom, Saturate(at.y * 1.5f - 0.2f)), Vec3(1), 0.6f * Saturate(-above * 80));
    return Vec4(Lerp(rim, gold, Saturate(here * 140)), Saturate((std::max(here, above) + 0.04f) * 140));
  });
}

void MakeHeadings(Folder& folder) {
  folder["quest.png"] = Heading("QUEST");
  folder["dawn.png"] = Heading("DAWN");
}

}  // namespace art
