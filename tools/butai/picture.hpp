// A view from above, as a PNG: X runs right and Z down, so a map looks as it does in its file.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "butai/math/vector.hpp"

namespace butai::tool {

/// A colour as 0xRRGGBB, and its opacity from 0 to 1.
struct Paint {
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
  /// Fills each cell of a grid with its own colour.
  void DrawCells(int width, int height, const std::function<Paint(int x, int y)>& paintAt, Vec2 origin = {});
  /// Gives each pixel the colour of the point at its centre.
  void DrawPixels(const std::function<Paint(Vec2 point)>& paintAt);
  void DrawLine(Vec2 from, Vec2 to, Paint paint, float width = 2);
  void DrawDot(Vec2 center, Paint paint, float radius = 4) { DrawLine(center, center, paint, 2 * radius); }
  /// Fills the polygon with these corners.
  void DrawPolygon(std::span<const Vec2> corners, Paint paint);
  /// Adds labelled ticks for X below and Z at the right, and a cross where two meet. Only the key may be drawn after
  /// it.
  void AddRulers();
  /// Adds a line to the key under the picture. Only ASCII can be drawn.
  void AddToKey(Paint paint, const std::string& label);

  /// Writes the file whole or not at all.
  void Save(const std::string& path) const;

 private:
  [[nodiscard]] Vec2 ToPixels(Vec2 point) const { return (point - low_) * scale_; }
  void Blend(int x, int y, Paint paint, float coverage = 1);
  void FillPixels(int left, int top, int right, int bottom, Paint paint);
  void DrawText(int left, int top, const std::string& label);
  /// Adds blank space at the right and below.
  void GrowTo(int width, int height);

  Vec2 low_;
  float scale_;
  int width_;
  int height_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace butai::tool
