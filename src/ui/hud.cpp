#include "butai/ui/hud.hpp"

#include <algorithm>
#include <cmath>

namespace butai::ui {
namespace {

// Fractions of a gauge's thickness.
constexpr float kGaugeBorder = 0.14f;
constexpr float kGaugeOuterRadius = 0.3f;
constexpr float kGaugeInnerRadius = 0.18f;
// Of ':' and '.', relative to a digit.
constexpr float kPunctuationWidth = 0.55f;
constexpr float kNumberLineHeight = 1.3f;
constexpr int kMaxPaddedDigits = 32;

float Fraction(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

// From the anchor to the top left of something of this size that is placed there.
Vec2 CornerOf(Anchor anchor, Vec2 offset, Vec2 size) {
  return offset - size * Vec2(static_cast<int>(anchor) % 3, static_cast<int>(anchor) / 3) * 0.5f;
}

void DrawBars(DrawList& list, float fraction, float before, const GaugeStyle& style) {
  const float thickness = std::min(style.size.x, style.size.y);
  const float border = thickness * kGaugeBorder;
  list.AddRect({style.anchor, style.offset, style.size, style.background, thickness * kGaugeOuterRadius});
  const Vec2 inside = style.size - 2 * border;
  const Vec2 bottomLeft = CornerOf(style.anchor, style.offset, style.size) + Vec2(border, border + inside.y);
  const auto scaleOf = [&](float filled) { return style.size.y > style.size.x ? Vec2(1, filled) : Vec2(filled, 1); };
  const auto bar = [&](float filled, Color color) {
    if (!(filled > 0)) return;
    const Vec2 scale = scaleOf(filled);
    if (style.image.IsEmpty()) {
      list.AddRect({.anchor = style.anchor,
                    .offset = bottomLeft,
                    .size = inside * scale,
                    .color = color,
                    .radius = thickness * kGaugeInnerRadius,
                    .pivot = Anchor::BottomLeft});
    } else {
      list.AddImage(style.image, {style.anchor, bottomLeft, inside * scale, color,
                                  ImagePart{{0, 1 - scale.y}, {scale.x, 1}}, Anchor::BottomLeft});
    }
  };
  if (before > fraction) bar(before, style.lossColor);
  bar(fraction, style.color);
}

std::string WithZeros(std::uint64_t value, int digits) {
  const std::string text = std::to_string(value);
  return std::string(std::max(std::min(digits, kMaxPaddedDigits) - static_cast<int>(text.size()), 0), '0') + text;
}

void DrawDigits(DrawList& list, std::string_view text, const NumberStyle& style) {
  const auto widthOf = [&](char character) {
    return style.size * style.width * (character == ':' || character == '.' ? kPunctuationWidth : 1);
  };
  Vec2 size{0, style.size * kNumberLineHeight};
  for (const char character : text) size.x += widthOf(character);
  Vec2 at = CornerOf(style.anchor, style.offset, size) + Vec2(0, size.y / 2);
  for (const char& character : text) {
    const Vec2 center = at + Vec2(widthOf(character) / 2, 0);
    at.x += widthOf(character);
    if (style.image.IsEmpty() || character < '0' || character > '9') {
      list.AddText({&character, 1}, {.anchor = style.anchor,
                                     .offset = center,
                                     .size = style.size,
                                     .color = style.color,
                                     .pivot = Anchor::Center,
                                     .font = style.font});
    } else {
      const auto digit = static_cast<float>(character - '0');
      list.AddImage(style.image, {style.anchor, center, Vec2(widthOf(character), style.size), style.color,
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
  trailingFraction_ =
      std::max(fraction, sinceLoss_ > kSecondsShown ? trailingFraction_ - kDrainPerSecond * dt : trailingFraction_);
}

void Gauge::Draw(DrawList& list) const { DrawBars(list, fraction_, trailingFraction_, style); }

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
