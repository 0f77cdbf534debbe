#include "render/pictures.hpp"

#include <algorithm>

#include "butai/math/random.hpp"
#include "platform/files.hpp"
#include "render/viewpoint.hpp"
#include "support/paths.hpp"
#include "window/gl_window.hpp"
#include "window/screenshot.hpp"

namespace butai::render {
namespace {

TEST_F(Pictures, AnErrorThatOthersLeftDoesNotStopAResize) {
  Draw();
  gl::enable(0);
  window->GetRenderer().Draw(list, 2 * kWidth, kHeight);
  EXPECT_EQ(window->GetRenderer().ReadPicture().width, 2 * kWidth);
}

TEST_F(Pictures, DrawCallsDoNotGrowWithTheNumberOfThings) {
  list.camera = {{0, 60, -60}, {}};
  std::vector<int> calls;
  for (const int count : {400, 10000}) {
    Random random(1);
    list.Clear();
    for (int i = 0; i < count; ++i) {
      const Vec3 at = FromGround(random.InCircle() * 100.0f, 0.4f);
      const Color color{random.Float(), 0, 0, i % 7 == 0 ? 0.5f : 1};
      list.AddShape(static_cast<Primitive>(i % 5), at, kNoRotation, Vec3(0.5f), {color, static_cast<Texture>(i % 2)});
      if (i % 10 != 0) continue;
      list.AddLine(at, at + kUp, color);
      list.AddPanel(at, {1, 0.2f}, color);
      list.AddGlow(at, 1, color);
    }
    Draw();
    const Statistics& frame = window->GetRenderer().LastFrame();
    EXPECT_GT(frame.shapesDrawn, count / 4u);
    EXPECT_GT(frame.shapesCulled, count / 4u);
    EXPECT_LT(frame.triangles, count * 30u);
    calls.push_back(frame.drawCalls);
  }
  EXPECT_LE(calls[0], 50);
  EXPECT_LE(calls[1], 50);
}

TEST_F(Pictures, ShadowsFallAwayFromTheSunAtLowQuality) { ExpectShadowsAtEveryScale(kLowQuality); }

TEST_F(Pictures, FullQualityHasShadowsAndSmoothEdges) {
  ExpectShadowsAtEveryScale({});
  list.Clear();
  list.camera = {{0, 0, -5}, {}};
  AddBox({0, 0, 2}, {50, 50, 1}, {.color = colors::kBlack, .glow = 1});
  list.AddShape(Primitive::Sphere, {}, kNoRotation, Vec3(2), {.color = kPureRed, .glow = 1});
  Draw();
  EXPECT_GT(std::count_if(picture.pixels.begin(), picture.pixels.end(), [](Rgba p) { return p.r > 40 && p.r < 215; }),
            100);
}

TEST_F(Pictures, CapsulesKeepRoundEndsAndEyesFaceForward) {
  list.camera = {{0, 0, 30}, {}, Radians(9)};
  list.AddShape(Primitive::Capsule, {}, kNoRotation, {1, 4, 1}, {.color = kPureRed, .eyes = true, .glow = 1});
  Draw();
  EXPECT_TRUE(Shows({0.44f, 1.3f, 0}, kPureRed));
  EXPECT_TRUE(Shows({0, -1.94f, 0}, kPureRed));
  EXPECT_FALSE(Shows({0.42f, -1.92f, 0}, kPureRed));
  const Vec3 pupil{0.155f, 1.63f, 0.45f};
  EXPECT_LT(At(pupil).r, 60);
  list.camera.eye.z = -30;
  Draw();
  EXPECT_TRUE(Shows(pupil, kPureRed));
}

TEST_F(Pictures, TranslucentShapesBlendInOrderOfDistanceAndLaterPanelsCoverEarlierOnes) {
  list.camera = {{0, 0, -5}, {}};
  AddBox({0, 0, 0}, {1, 1, 0.1f}, {.color = kPureRed.WithAlpha(0.5f), .glow = 1});
  list.AddShape(Primitive::Sphere, {0, 0, 1}, kNoRotation, Vec3(1), {.color = kPureGreen.WithAlpha(0.5f), .glow = 1});
  AddBox({0, 0, 2}, {50, 50, 0.1f}, {.color = kPureBlue, .glow = 1});
  list.AddPanel({2, 0, 0}, {1, 0.4f}, kPureRed);
  list.AddPanel({2, 0, 0}, {0.5f, 0.4f}, kPureGreen, {-0.25f, 0});
  list.AddPanel({-2, 0, 3}, {1, 1}, kPureRed);
  list.AddGlow({0, 1.3f, 0}, 1, kPureRed);
  Draw();
  EXPECT_TRUE(Shows({}, {0.5f, 0.25f, 0.25f}));
  EXPECT_TRUE(Shows({2.25f, 0, 0}, kPureGreen));
  EXPECT_TRUE(Shows({1.75f, 0, 0}, kPureRed));
  EXPECT_TRUE(Shows({-2, 0, 3}, kPureBlue)) << "a wall hides a panel";
  EXPECT_GT(At({0, 1.3f, 0}).r, At({0.3f, 1.3f, 0}).r + 80);
}

TEST_F(Pictures, TheFloorShowsItsPatternLinesLightsContactsAndFog) {
  list.environment.shadowDistance = 0;
  AddBox({0, -0.5f, 0}, {2000, 1, 2000}, {colors::kGray, Texture::Checker});
  AddBox({2, 0.5f, 0}, Vec3(1));
  list.AddLine({0, 0, -50}, {0, 0, 1}, kPureRed, 12);
  list.AddLight({-2.5f, 0.3f, 2.5f}, 1.5f, kPureGreen);
  Draw();
  EXPECT_GT(At({-0.5f, 0, -0.5f}).r, At({-1.5f, 0, -0.5f}).r + 10);
  EXPECT_NEAR(At({-0.5f, 0, -0.5f}).r, At({-1.5f, 0, -1.5f}).r, 5);
  EXPECT_TRUE(Shows({0, 0, -1}, kPureRed)) << "a line that starts behind the eye and lies on the floor";
  EXPECT_GT(At({-2.5f, 0, 2.5f}).g, At({-2.5f, 0, 2.5f}).r + 40);
  EXPECT_LT(At({1.7f, 0, -0.6f}).r, At({0.5f, 0, -1.5f}).r - 15);

  list.camera.target.y = 2;
  Draw();
  EXPECT_TRUE(Shows({0, 0, 300}, list.environment.fog));
  list.environment.fogDistance = 0;
  Draw();
  EXPECT_FALSE(Shows({0, 0, 300}, list.environment.fog));
}

TEST_F(Pictures, TextKeepsToItsAnchorAndOutlivesAFullAtlas) {
  list.AddText("舞台", {.anchor = Anchor::BottomRight, .size = 120, .color = kPureRed});
  Draw({.samples = 1, .shadowMapSize = 64, .fineDetail = false, .maxScenePixels = 100 * 100});
  const int red = CountRed(0, 0, kWidth, kHeight);
  EXPECT_GT(red, 200);
  EXPECT_EQ(CountRed(kWidth - 62, kHeight - 40, kWidth, kHeight), red);

  for (int size = 100; size < 112; ++size) {
    list.Clear();
    list.AddText("あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめも",
                 {.size = 4 * static_cast<float>(size)});
    Draw();
  }
  list.Clear();
  list.AddText("敵", {.size = 400, .color = kPureRed});
  Draw();
  EXPECT_GT(CountRed(0, 0, kWidth / 2, kHeight), 1000);
}

TEST_F(Pictures, WallsHideOnlyLabelsSizedInMetres) {
  list.camera = {{0, 0, -5}, {}};
  AddBox({0, 0, 0}, {50, 50, 0.1f});
  list.AddLabel({3, 0, 5}, "A", {.color = kPureRed, .size = 100});
  list.AddLabel({-3, 0, 5}, "B", {.color = kPureRed, .worldSize = 1});
  list.AddLabel({0, 0, -9}, "behind the eye", {.color = kPureRed, .size = 100});
  Draw();
  EXPECT_GT(CountRed(0, 0, kWidth / 2, kHeight), 30);
  EXPECT_EQ(CountRed(kWidth / 2, 0, kWidth, kHeight), 0);
  list.AddLabel({-1, 0, -1}, "C", {.color = kPureRed, .worldSize = 0.5f});
  Draw();
  EXPECT_GT(CountRed(kWidth / 2, 0, kWidth, kHeight), 30);
}

TEST(Screenshot, IsAPngOfTheSizeAskedForOrNothing) {
  const test::ScratchFolder folder;
  const std::string path = platform::ToUtf8(folder.Path("画面.png"));
  window::SaveScreenshot({}, path, 67, 35);
  const std::string png = platform::ReadFile(path);
  EXPECT_EQ(png.substr(1, 3), "PNG");
  EXPECT_EQ(png.at(19), 67);
  EXPECT_EQ(png.at(23), 35);

  EXPECT_THROW(window::SaveScreenshot({}, path, 1 << 20, 1), window::WindowError);
  EXPECT_EQ(platform::ReadFile(path), png);
  EXPECT_THROW(window::SaveScreenshot({}, platform::ToUtf8(folder.Path("no/such.png"))), InputError);
}

}  // namespace
}  // namespace butai::render
