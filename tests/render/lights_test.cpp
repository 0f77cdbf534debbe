#include <limits>

#include "assets/gltf_writer.hpp"
#include "butai/math/random.hpp"
#include "render/edited_renderer.hpp"
#include "render/frame_uniforms.hpp"
#include "render/pictures.hpp"

namespace butai::render {
namespace {

constexpr float kEndless = std::numeric_limits<float>::infinity();
constexpr float kNoNumber = std::numeric_limits<float>::quiet_NaN();

Camera RandomCamera(Random& random) {
  return {random.InSphere() * 12.0f, random.InSphere() * 3.0f, Radians(random.Float(15, 150))};
}

// Ordinary ones on all sides of the eye, and some that are round the eye, huge, tiny or not finite.
void AddRandomLights(DrawList& list, Random& random, int count) {
  for (int i = 0; i < count; ++i) {
    Vec3 position = random.InSphere() * 16.0f;
    float range = random.Float(1, 6);
    Color color{random.Float(), random.Float(), random.Float(), 0.4f};
    const int kind = random.Int(0, 19);
    if (kind < 2) position = list.camera.eye + random.InSphere() * range * static_cast<float>(kind);
    if (kind == 2) range = std::pow(10.0f, random.Float(-6, 0));
    if (kind == 3) {
      position *= std::pow(10.0f, random.Float(0, 5));
      range = Length(position) * random.Float(0.9f, 1.3f);
    }
    if (kind == 4) {
      float* fields[] = {&position.x, &position.z, &range, &color.g, &color.a};
      *fields[random.Int(0, 4)] = std::array{kNoNumber, -kEndless, -1.0f, 0.0f}[random.Int(0, 3)];
    }
    list.AddLight(position, range, color);
  }
}

// By index in the list; 0 for one that was not chosen.
std::vector<float> WeightsFrom(const DrawList& list, const Camera& camera) {
  std::vector<float> weights(list.Lights().size());
  for (const PointLight& light : SelectLights(list, Viewpoint(camera, 1280, 720))) weights[light.index] = light.weight;
  return weights;
}

TEST(Lights, EveryLightThatReachesAPointInViewIsInItsClusterAndFewOthers) {
  Random random(1);
  int reaching = 0, listed = 0, chosen = 0;
  for (int scene = 0; scene < 100; ++scene) {
    DrawList list;
    list.camera = RandomCamera(random);
    AddRandomLights(list, random, 64);
    const Viewpoint view(list.camera, random.Int(50, 3000), random.Int(50, 3000));
    const std::vector<PointLight> lights = SelectLights(list, view);
    const LightClusters clusters(lights, view);
    for (int sample = 0; sample < 500; ++sample) {
      const Vec2 at{random.Float(), random.Float()};
      const float distance = std::pow(10.0f, random.Float(-1, sample % 10 == 0 ? 6 : 1.5f));
      const Vec3 offset = view.RayThrough(Vec2{at.x, 1 - at.y} * view.size) * distance;
      if (view.Depth(offset) < view.nearPlane) continue;
      const auto slice = static_cast<int>(std::log2(distance * distance) * LightClusters::kSlicesPerOctave);
      const LightMask &column = clusters.columns.at(static_cast<int>(at.x * LightClusters::kColumns)),
                      &row = clusters.rows.at(static_cast<int>(at.y * LightClusters::kRows)),
                      &shell = clusters.slices[std::clamp(slice, 0, LightClusters::kSlices - 1)];
      std::vector<bool> inCluster(list.Lights().size());
      for (std::size_t i = 0; i < lights.size(); ++i) {
        inCluster[lights[i].index] = ((column[i / 32] & row[i / 32] & shell[i / 32]) >> i % 32 & 1) != 0;
        listed += inCluster[lights[i].index];
        ++chosen;
      }
      for (std::size_t i = 0; i < inCluster.size(); ++i) {
        const DrawList::Light& light = list.Lights()[i];
        const bool shines = light.color.a > 0 && std::isfinite(light.color.g) && light.range > 1e-3f;
        if (!(shines && Distance(light.position - view.eye, offset) < light.range)) continue;
        ASSERT_TRUE(inCluster[i]) << "scene " << scene << ", light " << i;
        ++reaching;
      }
    }
  }
  EXPECT_GT(reaching, 50000);
  EXPECT_LT(listed, reaching * 3 / 2);
  EXPECT_LT(listed, chosen / 3);
}

TEST(Lights, SixtyFourInViewAlwaysShineFullyHoweverManyThereAre) {
  Random random(2);
  for (const int count : {64, 65, 100, 129, 1000}) {
    for (const char* layout : {"field", "ring", "heap"}) {
      DrawList list;
      list.camera = {{0, 40, 0}, {}};
      for (int i = 0; i < 300; ++i) list.AddLight(list.camera.eye + kUp * 3.0f + random.InSphere(), 1, kPureRed);
      for (int i = 0; i < count; ++i) {
        const Vec2 at = layout[0] == 'h'   ? Vec2{1, 1}
                        : layout[0] == 'r' ? Normalize(random.InCircle())
                                           : random.InCircle();
        list.AddLight(FromGround(at * 10.0f, 0), 2, kPureRed);
      }
      const std::vector<float> weights = WeightsFrom(list, list.camera);
      EXPECT_GE(std::count(weights.begin() + 300, weights.end(), 1.0f), 64) << count << ' ' << layout;
      EXPECT_GE(std::count(weights.begin(), weights.end(), 0.0f), 300 + std::max(count - 128, 0));
    }
  }
}

TEST(Lights, PastTheLimitThoseNearTheTargetAreKept) {
  DrawList list;
  for (int i = 299; i >= 0; --i) list.AddLight({0, 0, static_cast<float>(i)}, 2, kPureRed);
  const std::vector<float> weights = WeightsFrom(list, list.camera);
  EXPECT_TRUE(std::is_sorted(weights.begin(), weights.end()));
  EXPECT_EQ(weights.front(), 0);
  EXPECT_EQ(weights.back(), 1);
}

// The falloff at the point of the view that is nearest to the light.
float PeakInView(const DrawList::Light& light, const Viewpoint& view) {
  const Vec3 at = view.axes.ToLocal(light.position - view.eye);
  const float outside = std::max({0.0f, view.nearPlane - at.z, (std::abs(at.x) - at.z * view.slope.x) / view.secant.x,
                                  (std::abs(at.y) - at.z * view.slope.y) / view.secant.y});
  return outside < light.range ? std::pow(1 - outside * outside / (light.range * light.range), 2.0f) : 0;
}

// The largest change of weight, as a fraction of the light's strength, that shows anywhere in the picture.
float LargestFade(const DrawList& list, const Camera& from, const Camera& to) {
  const std::vector<float> before = WeightsFrom(list, from), after = WeightsFrom(list, to);
  const Viewpoint first(from, 1280, 720), second(to, 1280, 720);
  float largest = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (after[i] == before[i]) continue;
    const float peak = std::min(PeakInView(list.Lights()[i], first), PeakInView(list.Lights()[i], second));
    largest = std::max(largest, std::abs(after[i] - before[i]) * peak);
  }
  return largest;
}

TEST(Lights, PastTheLimitTheyFadeAndNeverPop) {
  Random random(3);
  int fades = 0;
  for (int scene = 0; scene < 40; ++scene) {
    DrawList list;
    list.camera = RandomCamera(random);
    AddRandomLights(list, random, scene % 2 == 0 ? random.Int(100, 600) : 0);
    // In a grid, whole rows come into view at once, and many lights are equally far away.
    for (int i = 0; scene % 2 == 1 && i < 400; ++i)
      list.AddLight(Vec3(i % 20 - 10, 0, i / 20 - 10) * 2.0f, 2, kPureRed);
    const Vec3 move = random.InSphere() * 8.0f, turn = random.InSphere() * 8.0f;
    const auto cameraAt = [&](float time) {
      return Camera{list.camera.eye + move * time, list.camera.target + turn * time, list.camera.fieldOfView};
    };
    // Halving the step toward the larger change finds a jump, however small, whereas a fade comes to nothing.
    for (int step = 0; step < 4; ++step) {
      float from = static_cast<float>(step) / 4, to = from + 0.25f;
      fades += LargestFade(list, cameraAt(from), cameraAt(to)) > 0.1f;
      for (int halving = 0; halving < 16; ++halving) {
        const float middle = (from + to) / 2;
        const bool isEarly =
            LargestFade(list, cameraAt(from), cameraAt(middle)) > LargestFade(list, cameraAt(middle), cameraAt(to));
        (isEarly ? to : from) = middle;
      }
      EXPECT_LT(LargestFade(list, cameraAt(from), cameraAt(to)), 0.004f) << "scene " << scene << " at " << from;
    }
  }
  EXPECT_GT(fades, 80);
}

TEST(Lights, WalkingThroughAHallOfTorchesFadesEachOverManyFrames) {
  DrawList list;
  for (int i = 0; i < 900; ++i) list.AddLight(Vec3(i % 30 - 15, 0.5f, i / 30 - 15) * 4.0f, 5, kPureRed);
  const auto cameraAt = [](int frame) {
    const Vec3 player{0, 1, static_cast<float>(frame) * 0.1f};
    return Camera{player + Yaw(Radians(0.5f) * static_cast<float>(frame)) * Vec3{0, 4, -8}, player};
  };
  float largest = 0;
  for (int frame = 0; frame < 200; ++frame) {
    largest = std::max(largest, LargestFade(list, cameraAt(frame), cameraAt(frame + 1)));
  }
  EXPECT_GT(largest, 0);
  EXPECT_LT(largest, 0.2f);
}

LightLoop LoopFor(const DrawList& list) {
  const Viewpoint view(list.camera, 1280, 720);
  return FrameUniforms(list, view, ShadowView(view, list.environment, 1024)).ChooseLightLoop();
}

TEST(Lights, AFewThatOverlapSkipTheClusters) {
  const auto loopFor = [](int count, float range) {
    DrawList list;
    for (int i = 0; i < count; ++i) list.AddLight(Vec3(i % 4 - 2, 0, i / 4), range, kPureRed);
    return LoopFor(list);
  };
  EXPECT_EQ(loopFor(0, 1), LightLoop::None);
  EXPECT_EQ(loopFor(8, 100), LightLoop::Unrolled);
  EXPECT_EQ(loopFor(8, 0.3f), LightLoop::Clustered);
  EXPECT_EQ(loopFor(9, 100), LightLoop::Clustered);
}

class LightPictures : public Pictures {
 protected:
  void Darken() {
    list.environment.sunColor = list.environment.ambient = colors::kBlack;
    list.environment.fogDistance = list.environment.shadowDistance = 0;
  }

