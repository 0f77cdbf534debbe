// Gauges and numbers, to go with DrawList's AddText, AddImage and AddRect in an OnDraw.
// Lengths are pixels of a window 720 high, and scale with the window.
#pragma once

#include <cstdint>
#include <string>

#include "butai/draw/draw_list.hpp"

namespace butai::ui {

struct GaugeStyle {
  Anchor anchor = Anchor::TopLeft;
  /// From the anchor, rightward and downward.
  Vec2 offset{24, 24};
  /// It empties toward the left, or toward the bottom if it is taller than it is wide.
  Vec2 size{260, 22};
  Color color = colors::kGreen;
  Color background = Color::Hex(0x12141C).WithAlpha(0.75f);
  /// The colour of the part that a Gauge has just lost.
  Color lossColor = Color::Hex(0xFFF0D0);
  /// Shown in place of a plain bar, multiplied by `color`, and cut off rather than squeezed.
  AssetName image{};
};

/// A bar that is `fraction` full, from 0 to 1.
void DrawGauge(DrawList& list, float fraction, const GaugeStyle& style = {});

/// A bar that shows a loss for a moment, so that a player can see how hard a hit was.
class Gauge {
 public:
  explicit Gauge(const GaugeStyle& gaugeStyle = {}) : style(gaugeStyle) {}

  /// Call it once a tick.
  void Update(float fraction, float dt);
  void Draw(DrawList& list) const;

  GaugeStyle style;

 private:
  float fraction_ = 0;
  float trailingFraction_ = 0;
  float sinceLoss_ = 0;
};

struct NumberStyle {
  Anchor anchor = Anchor::TopRight;
  /// From the anchor, rightward and downward.
  Vec2 offset{-24, 16};
  float size = 36;
  Color color = colors::kWhite;
  /// Zeros are put in front until there are so many.
  int digits = 1;
  AssetName font{};
  /// A picture of 0 to 9 in a row of equal cells, to use in place of the font.
  AssetName image{};
  /// The width of each digit, as a fraction of `size`.
  float width = 0.6f;
};

/// Every digit has the same width, so a number that counts doesn't shake.
void DrawNumber(DrawList& list, std::int64_t value, const NumberStyle& style = {});
/// FormatClock's text, drawn as a number is.
void DrawClock(DrawList& list, double seconds, const NumberStyle& style = {});
/// Minutes, seconds and hundredths, such as "1:05.25". A negative time is "0:00.00".
std::string FormatClock(double seconds);

}  // namespace butai::ui
