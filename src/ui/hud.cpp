#include "butai/ui/hud.hpp"

#include <algorithm>
#include <cmath>

namespace butai::ui {
namespace {

float Fraction(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

// From the anchor to the top left of something of this size that is placed there.
Vec2 CornerOf(Anchor anchor, Vec2 offset, Vec2 size) {
  return offset - size * Vec2(static_cast<int>(anchor) % 3, static_cast<int>(anchor) / 3) * 0.5f;
}

void DrawBars(DrawList& list, float fraction, float before, const GaugeStyle& style) {
  const float thickness = std::min(style.size.x, style.size.y);
  const float rim = thickness * 0.14f;
  list.AddRect({style.anchor, style.offset, style.size, style.background, thickness * 0.3f});
  const Vec2 inside = style.size - 2 * rim;
  const Vec2 bottomLeft = CornerOf(style.anchor, style.offset, style.size) + Vec2(rim, rim + inside.y);
  const auto shareOf = [&](float filled) { return style.size.y > style.size.x ? Vec2(1, filled) : Vec2(filled, 1); };
  const auto bar = [&](float filled, Color color) {
    if (!(filled > 0)) return;
    const Vec2 share = shareOf(filled);
    if (style.image.IsEmpty()) {
      list.AddRect({.anchor = style.anchor,
                    .offset = bottomLeft,
                    .size = inside * share,
                    .color = color,
                    .radius = thickness * 0.18f,
                    .pivot = Anchor::BottomLeft});
    } else {
      list.AddImage(style.image, {style.anchor, bottomLeft, inside * share, color,
                                  ImagePart{{0, 1 - share.y}, {share.x, 1}}, Anchor::BottomLeft});
    }
  };
  if (before > fraction) bar(before, style.lossColor);
  bar(fraction, style.color);
}

std::string WithZeros(std::uint64_t value, int digits) {
  const std::string text = std::to_string(value);
  return std::string(std::max(std::min(digits, 32) - static_cast<int>(text.size()), 0), '0') + text;
}

void DrawDigits(DrawList& list, std::string_view text, const NumberStyle& style) {
  const auto widthOf = [&](char sign) { return style.size * style.width * (sign == ':' || sign == '.' ? 0.55f : 1); };
  Vec2 size{0, style.size * 1.3f};
  for (const char sign : text) size.x += widthOf(sign);
  Vec2 at = CornerOf(style.anchor, style.offset, size) + Vec2(0, size.y / 2);
  for (const char& sign : text) {
    const Vec2 center = at + Vec2(widthOf(sign) / 2, 0);
    at.x += widthOf(sign);
    if (style.image.IsEmpty() || sign < '0' || sign > '9') {
      list.AddText({&sign, 1}, {.anchor = style.anchor,
                                .offset = center,
                                .size = style.size,
                                .color = style.color,
                                .pivot = Anchor::Center,
                                .font = style.font});
    } else {
      const auto digit = static_cast<float>(sign - '0');
      list.AddImage(style.image, {style.anchor, center, Vec2(widthOf(sign), style.size), style.color,
                                  ImagePart{{digit / 10, 0}, {(digit + 1) / 10, 1}}, Anchor::Center});
    }
  }
}

}  // namespace

void DrawGauge(DrawList& list, float fraction, const GaugeStyle& style) {
  DrawBars(list, Fraction(fraction), 0, style);
}

void Gauge::Update(float fraction, float dt) {
  constexpr float kSecondsShown = 0.5f;
  constexpr float kDrainPerSecond = 0.8f;
  fraction = Fraction(fraction);
  sinceLoss_ = fraction < fraction_ ? 0 : sinceLoss_ + dt;
  fraction_ = fraction;
  before_ = std::max(fraction, sinceLoss_ > kSecondsShown ? before_ - kDrainPerSecond * dt : before_);
}

void Gauge::Draw(DrawList& list) const { DrawBars(list, fraction_, before_, style); }

void DrawNumber(DrawList& list, std::int64_t value, const NumberStyle& style) {
  const auto bits = static_cast<std::uint64_t>(value);
  DrawDigits(list, value < 0 ? "-" + WithZeros(0 - bits, style.digits) : WithZeros(bits, style.digits), style);
}

void DrawClock(DrawList& list, double seconds, const NumberStyle& style) {
  DrawDigits(list, FormatClock(seconds), style);
}

std::string FormatClock(double seconds) {
  const auto hundredths = static_cast<std::uint64_t>(std::llround((seconds > 0 ? std::min(seconds, 1e9) : 0) * 100));
  return WithZeros(hundredths / 6000, 1) + ":" + WithZeros(hundredths / 100 % 60, 2) + "." +
         WithZeros(hundredths % 100, 2);
}

}  // namespace butai::ui
