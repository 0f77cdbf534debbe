// A view from above, as a PNG: X runs right and Z down, so a map looks as it does in its file.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "butai/math/vector.hpp"

namespace butai::tool {

/// A colour as 0xRRGGBB, and how much of what lies under it it hides.
struct Ink {
  std::uint32_t rgb = 0;
  float opacity = 1;
};

/// Points are (x, z) in metres, which for a grid are cells; widths and radii are in pixels.
class Picture {
 public:
  /// Shows the ground from `low` to `high`, at a scale that suits its size.
  Picture(Vec2 low, Vec2 high);

  [[nodiscard]] float PixelsPerMetre() const { return scale_; }

  /// Paints a grid: walls (cost -1) dark, floor light, and costly ground browner the more it costs.
  void DrawGrid(int width, int height, const std::function<int(int x, int y)>& costAt, Vec2 origin = {});
  /// Paints each cell of a grid with its own ink.
  void DrawCells(int width, int height, const std::function<Ink(int x, int y)>& inkAt, Vec2 origin = {});
  void DrawLine(Vec2 from, Vec2 to, Ink ink, float width = 2);
  void DrawDot(Vec2 center, Ink ink, float radius = 4) { DrawLine(center, center, ink, 2 * radius); }
  /// Fills the polygon with these corners.
  void DrawPolygon(std::span<const Vec2> corners, Ink ink);
  /// Adds a line to the key under the picture. Only ASCII can be drawn.
  void AddToKey(Ink ink, const std::string& label);

  /// Writes the file whole or not at all.
  void Save(const std::string& path) const;

 private:
  [[nodiscard]] Vec2 ToPixels(Vec2 point) const { return (point - low_) * scale_; }
  void Blend(int x, int y, Ink ink, float coverage = 1);
  void FillPixels(int left, int top, int right, int bottom, Ink ink);

  Vec2 low_;
  float scale_;
  int width_;
  int height_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace butai::tool
