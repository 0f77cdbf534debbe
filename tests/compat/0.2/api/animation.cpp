// What an Animator takes from a model, and which clips a Fighter plays.
#include <gtest/gtest.h>

#include "arena.hpp"

namespace compat::animation {

using namespace arena;

struct Puppet : GameObject {
  std::vector<std::string> markers;

  void OnCreate() override { AddComponent(Model{.file = kRig}); }
  void OnEvent(const Event& event) override {
    if (const auto* marker = event.As<Animator::Marker>()) markers.emplace_back(marker->name.Text());
  }
};

class Animators : public testing::Test {
 protected:
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  [[nodiscard]] Vec3 Hand() const { return animator.JointTransform("Hand").position; }

  Stage stage;
  Puppet& puppet = stage.AddGameObject<Puppet>();
  Animator& animator = puppet.AddComponent(Animator());
};

TEST_F(Animators, SendMarkersAndEnd) {
  EXPECT_EQ(animator.ClipSeconds("Cut"), 1);
  animator.AddMarker({.name = "half", .clip = "Cut", .seconds = 0.5f});
  animator.Play("Cut", {.loop = false, .fade = 0});
  Wait(20);
  EXPECT_TRUE(puppet.markers.empty() && !animator.HasEnded());
  Wait(50);
  EXPECT_EQ(puppet.markers, std::vector<std::string>{"half"});
  EXPECT_TRUE(animator.HasEnded());
  EXPECT_LT(Distance(Hand(), {0.5f, 0, 0}), 0.01f);
}

TEST_F(Animators, MoveTheObjectOnlyWithRootMotion) {
  for (const bool rootMotion : {false, true}) {
    animator.Restart("Step", {.loop = false, .fade = 0, .rootMotion = rootMotion});
    Wait(70);
    EXPECT_NEAR(puppet.Position().z, rootMotion ? 2 : 0, 0.1f);
    EXPECT_NEAR(Hand().z, 2.5f, 0.1f);
  }
}

TEST_F(Animators, PlayAndStopALayer) {
  animator.Play("Step", {.loop = false, .fade = 0});
  Wait(30);
  animator.Play("Cut", {.loop = false, .layer = "Shoulder"});
  Wait(40);
  EXPECT_TRUE(animator.Clip() == "Step" && animator.HasEnded() && !animator.HasLayerEnded("Shoulder"));
  Wait(30);
  EXPECT_TRUE(animator.HasLayerEnded("Shoulder"));
  EXPECT_LT(Distance(Hand(), {0.5f, 0, 2}), 0.01f);
  animator.StopLayer("Shoulder", 1);
  Wait(30);
  EXPECT_NEAR(Hand().x, 0.3f, 0.18f);
  Wait(40);
  EXPECT_LT(Distance(Hand(), {0, 0, 2.5f}), 0.01f);
}

TEST_F(Animators, BlendTheNearestClips) {
  for (const float value : {1.2f, 1.8f}) {
    for (int tick = 0; tick < 30; ++tick) {
      animator.Blend({Animator::BlendPoint{.clip = "Cut", .value = 1}, {"Step", 2}}, value);
      Wait(1);
    }
    EXPECT_EQ(animator.Clip(), value < 1.5f ? "Cut" : "Step");
  }
}

TEST(Blends, ShiftAClipByItsPhase) {
  for (const float phase : {0.0f, 0.5f}) {
    Stage stage;
    Animator& animator = stage.AddGameObject<Puppet>().AddComponent(Animator());
    for (int tick = 0; tick < 15; ++tick) {
      animator.Blend({{"Step", 1}, {.clip = "Cut", .value = 2, .phase = phase}}, 2, {.fade = 0});
      stage.Step();
    }
    EXPECT_NEAR(animator.JointTransform("Hand").position.x, phase == 0 ? -0.35f : 0.35f, 0.15f);
  }
}

TEST_F(Animators, TakeClipsFromOtherFiles) {
  EXPECT_ANY_THROW(static_cast<void>(animator.ClipSeconds("Lift")));
  puppet.GetComponent<Model>().clipFiles = {COMPAT_FILES "/wave.glb"};
  EXPECT_EQ(animator.ClipSeconds("Lift"), 0.5f);
  animator.Play("wave", {.loop = false, .fade = 0});
  Wait(40);
  EXPECT_LT(Distance(Hand(), {0, 0.5f, 0}), 0.01f);
}

TEST(MoveClips, PlayOnTheWholeBodyOrOnALayer) {
  for (const bool hasLayer : {false, true}) {
    Arena arena(combat::Move{.name = "Cut", .clip = "Cut", .layer = hasLayer ? "Shoulder" : "", .windUp = 1});
    const auto& animator = arena.hero.GetComponent<Animator>();
    arena.Attack(20);
    EXPECT_EQ(animator.Clip() == "Cut", !hasLayer);
    EXPECT_LT(animator.JointTransform("Hand").position.x, -0.2f);
  }
}

TEST(MoveClips, ShowEachStance) {
  const auto clipAfter = [](combat::StanceClips clips, void (*act)(Unit&)) {
    clips.walk = {{"Step", 1}};
    Arena arena({{.name = "Cut"}}, {}, clips);
    const auto& animator = arena.hero.GetComponent<Animator>();
    EXPECT_EQ(animator.Clip(), "Step");
    act(arena.hero);
    arena.Wait(20);
    return animator.Clip() == "Cut";
  };
  const auto jump = [](Unit& unit) { unit.GetFighter().Jump(); };
  const auto hurt = [](Unit& unit) { unit.Send(unit, combat::Blow{.damage = 1}); };
  const auto kill = [](Unit& unit) { unit.Send(unit, combat::Blow{.damage = 1000}); };
  EXPECT_TRUE(clipAfter({.jump = "Cut"}, jump));
  EXPECT_TRUE(clipAfter({.stagger = "Cut"}, hurt));
  EXPECT_TRUE(clipAfter({.death = "Cut"}, kill));
  EXPECT_FALSE(clipAfter({.stagger = "Cut", .death = "Cut"}, jump));
}

}  // namespace compat::animation
