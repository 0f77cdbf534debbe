#include <limits>

#include "assets/checks.hpp"
#include "assets/library.hpp"
#include "butai/stage.hpp"
#include "platform/log.hpp"
#include "support/misuse.hpp"

namespace butai::test {
namespace {

static_assert(std::is_trivially_copyable_v<Model> && sizeof(Model) <= 96 && sizeof(AssetName) == 4);

TEST(AssetName, IsItsTextHoweverManyThereAre) {
  const AssetName later = "names/z", earlier = std::string("names/a");
  const std::string_view text = later.Text();
  for (int i = 0; i < 3000; ++i) ASSERT_EQ(AssetName(std::to_string(i)).Text(), std::to_string(i));
  EXPECT_EQ(AssetName(text), later);
  EXPECT_TRUE(later == "names/z" && text == later && later != std::string("names/a"));
  EXPECT_TRUE(earlier < later && !(later < earlier));
  EXPECT_EQ(AssetName(""), AssetName());
  EXPECT_EQ((AssetNames{"a", "b"}), AssetNames().With("a").With("b").With("a"));
}

struct Held : GameObject {
  Vec3 seenInTick{};
  void OnUpdate(float /*dt*/) override { seenInTick = DrawnTransform().position; }
  void OnDraw(DrawList& list) const override { list.AddGlow(DrawnTransform().position, 1, colors::kRed); }
};

class Animating : public testing::Test {
 protected:
  void Wait(int ticks) {
    for (int i = 0; i < ticks; ++i) stage.Step();
  }
  const DrawList& Draw(float blend = 1) {
    list.Clear();
    stage.Draw(list, blend);
    return list;
  }
  Vec3 Hand(float blend = 1) {
    const auto pose = Draw(blend).PoseOf(list.Models()[0]);
    const assets::ModelData& data = assets::GetModel(model.file);
    return Posed(data, {pose.begin(), pose.end()})[FindNode(data, "Hand")].origin;
  }

  ScratchFolder folder;
  Stage stage;
  DrawList list;
  GameObject& arm = stage.AddGameObject();
  Model& model = arm.AddComponent(Model{.file = Arm().Save(folder)});
  Animator& animator = arm.AddComponent(Animator("Slide"));
};

TEST_F(Animating, PlayingEveryTickIsHarmlessAndAChangeOfSpeedMakesNoJump) {
  for (int tick = 0; tick < 30; ++tick) {
    animator.Play("Slide", {.speed = tick < 18 ? 1.0f : 2.0f});
    Wait(1);
  }
  EXPECT_TRUE(IsAt(Hand(), {7, 2, 0}));
  animator.Restart("Slide", {.fade = 0, .start = 0.1f});
  EXPECT_TRUE(IsAt(Hand(), {1, 2, 0}));
}

TEST_F(Animating, ADurationStretchesTheClip) {
  animator.Play("Slide", {.loop = false, .duration = 0.5f});
  Wait(15);
  EXPECT_TRUE(IsAt(Hand(), {5, 2, 0}));
  Wait(30);
  EXPECT_TRUE(IsAt(Hand(), {10, 2, 0}));
}

TEST_F(Animating, FramesLieBetweenTicksButStandStillInAPause) {
  Wait(6);
  EXPECT_TRUE(IsAt(Hand(0.5f), {5.5f / 6, 2, 0}));
  stage.SetPaused(true);
  Wait(3);
  EXPECT_TRUE(IsAt(Hand(0.2f), {1, 2, 0}));
  stage.SetPaused(false);
  arm.SetEnabled(false);
  Wait(3);
  EXPECT_TRUE(IsAt(Hand(0.2f), {1, 2, 0}));
}

TEST_F(Animating, AFadeIsHalfDoneHalfwayAndThenLeavesOneClip) {
  Wait(12);
  animator.Play("Bend", {.speed = 0, .fade = 0.2f});
  Wait(6);
  EXPECT_TRUE(IsAt(Hand(), {1.5f, 2, 0}));
  Wait(7);
  EXPECT_TRUE(IsAt(Hand(), {0, 2, 0}));
  EXPECT_EQ(list.PoseOf(list.Models()[0]).size(), 1u);
}

TEST_F(Animating, AFadeThatInterruptsAnotherMakesNoJump) {
  Wait(30);
  for (const char* clip : {"Bend", "", "Slide", "Bend", "Slide", ""}) {
    const Vec3 before = Hand();
    animator.Play(clip, {.fade = 0.3f, .start = 0.5f});
    EXPECT_TRUE(IsAt(Hand(), before)) << clip;
    Wait(1);
    EXPECT_TRUE(IsAt(Hand(0), before)) << clip;
    Wait(3);
    EXPECT_FALSE(IsAt(Hand(), before, 0.01f)) << clip;
  }
}

TEST_F(Animating, WeightsAddUpToOneUnderRandomPlays) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    animator.Restart(round % 2 == 0 ? "Bend" : "Slide", {.fade = random.Float(0, 0.5f)});
    Wait(random.Int(0, 4));
    float total = 0;
    for (const ClipTime& at : animator.Pose(random.Float())) total += at.weight;
    ASSERT_NEAR(total, 1, 1e-4f);
  }
  EXPECT_MISUSE(animator.Play("Bend", {.speed = std::numeric_limits<float>::infinity()}), "not a finite number");
}

