#include "assets/gltf_writer.hpp"
#include "butai/math/random.hpp"
#include "platform/log.hpp"
#include "render/pictures.hpp"

namespace butai::render {
namespace {

// Four of the screen's units are one pixel of these pictures.
class SpritePictures : public Pictures {
 protected:
  SpritePictures() {
    list.camera = {{0, 0, 7}, {0, 0, 0}};
    list.environment.fogDistance = 0;
    AddBox({0, 0, -30}, {400, 400, 1}, {.color = colors::kBlack, .glow = 1});
  }
  [[nodiscard]] bool Has(int x, int y, Color color) const {
    const Rgba seen = picture.At(x, y), wanted = ToRgba(color);
    return std::abs(seen.r - wanted.r) + std::abs(seen.g - wanted.g) + std::abs(seen.b - wanted.b) < 8;
  }
  // Each pixel is drawn eight times over, so that smoothing leaves the middles alone.
  [[nodiscard]] std::string Blocks(std::string_view name, std::array<std::uint32_t, 4> corners) const {
    std::vector<std::uint32_t> pixels(256);
    for (int i = 0; i < 256; ++i) pixels[i] = corners[i / 128 * 2 + i % 16 / 8];
    return platform::ToUtf8(folder.Write(name, test::Png(16, pixels)));
  }

