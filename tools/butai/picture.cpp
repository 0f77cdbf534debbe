#include "picture.hpp"

#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "platform/files.hpp"

namespace butai::tool {
namespace {

constexpr std::uint8_t kBackground = 0xFF;
constexpr Paint kInkPaint{0x2F3542};
constexpr int kTextZoom = 2;

// A whole number of pixels for each cell, or of cells for each pixel, keeps a grid sharp.
float ScaleFor(Vec2 size) {
  constexpr float kUsualPixels = 1024;
  constexpr float kMaxPixels = 4096;
  constexpr float kMaxPixelsPerCell = 48;
  const float side = std::max({size.x, size.y, 1.0f});
  if (side > kMaxPixels) return 1 / std::ceil(side / kMaxPixels);
  return std::clamp(std::floor(kUsualPixels / side), 1.0f, kMaxPixelsPerCell);
}

int PixelWithin(float coordinate, int limit) {
  return static_cast<int>(std::clamp(coordinate, 0.0f, static_cast<float>(limit)));
}

Paint PaintForCost(int cost) {
  if (cost < 0) return {0x2F3542};
  if (cost == 1) return {0xF1EFE7};
  const float depth = std::log2(static_cast<float>(cost)) / 8;
  const auto mix = [&](float light, float dark) {
    return static_cast<std::uint32_t>(Lerp(light, dark, std::sqrt(depth)));
  };
  return {mix(245, 125) << 16 | mix(228, 75) << 8 | mix(180, 30)};
}

int TextWidth(std::string ascii) { return stb_easy_font_width(ascii.data()) * kTextZoom; }

// The first of 1, 2, 5, 10, 20 and so on that is large enough.
std::int64_t RoundStep(float least) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (static_cast<float>(digit * power) >= least) return digit * power;
    }
  }
}

struct RulerTick {
  int pixel = 0;
  std::string label;
};

std::vector<RulerTick> TicksAlong(double low, int pixels, double scale, std::int64_t step) {
  std::vector<RulerTick> ticks;
  for (std::int64_t metres = std::llround(std::ceil(low / static_cast<double>(step))) * step;; metres += step) {
    const auto pixel = static_cast<int>(std::lround((static_cast<double>(metres) - low) * scale));
    if (pixel > pixels) return ticks;
    ticks.push_back({pixel, std::to_string(metres)});
  }
}

}  // namespace

Picture::Picture(Vec2 low, Vec2 high)
    : low_(low),
      scale_(ScaleFor(high - low)),
      width_(std::max(1, static_cast<int>(std::ceil((high.x - low.x) * scale_)))),
      height_(std::max(1, static_cast<int>(std::ceil((high.y - low.y) * scale_)))),
      pixels_(static_cast<std::size_t>(width_) * height_ * 3, kBackground) {}

void Picture::Blend(int x, int y, Paint paint, float coverage) {
  std::uint8_t* pixel = &pixels_[(static_cast<std::size_t>(y) * width_ + x) * 3];
  for (int channel = 0; channel < 3; ++channel) {
    const auto wanted = static_cast<float>(paint.rgb >> (16 - 8 * channel) & 0xFF);
    pixel[channel] = static_cast<std::uint8_t>(
        std::lround(Lerp(static_cast<float>(pixel[channel]), wanted, paint.opacity * coverage)));
  }
}

void Picture::FillPixels(int left, int top, int right, int bottom, Paint paint) {
  for (int y = std::max(top, 0); y < std::min(bottom, height_); ++y) {
    for (int x = std::max(left, 0); x < std::min(right, width_); ++x) Blend(x, y, paint);
  }
}

void Picture::DrawCells(int width, int height, const std::function<Paint(int, int)>& paintAt, Vec2 origin) {
  const auto cellAt = [&](int pixel, float offset) {
    return static_cast<int>(std::clamp(std::floor((static_cast<float>(pixel) + 0.5f) / scale_ + offset), -1.0f, 1e6f));
  };
  const Vec2 offset = low_ - origin;
  for (int y = 0; y < height_; ++y) {
    const int row = cellAt(y, offset.y);
    for (int x = 0; x < width_ && row >= 0 && row < height; ++x) {
      if (const int column = cellAt(x, offset.x); column >= 0 && column < width) Blend(x, y, paintAt(column, row));
    }
  }
}

