#include "butai/stage/perception.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "butai/stage.hpp"

namespace butai::perception_test {

struct Listener : GameObject {
  std::vector<Vec3> heard;
  Handle<> from;
  void OnEvent(const Event& event) override {
    if (const auto* noise = event.As<Noise>()) {
      heard.push_back(*noise->about);
      from = event.Sender();
    }
  }
};

class Perceiving : public testing::Test {
 protected:
  Listener& AddWatcher(const PerceptionOptions& options = {.lookInterval = 0}, Vec3 at = {}) {
    auto& watcher = stage.AddGameObject<Listener>();
    watcher.SetPosition(at);
    watcher.AddComponent(Perception(thief, options));
    return watcher;
  }
  void Step(int ticks) {
    for (int i = 0; i < ticks; ++i) stage.Step();
  }
  bool SeesAt(const GameObject& watcher, Vec3 at) {
    thief.SetPosition(at);
    Step(1);
    return watcher.GetComponent<Perception>().SeesTarget();
  }

  Stage stage;
  GameObject& thief = stage.AddGameObject();
};

TEST_F(Perceiving, SightAgreesWithTheAngleAndDistanceAllRound) {
  Random random(8);
  Listener& watcher = AddWatcher();
  int seen = 0;
  for (int i = 0; i < 600; ++i) {
    const float heading = random.Float(-kPi, kPi), angle = random.Float(-kPi, kPi), distance = random.Float(0.1f, 10);
    PerceptionOptions& options = watcher.GetComponent<Perception>().options;
    options.fieldOfView = random.Float(0, 2 * kPi);
    options.closeRange = 1;
    watcher.SetRotation(Yaw(heading));
    const bool expected = distance < 1 || (distance < 8 && std::abs(angle) < options.fieldOfView / 2);
    ASSERT_EQ(SeesAt(watcher, Yaw(heading + angle) * Vec3(0, 0, distance)), expected) << i;
    seen += expected;
  }
  EXPECT_GT(seen, 200);
  EXPECT_LT(seen, 400);
}

TEST_F(Perceiving, OnlyWallsBlockSight) {
  Listener& watcher = AddWatcher({.lookInterval = 0, .walls = kDefaultLayer});
  watcher.AddComponent(Collider::Sphere(0.3f));
  thief.AddComponent(Collider::Sphere(0.3f));
  EXPECT_TRUE(SeesAt(watcher, {0, 0, 5}));
  GameObject& wall = AddBox(stage, {.position = {0, 0, 2}});
  EXPECT_FALSE(SeesAt(watcher, {0, 0, 5}));
  EXPECT_FALSE(watcher.GetComponent<Perception>().CanSee({0, 0, 4}));
  EXPECT_TRUE(watcher.GetComponent<Perception>().CanSee({0, 0, 1}));

  watcher.GetComponent<Perception>().options.eyeHeight = 2;
  EXPECT_TRUE(SeesAt(watcher, {0, 0, 5})) << "over it";
  watcher.GetComponent<Perception>().options.eyeHeight = 0;
  wall.GetComponent<Collider>().layer = 2;
  EXPECT_TRUE(SeesAt(watcher, {0, 0, 5})) << "bars";
  wall.GetComponent<Collider>() = Collider::Box({1, 1, 1}).AsTrigger();
  EXPECT_TRUE(SeesAt(watcher, {0, 0, 5})) << "a trigger";
  wall.GetComponent<Collider>().trigger = false;
  wall.AddComponent(Body{.gravity = 0});
  EXPECT_TRUE(SeesAt(watcher, {0, 0, 5})) << "a body";
}

TEST_F(Perceiving, WallsThatTouchAtACornerLeaveNoCrack) {
  AddBox(stage, {.position = {0.5f, 0, 1.5f}});
  AddBox(stage, {.position = {1.5f, 0, 0.5f}});
  EXPECT_FALSE(SeesAt(AddWatcher({.fieldOfView = 2 * kPi, .lookInterval = 0}), {3, 0, 3}));
}

TEST_F(Perceiving, ItRemembersWhereAndWhenAndThenForgets) {
  Listener& watcher = AddWatcher({.memory = 2, .lookInterval = 0});
  const auto& senses = watcher.GetComponent<Perception>();
  ASSERT_TRUE(SeesAt(watcher, {1, 0, 4}));
  EXPECT_FALSE(SeesAt(watcher, {0, 0, -4}));
  Step(59);
  EXPECT_EQ(senses.LastKnown()->position, Vec3(1, 0, 4));
  EXPECT_NEAR(senses.LastSeen()->age, 1, 1e-3f);

  MakeNoise(thief, {});
  EXPECT_EQ(senses.LastKnown()->position, Vec3(0, 0, -4)) << "the newer clue";
  Step(59);
  EXPECT_TRUE(senses.LastSeen());
  Step(1);
  EXPECT_FALSE(senses.LastSeen());
  EXPECT_TRUE(senses.LastHeard());
  Step(60);
  EXPECT_FALSE(senses.LastKnown());
}

TEST_F(Perceiving, ADestroyedTargetIsLostAtOnceAndItsPlaceIsKept) {
  thief.SetPosition({0, 0, 3});
  auto& senses = AddWatcher({.lookInterval = 1}).GetComponent<Perception>();
  Step(60);
  ASSERT_TRUE(senses.SeesTarget());
  thief.Destroy();
  Step(1);
  EXPECT_FALSE(senses.SeesTarget());
  EXPECT_EQ(senses.LastSeen()->position, Vec3(0, 0, 3));
  senses.Forget();
  EXPECT_FALSE(senses.LastKnown());
}

TEST_F(Perceiving, NoiseCarriesItsRangeAndHalfThatThroughAWall) {
  AddBox(stage, {.position = {1, 0, 0}});
  const auto hears = [&](Vec3 at, float hearing = 1) {
    Listener& listener = AddWatcher({.hearing = hearing}, at);
    MakeNoise(thief, {.range = 6});
    EXPECT_EQ(listener.GetComponent<Perception>().LastHeard().has_value(), listener.heard.size() == 1);
    return !listener.heard.empty();
  };
  EXPECT_TRUE(hears({-5.9f, 0, 0}));
  EXPECT_FALSE(hears({-6.1f, 0, 0}));
  EXPECT_TRUE(hears({2.9f, 0, 0}));
  EXPECT_FALSE(hears({3.1f, 0, 0}));
  EXPECT_TRUE(hears({-11, 0, 0}, 2));
  EXPECT_FALSE(hears({0, 0, 0}, 0));
}

TEST_F(Perceiving, AShoutTellsOthersOfAPlaceButNotTheShouterOrTheSwitchedOff) {
  Listener &shouter = AddWatcher(), &neighbour = AddWatcher(), &asleep = AddWatcher(), &cured = AddWatcher();
  asleep.GetComponent<Perception>().enabled = false;
  cured.RemoveComponent<Perception>();
  MakeNoise(shouter, {.about = Vec3(7, 0, 7)});
  EXPECT_EQ(neighbour.heard, std::vector{Vec3(7, 0, 7)});
  EXPECT_EQ(neighbour.from, Handle<>(shouter));
  EXPECT_TRUE(shouter.heard.empty() && asleep.heard.empty() && cured.heard.empty());
}

TEST_F(Perceiving, ACrowdTakesTurnsToLookAndAllSeeWithinTheInterval) {
  thief.SetPosition({0, 0, 3});
  std::vector<const Perception*> crowd;
  for (int i = 0; i < 300; ++i) {
    crowd.push_back(&AddWatcher({}).GetComponent<Perception>());
    for (int part = 0; part < 5; ++part) stage.AddGameObject();
  }
  std::ptrdiff_t before = 0;
  for (int tick = 0; tick < 6; ++tick) {
    Step(1);
    const auto seeing = std::count_if(crowd.begin(), crowd.end(), [](auto* each) { return each->SeesTarget(); });
    EXPECT_LT(seeing - before, 75);
    before = seeing;
  }
  EXPECT_EQ(before, 300);
}

TEST_F(Perceiving, TheOutlineStopsAtWalls) {
  AddBox(stage, {.position = {0, 0, 2.5f}});
  const std::vector<Vec3> outline = AddWatcher().GetComponent<Perception>().SightOutline(3);
  ASSERT_EQ(outline.size(), 3u);
  EXPECT_LT(Distance(outline[0], Yaw(Radians(-45)) * Vec3(0, 0, 8)), 1e-3f);
  EXPECT_LT(Distance(outline[1], {0, 0, 2}), 1e-3f);
}

TEST_F(Perceiving, MemoryIsInTheHashAndInSnapshots) {
  const Handle<> watcher = AddWatcher();
  ASSERT_TRUE(SeesAt(stage.Get(watcher), {0, 0, 2}));
  const std::uint64_t hash = stage.Hash();
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  stage.Get(watcher).GetComponent<Perception>().Forget();
  EXPECT_NE(stage.Hash(), hash);
  stage.RestoreSnapshot(snapshot);
  EXPECT_EQ(stage.Hash(), hash);
}

TEST_F(Perceiving, DegreesAndNonsenseAreRefused) {
  EXPECT_THROW(AddWatcher({.fieldOfView = 90}), MisuseError);
  EXPECT_THROW(AddWatcher({.sightRange = -1}), MisuseError);
  EXPECT_THROW(MakeNoise(thief, {.range = std::numeric_limits<float>::quiet_NaN()}), MisuseError);
}

TEST(Hearing, TheChildOfADisabledObjectHearsNothing) {
  Stage stage;
  GameObject& thief = stage.AddGameObject();
  GameObject& tower = stage.AddGameObject();
  GameObject& lookout = stage.AddGameObject();
  lookout.SetParent(tower);
  const Perception& senses = lookout.AddComponent(Perception(thief));
  tower.SetEnabled(false);
  MakeNoise(thief, {});
  EXPECT_FALSE(senses.LastHeard());
  tower.SetEnabled(true);
  MakeNoise(thief, {});
  EXPECT_TRUE(senses.LastHeard());
}

}  // namespace butai::perception_test
