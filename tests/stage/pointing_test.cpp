#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::pointing_test {

TEST(Pointing, ProjectingUndoesPointingAndTheStickFollowsThePicture) {
  Random random(3);
  Stage stage;
  Camera& camera = stage.GetCamera();
  for (int round = 0; round < 200; ++round) {
    camera.target = FromGround(random.InCircle() * 50.0f);
    const Vec2 aside = round % 4 == 0 ? Vec2(0) : random.InCircle() * 10.0f;  // Often straight down.
    camera.eye = camera.target + FromGround(aside, 20);
    const Vec2 pointer = random.InCircle();
    const Vec3 ground = camera.GroundUnder(pointer, 1).value();
    EXPECT_EQ(ground.y, 1);
    EXPECT_LT(Distance(camera.Project(ground).value(), pointer), 1e-3f);
    for (const Vec2 stick : {Vec2(1, 0), Vec2(0, 1)}) {
      EXPECT_GT(Dot(Normalize(camera.Project(camera.target + stage.CameraRelative(stick)).value()), stick), 0.99f);
    }
  }
}

TEST(Pointing, TheTopOfThePictureIsHalfTheFieldOfViewUp) {
  const Camera camera{.eye = {0, 2, 0}, .target = {0, 2, 5}, .fieldOfView = Radians(90)};
  EXPECT_LT(Distance(camera.DirectionThrough({0, 1}), Normalize(Vec3(0, 1, 1))), 1e-5f);
  EXPECT_LT(Distance(camera.GroundUnder({1, -1}).value(), Vec3(-2, 0, 2)), 1e-5f);
  EXPECT_FALSE(camera.GroundUnder({0, 0}));
  EXPECT_FALSE(camera.GroundUnder({0, 0.5f}));
  EXPECT_FALSE(camera.Project({0, 2, -1}));
}

struct Above : CameraRig {
  bool Aim(Camera& camera) override {
    camera.eye = {0, 30, 0};
    return false;
  }
};

TEST(Pointing, ARigTakesTheCameraAsItIsAdded) {
  Stage stage;
  stage.AddGameObject<Above>();
  EXPECT_EQ(stage.GetCamera().eye, Vec3(0, 30, 0));
}

TEST(Pointing, WhatARayHitsCanBeNarrowed) {
  Stage stage;
  const FixedBox& floor = AddFloor(stage, {9, 9});
  const Handle<> hit = stage.Raycast(kUp, -kUp).value().object;
  EXPECT_EQ(stage.Get(hit).As<FixedBox>(), &floor);
  EXPECT_EQ(stage.Get(hit).As<Above>(), nullptr);
}

struct Meddler : GameObject {
  Handle<> victim;
  void OnDraw(DrawList& /*list*/) const override {
    victim.IsNull() ? void(GetStage().AddGameObject()) : Get(victim).Destroy();
  }
};

TEST(Drawing, MayNotAddOrDestroyObjects) {
  Stage stage;
  auto& meddler = stage.AddGameObject<Meddler>();
  DrawList list;
  EXPECT_MISUSE(stage.Draw(list), "OnDraw");
  meddler.victim = stage.AddGameObject();
  EXPECT_MISUSE(stage.Draw(list), "OnDraw");
  EXPECT_EQ(stage.ObjectCount(), 2);
}

}  // namespace butai::pointing_test
