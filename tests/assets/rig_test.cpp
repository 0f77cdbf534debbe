// Blends, layers, clips from other files, and all that the simulation takes from a model.
#include "assets/checks.hpp"
#include "assets/library.hpp"
#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::test::rigs {
namespace {

// The Arm with a clip Trot, which is Bend in half the time, and Rest, which lasts 3 s.
GltfWriter Walker() {
  GltfWriter file = Arm();
  file.Add(1, {0, 0.5f});
  file.Add(1, {0, 3});
  file.Add(4, {0, 0, 0, 1, 0, 0, 0, 1});
  return file.With("'animations':[", R"('animations':[
    {'name':'Trot','samplers':[{'input':7,'output':5}],'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]},
    {'name':'Rest','samplers':[{'input':8,'output':9}],'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]},)");
}

// As Mixamo gives one: no mesh, a prefix on its joints, and a clip with a name that says nothing.
GltfWriter ClipAlone(const std::string& elbow = "rig:Elbow") {
  GltfWriter file;
  file.Add(1, {0, 2});
  file.Add(4, {0, 0, 0, 1, 0, 0, -0.70710678f, 0.70710678f});
  file.Add(3, {0, 4, 0, 0, 8, 0});
  file.rest = "'nodes':[{'name':'" + elbow + R"(','translation':[0,4,0]}],'animations':[{'name':'mixamo.com',
    'samplers':[{'input':0,'output':1},{'input':0,'output':2}],
    'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},{'sampler':1,'target':{'node':0,'path':'translation'}}]}])";
  return file;
}

struct Listener : GameObject {
  std::string heard;

  void OnEvent(const Event& event) override {
    if (const auto* marker = event.As<Animator::Marker>()) heard += marker->name.Text();
  }
};

class Rigged : public testing::Test {
 protected:
  explicit Rigged(int rate = 60)
      : stage({.ticksPerSecond = rate, .readFile = [this](const std::string& path) {
                 read.push_back(path);
                 return platform::TryReadFile(path);
               }}) {}
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  std::vector<ClipTime> DrawnPose(float blend = 1) {
    DrawList list;
    stage.Draw(list, blend);
    const auto pose = list.PoseOf(list.Models()[0]);
    return {pose.begin(), pose.end()};
  }
  // In model space.
  Vec3 DrawnHand() {
    const auto skeleton = assets::ShareSkeleton(model.file, model.clipFiles);
    std::vector<assets::ClipSample> samples;
    assets::FindSamples(*skeleton, DrawnPose(), samples);
    return assets::PoseNode(*skeleton, samples, assets::FindNode(*skeleton, "Hand")).origin;
  }

  std::vector<std::string> read;
  ScratchFolder folder;
  Stage stage;
  Listener& arm = stage.AddGameObject<Listener>();
  Model& model = arm.AddComponent(Model{.file = Walker().Save(folder)});
  Animator& animator = arm.AddComponent(Animator());
};

const std::array<Animator::BlendPoint, 3> kGaits{{{"Rest", 0}, {"Bend", 1}, {"Trot", 3}}};

TEST_F(Rigged, ABlendKeepsItsClipsInStepAtAnyValueAndNeverJumps) {
  Random random(3);
  float value = 0;
  std::optional<double> lastPhase;
  for (int tick = 0; tick < 600; ++tick) {
    if (tick % 20 == 0) value = random.Float(0.2f, 4);
    animator.Blend(kGaits, value);
    stage.Step();
    for (const float blend : {0.5f, 1.0f}) {
      std::vector<ClipTime> pose = DrawnPose(blend);
      std::erase_if(pose, [](const ClipTime& at) { return at.clip == "Rest"; });
      ASSERT_FALSE(pose.empty());
      EXPECT_EQ(pose.front().time, pose.back().time);
      EXPECT_NEAR(pose[0].time - lastPhase.value_or(pose[0].time), 0.012, 0.0121)
          << "it goes on, by half a tick's step";
      lastPhase = pose[0].time;
    }
  }
  EXPECT_EQ(read, std::vector<std::string>{}) << "the stage needs no art for it";
}

TEST_F(Rigged, ABlendHasThePaceOfItsClipsAndSpeedsUpPastItsLastPoint) {
  for (const auto& [value, lapsPerSecond] : {std::pair{0.5f, 1.0}, {1, 1}, {2, 1.5}, {3, 2}, {6, 4}}) {
    animator.Blend(kGaits, value, {.fade = 0});
    const auto laps = [&] {
      const std::vector<ClipTime> pose = DrawnPose();
      return pose[pose[0].inLengths ? 0 : 1].time;
    };
    const double before = laps();
    Wait(60);
    EXPECT_NEAR(laps() - before, lapsPerSecond, 1e-4) << value;
  }
  EXPECT_EQ(animator.Clip(), "Trot");
  EXPECT_EQ(animator.Pose()[0].clip, "Trot");
  EXPECT_MISUSE(animator.Blend({{"Bend", 1}, {"Trot", 1}}, 1), "that of \"Trot\" does not");
}

TEST_F(Rigged, ALayerMovesItsOwnJointsAloneAndFadesBothWays) {
  animator.Play("Slide", {.loop = false});
  Wait(60);
  animator.Play("Bend", {.loop = false, .fade = 0, .layer = "Elbow"});
  Wait(60);
  EXPECT_TRUE(IsAt(DrawnHand(), {9, 1, 0}));
  EXPECT_TRUE(animator.HasLayerEnded("Elbow"));
  animator.StopLayer("Elbow", 1);
  Wait(30);
  EXPECT_TRUE(IsAt(DrawnHand(), {10 - 0.70711f, 1.70711f, 0}, 1e-3f));
  Wait(32);
  EXPECT_EQ(DrawnPose().size(), 1U);
  animator.Play("Bend", {.loop = false, .fade = 0, .start = 1, .layer = "Hand"});
  EXPECT_TRUE(IsAt(DrawnHand(), {10, 2, 0})) << "the elbow is not below the hand";
}

TEST_F(Rigged, AClipFromAnotherFileGoesByItsFilesNameAndKeepsTheModelsProportions) {
  model.clipFiles = {ClipAlone().Save(folder, "wave.glb")};
  animator.Play("wave", {.loop = false});
  Wait(120);
  EXPECT_TRUE(IsAt(DrawnHand(), {1, 2, 0}));
  EXPECT_TRUE(read.empty());
  EXPECT_EQ(animator.ClipSeconds("mixamo.com"), 2);
  EXPECT_TRUE(IsAt(animator.JointTransform("Hand").position, {1, 2, 0}));
  EXPECT_EQ(read.size(), 2U);

  model.clipFiles = {ClipAlone("Tail").Save(folder, "wag.glb")};
  EXPECT_THROW(static_cast<void>(animator.ClipSeconds("wag")), InputError);
}

TEST_F(Rigged, AJointIsWhereItIsDrawn) {
  arm.GetComponent<Transform>() = {{1, 2, 3}, Yaw(1), 2};
  model.offset = {0, -1, 0};
  model.turn = 0.5f;
  GameObject& held = stage.AddGameObject();
  held.AddComponent(Model{});
  AttachToJoint(held, arm, "Hand");
  animator.Play("Bend");
  for (int tick = 0; tick < 90; ++tick) {
    if (tick == 40) animator.Blend(kGaits, 2);
    stage.Step();
    DrawList list;
    stage.Draw(list);
    EXPECT_TRUE(IsAt(animator.JointTransform("Hand").position, list.Shapes()[0].position));
  }
  EXPECT_EQ(read.size(), 1U);
  EXPECT_MISUSE(static_cast<void>(animator.JointTransform("hand")), R"(did you mean "Hand")");
}

TEST_F(Rigged, AMissingFileIsAnErrorOnlyForAGameThatAsksOfIt) {
  model.file = "no such model.glb";
  animator.Blend(kGaits, 1);
  animator.Play("Bend", {.layer = "Elbow"});
  Wait(10);
  EXPECT_THROW(static_cast<void>(animator.ClipSeconds("Bend")), InputError);
}

TEST_F(Rigged, TheBuffersOfAGltfFileGoThroughTheStageAndASnapshotKeepsTheOldModel) {
  const GltfWriter file = Walker();
  model.file = platform::ToUtf8(folder.Write("split.gltf", file.Json("split.bin")));
  folder.Write("split.bin", file.buffer);
  EXPECT_EQ(animator.ClipSeconds("Rest"), 3);
  EXPECT_TRUE(read.back().ends_with("split.bin"));
  Snapshot before;
  stage.TakeSnapshot(before);

  std::string longer = file.buffer;
  const float three = 3;
  const float five = 5;
  longer.replace(longer.rfind(std::string(reinterpret_cast<const char*>(&three), 4)), 4,
                 reinterpret_cast<const char*>(&five), 4);
  folder.Write("split.bin", longer);
  const Handle<> handle = arm;
  stage.AddScene("again", [name = model.file](Stage& s) {
    GameObject& object = s.AddGameObject();
    object.AddComponent(Model{.file = name});
    EXPECT_EQ(object.AddComponent(Animator()).ClipSeconds("Rest"), 5);
  });
  stage.ChangeScene("again");
  stage.RestoreSnapshot(before);
  EXPECT_EQ(stage.Get(handle).GetComponent<Animator>().ClipSeconds("Rest"), 3);
}

TEST_F(Rigged, ASavedModelIsDrawnAnewAndADamagedOneStaysAsItWas) {
  animator.Play("Bend", {.speed = 0});
  const auto save = [&](const std::string& bytes) {
    const std::filesystem::path path = folder.Path("model.glb");
    const auto time = std::filesystem::last_write_time(path);
    folder.Write("model.glb", bytes);
    std::filesystem::last_write_time(path, time + std::chrono::seconds(2));
    EXPECT_EQ(std::ranges::count(assets::ReloadSavedModels(), model.file.Text()), 0) << "it may be half written";
    return std::ranges::count(assets::ReloadSavedModels(), model.file.Text());
  };
  EXPECT_TRUE(IsAt(DrawnHand(), {0, 2, 0}));
  EXPECT_EQ(save(Walker().With("'Hand','translation':[0,1,0]", "'Hand','translation':[0,4,0]").Glb()), 1);
  EXPECT_TRUE(IsAt(DrawnHand(), {0, 5, 0}));
  EXPECT_EQ(save("glTF"), 0);
  EXPECT_TRUE(IsAt(DrawnHand(), {0, 5, 0}));
}

class RiggedAtRate : public Rigged, public testing::WithParamInterface<int> {
 protected:
  RiggedAtRate() : Rigged(GetParam()) {}
};

TEST_P(RiggedAtRate, EachMarkerComesOnceInEachLap) {
  for (const auto& [name, seconds] : {std::pair{"a", 0.0f}, {"b", 0.5f}}) animator.AddMarker({name, "Bend", seconds});
  animator.AddMarker({"!", "Trot", 0.5f});
  animator.Play("Bend");
  Wait(GetParam() * 28 / 10);
  EXPECT_EQ(std::exchange(arm.heard, ""), "ababab");
  stage.HitStop(arm, 1);
  animator.Restart("Trot", {.loop = false, .duration = 0.1f});
  Wait(GetParam());
  EXPECT_FALSE(animator.HasEnded());
  Wait(GetParam());
  EXPECT_EQ(std::exchange(arm.heard, ""), "!");
  EXPECT_TRUE(animator.HasEnded());
  // At 1.25 laps a second, and with Bend as the main clip.
  animator.Blend(kGaits, 1.5f);
  Wait(GetParam() * 22 / 10);
  EXPECT_EQ(arm.heard, "ababab");
  EXPECT_MISUSE(animator.AddMarker({"late", "Bend", 1.5f}), "lasts 1.0");
}

TEST_P(RiggedAtRate, RootMotionMovesTheBodyAsFarAsTheClipGoesAndThePictureStaysOnIt) {
  AddFloor(stage, {100, 100});
  arm.GetComponent<Transform>() = {{0, 0.5f, 0}, Yaw(-kPi / 2)};
  model.scale = 0.5f;
  arm.AddComponent(Collider::Sphere(0.5f));
  arm.AddComponent(PlayerControl());
  Input pushed;
  pushed.pads[0].move = {1, 0};
  animator.Play("Slide", {.fade = 0, .rootMotion = true});
  for (int tick = 0; tick < GetParam() * 5 / 2; ++tick) {
    stage.Step(pushed);
    EXPECT_TRUE(IsAt(animator.JointTransform("Root").position, arm.Position()));
  }
  EXPECT_TRUE(IsAt(arm.Position(), {0, 0.5f, 12.5f}, 0.01f));

  AddBox(stage, {.size = {10, 5, 1}, .position = {0, 0, 16}});
  animator.Restart("Slide", {.loop = false, .rootMotion = true});
  Wait(GetParam() + 2);
  EXPECT_NEAR(arm.Position().z, 15, 0.02f);
  for (int tick = 0; tick < GetParam(); ++tick) stage.Step(pushed);
  EXPECT_NEAR(std::abs(arm.Position().x), 6, 0.05f) << "the player has it back";
}

INSTANTIATE_TEST_SUITE_P(, RiggedAtRate, testing::Values(30, 60, 240));

}  // namespace
}  // namespace butai::test::rigs
