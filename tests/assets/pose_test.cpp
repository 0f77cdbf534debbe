#include <cmath>

#include "assets/checks.hpp"

namespace butai::test {
namespace {

Vec3 HandOf(const assets::ModelData& model, const std::vector<ClipTime>& pose) {
  return Posed(model, pose)[FindNode(model, "Hand")].origin;
}

Vec3 HandAtAngle(float radians) { return {-std::sin(radians), 1 + std::cos(radians), 0}; }

TEST(Pose, ARotationTurnsAtAnEvenPaceTheShortWayRound) {
  GltfWriter file = Arm();
  file.Add<std::int16_t>(4, {0, 0, 0, 32767, 0, 0, -23170, -23170}, ",'normalized':true");
  for (const std::string& bytes : {file.Glb(), file.With("'output':5", "'output':7").Glb()}) {
    const assets::ModelData model = ReadClean(bytes);
    for (const float time : {0.0f, 0.1f, 0.25f, 0.9f}) {
      EXPECT_TRUE(IsAt(HandOf(model, {{"Bend", 1, time}}), HandAtAngle(time * 1.5707963f))) << time;
    }
  }
}

TEST(Pose, VerticesFollowTheirJointsByWeight) {
  const std::vector<Vec3> corners = Corners(ReadClean(Arm().Glb()), {{"Bend", 1, 1, false}});
  EXPECT_TRUE(IsAt(corners[0], {-0.3f, 0, 0}));
  EXPECT_TRUE(IsAt(corners[2], {-0.15f, 0.85f, 0}));
  EXPECT_TRUE(IsAt(corners[8], {-1, 0.7f, 0}));
}

TEST(Pose, AClipLoopsOrStaysAtItsEnds) {
  const assets::ModelData model = ReadClean(Arm().Glb());
  EXPECT_TRUE(IsAt(HandOf(model, {{"Slide", 1, 1e7 + 0.25}}), {2.5f, 2, 0}));
  EXPECT_TRUE(IsAt(HandOf(model, {{"Slide", 1, -0.25}}), {7.5f, 2, 0}));
  EXPECT_TRUE(IsAt(HandOf(model, {{"Slide", 1, 3.25, false}}), {10, 2, 0}));
  EXPECT_TRUE(IsAt(HandOf(model, {{"Slide", 1, -1, false}}), {0, 2, 0}));
}

TEST(Pose, StepsAndSplinesFollowTheirFormulas) {
  GltfWriter file = Arm();
  file.Add(1, {1, 3});
  file.Add(3, {99, 0, 0, 1, 0, 0, 30, 0, 0, -4, 0, 0, 2, 0, 0, 99, 0, 0});
  const auto slide = [&](const char* sampler) { return ReadClean(file.With("'input':4,'output':6", sampler).Glb()); };
  const assets::ModelData steps = slide("'input':7,'output':6,'interpolation':'STEP'");
  EXPECT_EQ(HandOf(steps, {{"Slide", 1, 2.99}}).x, 0);
  EXPECT_EQ(HandOf(steps, {{"Slide", 1, 3, false}}).x, 10);
  EXPECT_EQ(HandOf(steps, {{"Slide", 1, 1, false, true}}).x, 10) << "one length is three seconds";

  const assets::ModelData spline = slide("'input':7,'output':8,'interpolation':'CUBICSPLINE'");
  EXPECT_EQ(HandOf(spline, {{"Slide", 1, 0.5}}).x, 1);
  for (const float t : {0.0f, 0.3f, 0.8f, 1.0f}) {
    const float t2 = t * t, t3 = t2 * t;
    const float x =
        (2 * t3 - 3 * t2 + 1) * 1 + 2 * (t3 - 2 * t2 + t) * 30 + (-2 * t3 + 3 * t2) * 2 + 2 * (t3 - t2) * -4;
    EXPECT_TRUE(IsAt(HandOf(spline, {{"Slide", 1, 1 + 2 * t, false}}), {x, 2, 0})) << t;
    EXPECT_LT(x, spline.maxRadius);
  }
}

TEST(Pose, ABlendTakesTheRestPoseForWhatAClipLeavesAlone) {
  const assets::ModelData model = ReadClean(Arm().Glb());
  EXPECT_TRUE(IsAt(HandOf(model, {{"Bend", 2, 1, false}, {"Slide", 2, 0.4}}), HandAtAngle(0.7853982f) + Vec3{2, 0, 0}));
}

}  // namespace
}  // namespace butai::test