void Picture::DrawPixels(const std::function<Paint(Vec2)>& paintAt) {
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) Blend(x, y, paintAt(low_ + (Vec2(x, y) + 0.5f) / scale_));
  }
}

void Picture::DrawGrid(int width, int height, const std::function<int(int, int)>& costAt, Vec2 origin) {
  std::array<Paint, 257> paints{};
  for (int cost = -1; cost <= 255; ++cost) paints[cost + 1] = PaintForCost(cost == 0 ? 1 : cost);
  DrawCells(width, height, [&](int x, int y) { return paints[std::clamp(costAt(x, y), -1, 255) + 1]; }, origin);
  if (scale_ < 8) return;
  const Vec2 first = ToPixels(origin);
  const auto along = [&](float start, int cells) {
    return static_cast<int>(std::lround(start + static_cast<float>(cells) * scale_));
  };
  const Paint gridLine{0x808080, 0.2f};
  for (int x = 1; x < width; ++x)
    FillPixels(along(first.x, x), along(first.y, 0), along(first.x, x) + 1, along(first.y, height), gridLine);
  for (int y = 1; y < height; ++y)
    FillPixels(along(first.x, 0), along(first.y, y), along(first.x, width), along(first.y, y) + 1, gridLine);
}

void Picture::DrawLine(Vec2 from, Vec2 to, Paint paint, float width) {
  const Vec2 a = ToPixels(from);
  const Vec2 delta = ToPixels(to) - a;
  const float reach = width / 2 + 0.5f;
  const int top = PixelWithin(std::min(a.y, a.y + delta.y) - reach, height_);
  const int bottom = PixelWithin(std::max(a.y, a.y + delta.y) + reach + 1, height_);
  for (int y = top; y < bottom; ++y) {
    // Visit only the part of this row that the line can touch.
    const auto xAt = [&](float row, float level) {
      return a.x + delta.x * (delta.y != 0 ? std::clamp((row - a.y) / delta.y, 0.0f, 1.0f) : level);
    };
    const float middle = static_cast<float>(y) + 0.5f;
    const float x0 = xAt(middle - reach, 0);
    const float x1 = xAt(middle + reach, 1);
    const int right = PixelWithin(std::max(x0, x1) + reach + 1, width_);
    for (int x = PixelWithin(std::min(x0, x1) - reach, width_); x < right; ++x) {
      const Vec2 offset = Vec2{static_cast<float>(x) + 0.5f, middle} - a;
      const float t = std::clamp(Dot(offset, delta) / std::max(Dot(delta, delta), 1e-6f), 0.0f, 1.0f);
      const float coverage = reach - Distance(offset, delta * t);
      if (coverage > 0) Blend(x, y, paint, std::min(coverage, 1.0f));
    }
  }
}