  test::ScratchFolder folder;
};

TEST_F(LightPictures, SixtyFourAllLightShapesAndModels) {
  const std::string square = test::Square().Save(folder);
  const auto spot = [](int i) { return Vec3(i % 8 * 2 - 7, i / 8 * 2 - 7, 0); };
  const auto colorOf = [](int i) { return std::array{kPureRed, kPureGreen, kPureBlue}[i % 3]; };
  for (const bool model : {false, true}) {
    list.Clear();
    list.camera = {{0, 0, 22}, {}};
    Darken();
    if (model) list.AddModel(square, {0, 0, 0}, kNoRotation, 10);
    if (!model) AddBox({0, 0, -0.5f}, {20, 20, 1}, {});
    for (int i = 0; i < 64; ++i) list.AddLight(spot(i) + Vec3{0, 0, 0.4f}, 1, colorOf(i));
    Draw();
    for (int i = 0; i < 64; ++i) {
      const Rgba seen = At(spot(i));
      const std::array<int, 3> parts{seen.r, seen.g, seen.b};
      EXPECT_GT(parts[i % 3], 220) << i;
      EXPECT_EQ(parts[(i + 1) % 3] + parts[(i + 2) % 3], 0) << i;
      EXPECT_TRUE(Shows(spot(i) + Vec3{1, 1, 0}, colors::kBlack)) << i;
    }
  }
}

TEST_F(LightPictures, EachOfAHeapAddsItsLightInEitherLoop) {
  Darken();
  AddBox({0, -0.5f, 0}, {20, 1, 20});
  list.AddLight({0, 1, 0}, 3, kPureGreen);
  Draw();
  const Image one = picture;
  for (const int count : {5, 8, 9, 64}) {
    list.Clear();
    Darken();
    AddBox({0, -0.5f, 0}, {20, 1, 20});
    for (int i = 0; i < count; ++i) list.AddLight({0, 1, 0}, 3, kPureGreen.WithAlpha(1 / static_cast<float>(count)));
    Draw();
    EXPECT_LE(LargestDifference(picture, one), 1) << count;
  }
  EXPECT_GT(At({0, 0, 0}).g, 150);
}

TEST_F(LightPictures, OnesThatAreNotFiniteAreIgnoredAndAnEndlessOneLightsEverything) {
  Darken();
  AddBox({0, -0.5f, 0}, {20, 1, 20});
  list.AddLight({0, 50, 0}, kEndless, kPureGreen);
  Draw();
  const Image alone = picture;
  EXPECT_GT(At({0, 0, 0}).g, 150);
  for (const float bad : {kNoNumber, kEndless, -kEndless}) {
    list.AddLight({bad, 1, 0}, 5, kPureRed);
    list.AddLight({0, 1, 0}, 5, {bad, 0, 0});
    list.AddLight({0, 1, 0}, 5, {1, 0, 0, bad});
  }
  list.AddLight({0, 1, 0}, kNoNumber, kPureRed);
  Draw();
  EXPECT_EQ(LargestDifference(picture, alone), 0);
}

TEST_F(LightPictures, ClustersGiveThePictureOfALoopOverEveryLight) {
  const std::string square = test::Square("'doubleSided':true").Save(folder);
  Random random(4);
  for (const Quality& quality : {kLowQuality, Quality{.shadowMapSize = 64, .fineDetail = false}}) {
    window.reset();
    std::vector<std::pair<DrawList, Image>> frames;
    for (int scene = 0; scene < 12; ++scene) {
      list.Clear();
      list.camera = RandomCamera(random);
      Darken();
      AddBox({0, -12.5f, 0}, {3000, 1, 3000}, {});
      for (int i = 0; i < 12; ++i) {
        const Color color = colors::kWhite.WithAlpha(i % 4 == 0 ? 0.7f : 1);
        list.AddShape(static_cast<Primitive>(i % 5), random.InSphere() * 12.0f, kNoRotation, Vec3(4), {color});
        list.AddModel(square, random.InSphere() * 12.0f, Yaw(random.Float(0, 6)), 2, {color});
      }
      AddRandomLights(list, random, scene % 3 == 0 ? 400 : 60);
      ASSERT_EQ(LoopFor(list), LightLoop::Clustered) << scene;
      Draw(quality);
      frames.emplace_back(list, picture);
    }
    EditedRenderer bruteForce(quality, "#define CLUSTERED\n", "#define UNROLLED kMaxLights\n");
    for (const auto& [frame, seen] : frames) {
      EXPECT_LE(LargestDifference(bruteForce.Draw(frame, kWidth, kHeight), seen), 1);
    }
    EXPECT_GT(bruteForce.EditCount(), 0);
  }
}

}  // namespace
}  // namespace butai::render