  test::ScratchFolder folder;
  std::string quarters = Blocks("quarters.png", {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFF00});
};

TEST_F(SpritePictures, RectanglesAreSharpAnchoredRoundedAndOutlined) {
  list.AddRect({.anchor = Anchor::BottomRight, .offset = {-40, -40}, .size = {81, 40}, .color = kPureRed});
  list.AddRect({.anchor = Anchor::Center,
                .size = {160, 160},
                .color = kPureGreen,
                .radius = 40,
                .outline = 8,
                .outlineColor = kPureBlue,
                .pivot = Anchor::TopLeft});
  Draw();
  EXPECT_TRUE(Has(290, 160, kPureRed) && Has(309, 169, kPureRed));
  EXPECT_TRUE(Has(289, 160, colors::kBlack) && Has(310, 169, colors::kBlack) && Has(309, 170, colors::kBlack));
  EXPECT_TRUE(Has(160, 90, colors::kBlack) && Has(160, 110, kPureBlue) && Has(161, 110, kPureBlue) &&
              Has(162, 110, kPureGreen));
}

TEST_F(SpritePictures, WhatIsAddedLaterCoversWhatCameBefore) {
  list.AddText("■", {.size = 160, .color = kPureRed});
  list.AddRect({.size = {1280, 360}, .color = kPureGreen});
  list.AddImage(quarters, {.anchor = Anchor::Top, .size = {320, 0}});
  list.AddFade({0, 0, 0, 0.5f});
  list.AddText("■", {.anchor = Anchor::TopRight, .size = 160, .color = kPureRed});
  Draw();
  EXPECT_TRUE(Has(20, 26, {0, 0.5f, 0}) && Has(0, 0, {0, 0.5f, 0}));
  EXPECT_TRUE(Has(140, 20, {0.5f, 0, 0}) && Has(140, 60, {0, 0, 0.5f}) && Has(180, 60, {0, 0.5f, 0}));
  EXPECT_TRUE(Has(300, 26, kPureRed));
}

TEST_F(SpritePictures, AnImageTakesAPartATintAndATurn) {
  list.AddImage(quarters, {.size = {0, 160}, .color = {1, 0.5f, 1}, .part = {{0.5f, 0}, {1, 0.5f}}});
  list.AddImage(quarters, {.anchor = Anchor::Center, .size = {160, 160}, .turn = kPi / 2, .smooth = false});
  Draw();
  EXPECT_TRUE(Has(0, 0, {0, 0.5f, 0}) && Has(39, 39, {0, 0.5f, 0})) << "with nothing from the parts beside it";
  EXPECT_TRUE(Has(40, 20, colors::kBlack));
  EXPECT_TRUE(Has(160, 89, kPureRed) && Has(159, 89, kPureBlue) && Has(160, 90, kPureGreen));
}

TEST_F(SpritePictures, AMissingImageIsChequeredAndWarnedOfOnce) {
  list.AddImage(platform::ToUtf8(folder.Path("gone.png")), {.size = {256, 256}});
  platform::LogListener log;
  Draw();
  Draw();
  EXPECT_TRUE(Has(8, 8, {1, 0, 1}));
  EXPECT_EQ(log.Take().size(), 1u);
}

TEST_F(SpritePictures, AnImageOnABoxTilesByTheMetreAndReadsTheSameFromEverySide) {
  for (int quarter = 0; quarter < 4; ++quarter) {
    list.Clear();
    list.AddShape(Primitive::Box, {0, 0, -2}, Yaw(kPi / 2 * static_cast<float>(quarter)), {4, 2, 4},
                  {.glow = 1, .image = quarters, .imageSize = 2});
    Draw();
    EXPECT_TRUE(Shows({-1.5f, 0.5f, 0}, kPureRed) && Shows({-0.5f, 0.5f, 0}, kPureGreen)) << quarter;
    EXPECT_TRUE(Shows({0.5f, 0.5f, 0}, kPureRed) && Shows({0.5f, -0.5f, 0}, kPureBlue)) << quarter;
  }
  list.Clear();
  AddBox({0, 0, -2}, {4, 2, 4}, {.glow = 1, .image = quarters, .imageSize = 0});
  Draw();
  EXPECT_TRUE(Shows({-0.5f, 0.5f, 0}, kPureRed) && Shows({0.5f, 0.5f, 0}, kPureGreen));
}

TEST_F(SpritePictures, BillboardsCoverOrAddFromBackToFrontAndWallsHideThem) {
  const std::string white = Blocks("white.png", {~0U, ~0U, ~0U, ~0U});
  list.AddBillboard({-2, 0, 0}, {2, 2}, {.color = kPureRed});
  list.AddBillboard({2, 0, 0}, {1, 1}, {.color = kPureRed, .image = white, .additive = true});
  list.AddBillboard({0, 0, -2}, {9, 4}, {.color = kPureGreen, .image = white});
  AddBox({0, 0, 2}, Vec3(0.5f), {.color = kPureBlue, .glow = 1});
  Draw();
  EXPECT_TRUE(Shows({-2, 0, 0}, kPureRed) && Shows({-1.1f, 0.9f, 0}, kPureGreen));
  EXPECT_TRUE(Shows({2, 0, 0}, {1, 1, 0}));
  EXPECT_TRUE(Shows({0, 0, 2}, kPureBlue));
}

TEST_F(SpritePictures, MixedParticlesTakeABoundedNumberOfDrawCalls) {
  Draw();
  const int without = window->GetRenderer().LastFrame().drawCalls;
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    list.AddBillboard({0, 0, random.Float()}, {0.1f, 0.1f},
                      {.image = i % 2 == 0 ? quarters : "", .additive = i % 3 == 0});
  }
  Draw();
  EXPECT_LE(window->GetRenderer().LastFrame().drawCalls, without + 32);
}

TEST_F(SpritePictures, ATriangleShowsFromBehindAndOnTheSurfaceThatItLiesOn) {
  AddBox({0, 0, -0.5f}, {9, 9, 1}, {.color = kPureBlue, .glow = 1});
  list.AddTriangle({-2, -1, 0}, {0, 2, 0}, {2, -1, 0}, kPureRed, kPureGreen, colors::kClear);
  Draw();
  EXPECT_TRUE(Shows({0, 0, 0}, {0.333f, 0.333f, 0.333f}));
  EXPECT_TRUE(Shows({1.5f, 1.5f, 0}, kPureBlue));
}

TEST_F(SpritePictures, HugeTextIsSharpAndAllOfItIsDrawn) {
  // More than the atlas holds at first.
  list.AddText("亜唖娃阿哀愛挨姶逢葵茜穐悪握渥旭葦芦鯵梓圧斡扱宛姐虻飴絢綾鮎或粟", {.offset = {9000, 0}, .size = 1800});
  list.AddText("■", {.anchor = Anchor::Left, .size = 1800, .color = kPureRed, .outlined = false});
  Draw();
  int blurred = 0;
  for (int x = 0; x < kWidth; ++x) blurred += picture.At(x, 90).r > 10 && picture.At(x, 90).r < 245;
  EXPECT_TRUE(Has(0, 90, colors::kBlack) && Has(200, 90, kPureRed));
  EXPECT_LE(blurred, 1);
}

}  // namespace
}  // namespace butai::render