TEST_F(Animating, ASnapshotHoldsAFade) {
  Wait(20);
  animator.Play("Bend");
  Wait(4);
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  Wait(3);
  const Vec3 hand = Hand();
  const std::uint64_t hash = stage.Hash();
  const AssetName file = model.file;
  Stage copy;
  copy.RestoreSnapshot(snapshot);
  for (int i = 0; i < 3; ++i) copy.Step();
  EXPECT_EQ(copy.Hash(), hash);
  list.Clear();
  copy.Draw(list);
  const auto pose = list.PoseOf(list.Models()[0]);
  EXPECT_EQ(Posed(assets::GetModel(file), {pose.begin(), pose.end()})[FindNode(assets::GetModel(file), "Hand")].origin,
            hand);
}

TEST_F(Animating, AnAttachedObjectAndItsChildrenAreDrawnAtTheJointAndSimulatedAtTheParent) {
  arm.SetPosition({100, 0, 0});
  model.offset = {0, -1, 0};
  model.scale = 2;
  model.turn = kPi / 2;
  auto& sword = stage.AddGameObject<Held>();
  AttachToJoint(sword, arm, "Hand", {.position = {0, 0.5f, 0}});
  GameObject& gem = stage.AddGameObject();
  gem.AddComponent(Model{});
  AttachToJoint(gem, sword, {}, {.position = {0, 1, 0}});
  animator.Play("Bend", {.loop = false});
  Wait(70);
  EXPECT_TRUE(IsAt(Draw().Glows()[0].position, {100, 1, 3}));
  EXPECT_TRUE(IsAt(list.Shapes()[0].position, {100, 1, 5}));
  EXPECT_TRUE(IsAt(list.Shapes()[0].size, {2, 2, 2}));
  Wait(1);
  EXPECT_TRUE(IsAt(sword.Position(), {100, 0.5f, 0}));
  EXPECT_EQ(sword.seenInTick, sword.Position());

  sword.SetParent({});
  EXPECT_TRUE(IsAt(Draw().Glows()[0].position, {100, 0.5f, 0}));
}

TEST_F(Animating, ARigInCentimetresDoesNotShrinkWhatItHolds) {
  model.file = Arm().With("'name':'Root'", "'name':'Root','scale':[0.01,0.01,0.01]").Save(folder, "small.glb");
  AttachToJoint(stage.AddGameObject<Held>(), arm, "Hand", {.position = {0, 1, 0}});
  EXPECT_TRUE(IsAt(Draw().Glows()[0].position, {0, 1.02f, 0}));
}

TEST_F(Animating, TicksReadNoFile) {
  model.file = platform::ToUtf8(folder.Path("gone.glb"));
  AttachToJoint(stage.AddGameObject<Held>(), arm, "Hand");
  platform::LogListener log;
  Wait(3);
  EXPECT_TRUE(log.Take().empty());
  Draw();
  EXPECT_TRUE(IsOneMessageWith(log.Take(), "gone.glb"));
  EXPECT_FALSE(LoadModel(model.file).isLoaded);
}

TEST_F(Animating, LoadModelSaysWhatAFileHolds) {
  const ModelInfo info = LoadModel(model.file);
  EXPECT_TRUE(info.isLoaded && IsAt(info.low, {-0.3f, 0, 0}) && IsAt(info.high, {0.3f, 2, 0}));
  EXPECT_EQ(info.triangles, 4u);
  EXPECT_TRUE(info.clips.size() == 2 && info.clips[1].name == "Slide" && info.clips[1].seconds == 1);
  EXPECT_EQ(info.nodes, (std::vector<std::string>{"Root", "Skin", "Elbow", "Hand"}));
}

}  // namespace
}  // namespace butai::test
