#include <gtest/gtest.h>

#include <limits>

#include "butai/ui.hpp"

namespace butai::ui::hud_test {

std::string TextOf(const DrawList& list) {
  std::string text;
  for (const DrawList::Text& part : list.Texts()) text += part.text;
  return text;
}

TEST(Gauge, FillsItsFrameFromTheLeftAtEveryAnchor) {
  for (int anchor = 0; anchor < 9; ++anchor) {
    DrawList list;
    for (const float fraction : {7.0f, 0.25f}) {
      DrawGauge(list, fraction, {.anchor = static_cast<Anchor>(anchor), .offset = {5, 7}, .size = {200, 20}});
    }
    ASSERT_EQ(list.Rects().size(), 4U);
    const RectStyle& full = list.Rects()[1].style;
    const RectStyle& quarter = list.Rects()[3].style;
    const Vec2 frameCenter = Vec2(5, 7) + Vec2(100, 10) * Vec2(1 - anchor % 3, 1 - anchor / 3);
    EXPECT_LT(Distance(full.offset + full.size * Vec2(0.5f, -0.5f), frameCenter), 1e-4f) << anchor;
    EXPECT_EQ(quarter.offset, full.offset);
    EXPECT_EQ(quarter.size, full.size * Vec2(0.25f, 1));
  }
}

TEST(Gauge, ShowsNoBarForNothingAndCutsAnImageOff) {
  DrawList list;
  for (const float fraction : {0.0f, -1.0f, std::numeric_limits<float>::quiet_NaN()}) DrawGauge(list, fraction);
  EXPECT_EQ(list.Rects().size(), 3U);
  DrawGauge(list, 0.25f, {.size = {20, 200}, .image = "flask.png"});
  ASSERT_EQ(list.Images().size(), 1U);
  EXPECT_EQ(list.Images()[0].style.part.from, Vec2(0, 0.75f));
  EXPECT_EQ(list.Images()[0].style.part.to, Vec2(1, 1));
}

TEST(Gauge, ShowsALossForAMoment) {
  Gauge gauge;
  const auto lossAfter = [&](int ticks, float fraction) {
    for (int tick = 0; tick < ticks; ++tick) gauge.Update(fraction, 1.0f / 60);
    DrawList list;
    gauge.Draw(list);
    return list.Rects()[1].style.size.x / list.Rects().back().style.size.x - 1;
  };
  EXPECT_EQ(lossAfter(1, 1), 0);
  EXPECT_EQ(lossAfter(25, 0.5f), 1);
  EXPECT_NEAR(lossAfter(25, 0.5f), 0.5f, 0.05f);
  EXPECT_EQ(lossAfter(25, 0.5f), 0);
}

TEST(Number, IsPaddedAndKeepsItsDigitsInPlace) {
  DrawList padded, large, least;
  DrawNumber(padded, 11, {.digits = 4});
  DrawNumber(large, 98880, {.digits = 4});
  DrawNumber(least, std::numeric_limits<std::int64_t>::min());
  EXPECT_EQ(TextOf(padded), "0011");
  EXPECT_EQ(TextOf(large), "98880");
  EXPECT_EQ(TextOf(least), "-9223372036854775808");
  for (std::size_t digit = 0; digit < 4; ++digit) {
    EXPECT_LT(Distance(padded.Texts()[digit].style.offset, large.Texts()[digit + 1].style.offset), 1e-3f);
  }
}

TEST(Number, TakesItsDigitsFromAStrip) {
  DrawList list;
  DrawClock(list, 67.9, {.image = "digits.png"});
  EXPECT_EQ(TextOf(list), ":.");
  std::string digits;
  for (const DrawList::Image& image : list.Images())
    digits += std::to_string(std::lround(image.style.part.from.x * 10));
  EXPECT_EQ(digits, "10790");
}

TEST(Number, ClocksCarryAsTheyRound) {
  EXPECT_EQ(FormatClock(65.25), "1:05.25");
  EXPECT_EQ(FormatClock(59.999), "1:00.00");
  EXPECT_EQ(FormatClock(6000), "100:00.00");
  EXPECT_EQ(FormatClock(-3), "0:00.00");
  EXPECT_EQ(FormatClock(std::numeric_limits<double>::quiet_NaN()), "0:00.00");
}

}  // namespace butai::ui::hud_test