void Picture::DrawPolygon(std::span<const Vec2> corners, Paint paint) {
  if (corners.empty()) return;
  const auto [highest, lowest] =
      std::minmax_element(corners.begin(), corners.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
  const int bottom = PixelWithin(ToPixels(*lowest).y + 1, height_);
  std::vector<int> crossings;
  for (int y = PixelWithin(ToPixels(*highest).y, height_); y < bottom; ++y) {
    const float middle = static_cast<float>(y) + 0.5f;
    crossings.clear();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 a = ToPixels(corners[i]);
      const Vec2 b = ToPixels(corners[(i + 1) % corners.size()]);
      if ((a.y < middle) == (b.y < middle)) continue;
      crossings.push_back(PixelWithin(Lerp(a.x, b.x, (middle - a.y) / (b.y - a.y)) + 0.5f, width_));
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
      FillPixels(crossings[i], y, crossings[i + 1], y + 1, paint);
  }
}

void Picture::GrowTo(int width, int height) {
  if (width != width_) {
    std::vector<std::uint8_t> wider(static_cast<std::size_t>(width) * height_ * 3, kBackground);
    for (std::ptrdiff_t y = 0; y < height_; ++y)
      std::copy_n(pixels_.begin() + y * width_ * 3, width_ * 3, wider.begin() + y * width * 3);
    pixels_ = std::move(wider);
  }
  width_ = width;
  height_ = height;
  pixels_.resize(static_cast<std::size_t>(width_) * height_ * 3, kBackground);
}

void Picture::AddRulers() {
  constexpr int kTickLength = 8;
  constexpr int kLabelGap = 12;
  // So that the key of a small mesh is not cut off.
  constexpr int kMinWidth = 560;
  const int right = width_;
  const int bottom = height_;
  const Vec2 high = low_ + Vec2(right, bottom) / scale_;
  int widest = 0;
  for (const float end : {low_.x, low_.y, high.x, high.y})
    widest = std::max(widest, TextWidth(std::to_string(std::llround(end))));
  const std::int64_t step = RoundStep(static_cast<float>(widest + 2 * kLabelGap) / scale_);
  const std::vector<RulerTick> columns = TicksAlong(low_.x, right, scale_, step);
  const std::vector<RulerTick> rows = TicksAlong(low_.y, bottom, scale_, step);

  constexpr Paint kCrossPaint{0x000000, 0.45f};
  for (const RulerTick& x : columns) {
    for (const RulerTick& z : rows) {
      FillPixels(x.pixel - 3, z.pixel, x.pixel + 4, z.pixel + 1, kCrossPaint);
      FillPixels(x.pixel, z.pixel - 3, x.pixel + 1, z.pixel + 4, kCrossPaint);
    }
  }
  GrowTo(std::max(right + widest + 4 * kLabelGap, kMinWidth), bottom + 5 * kLabelGap);
  FillPixels(0, bottom, right + 1, bottom + 1, kInkPaint);
  FillPixels(right, 0, right + 1, bottom, kInkPaint);
  for (const RulerTick& x : columns) {
    FillPixels(x.pixel, bottom, x.pixel + 1, bottom + kTickLength, kInkPaint);
    DrawText(std::max(x.pixel - TextWidth(x.label) / 2, 0), bottom + kLabelGap, x.label);
  }
  for (const RulerTick& z : rows) {
    FillPixels(right, z.pixel, right + kTickLength, z.pixel + 1, kInkPaint);
    DrawText(right + kLabelGap, std::clamp(z.pixel - kTickLength, 0, std::max(bottom - kTickLength, 0)), z.label);
  }
  DrawText(right / 2, bottom + 3 * kLabelGap, "X");
  DrawText(right + widest + 2 * kLabelGap, bottom / 2, "Z");
}

void Picture::AddToKey(Paint paint, const std::string& label) {
  constexpr int kLineHeight = 26;
  const int top = height_ + 5;
  GrowTo(width_, height_ + kLineHeight);
  FillPixels(6, top, 22, top + 16, paint);
  DrawText(30, top, label);
}

void Picture::DrawText(int left, int top, const std::string& label) {
  struct Vertex {
    float x, y, z;
    std::uint32_t color;
  };
  std::string ascii = label.substr(0, 80);
  std::replace_if(ascii.begin(), ascii.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  std::vector<Vertex> quads(ascii.size() * 64 + 4);
  const int count =
      stb_easy_font_print(0, 0, ascii.data(), nullptr, quads.data(), static_cast<int>(quads.size() * sizeof(Vertex)));
  for (int i = 0; i < count; ++i) {
    const Vertex& first = quads[4 * i];
    const Vertex& opposite = quads[4 * i + 2];
    const auto zoom = [](float value) { return static_cast<int>(value) * kTextZoom; };
    FillPixels(left + zoom(first.x), top + zoom(first.y), left + zoom(opposite.x), top + zoom(opposite.y), kInkPaint);
  }
}

void Picture::Save(const std::string& path) const {
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(append, &png, width_, height_, 3, pixels_.data(), 3 * width_) == 0) {
    throw InputError({path}, "there isn't enough memory to make the picture");
  }
  platform::WriteFile(path, png);
}

}  // namespace butai::tool
