// Each press that ordinary objects see has one release, whatever pauses the game or consumes its input.
#include <gtest/gtest.h>

#include "butai/stage.hpp"

namespace butai::release_test {

constexpr InputAction kControls[] = {
    {"Button", {Button::A}}, {"Key", {Key::K}}, {"Mouse", {MouseButton::Left}}, {"Stick", {Tilt::MoveUp}}};

struct Watcher : GameObject {
  void OnUpdate(float /*dt*/) override {
    for (std::size_t i = 0; i < std::size(kControls); ++i) {
      if (Actions(*this).WasPressed(kControls[i])) seen[i] += 'P';
      if (Actions(*this).WasReleased(kControls[i])) seen[i] += 'R';
    }
  }
  std::array<std::string, std::size(kControls)> seen;
};

struct Consumer : GameObject {
  void OnUpdate(float /*dt*/) override {
    if (consumes) GetStage().ConsumeInput();
  }
  bool consumes = false;
};

class Releases : public testing::Test {
 protected:
  void Set(bool down) {
    const auto set = [down](auto& switches, auto name) { down ? switches.Press(name) : switches.Release(name); };
    set(input.buttons, Button::A);
    set(input.keys, Key::K);
    set(input.mouse, MouseButton::Left);
    input.move.y = down ? 1 : 0;
  }
  void Step(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      stage.Step(input);
      input.NextTick();
    }
  }
  void ExpectSeen(const std::string& edges) const {
    for (std::size_t i = 0; i < std::size(kControls); ++i) EXPECT_EQ(watcher.seen[i], edges) << kControls[i].name;
  }

  Stage stage;
  Input input;
  Consumer& consumer = stage.AddGameObject<Consumer>();
  Watcher& watcher = stage.AddGameObject<Watcher>();
};

TEST_F(Releases, OneThatComesInAPauseIsSeenInTheNextTick) {
  Set(true);
  Step();
  stage.SetPaused(true);
  Set(false);
  Step(3);
  Snapshot paused;
  stage.TakeSnapshot(paused);
  ExpectSeen("P");
  stage.SetPaused(false);
  Step();
  ExpectSeen("PR");
  Step(3);
  ExpectSeen("PR");

  Stage copy;
  copy.RestoreSnapshot(paused);
  copy.SetPaused(false);
  copy.Step();
  EXPECT_TRUE(copy.GetInput().keys.WasReleased(Key::K));
}

TEST_F(Releases, NeitherAMenuNorAnEarlierObjectConsumesOne) {
  std::string edges;
  for (const bool isMenu : {true, false}) {
    consumer.SetUpdatesWhilePaused(isMenu);
    consumer.consumes = false;
    Set(true);
    Step();
    consumer.consumes = true;
    Step(2);
    Set(false);
    Step(2);
    ExpectSeen(edges += "PR");
  }
}

TEST_F(Releases, APressThatAnEarlierObjectConsumesHasNone) {
  consumer.consumes = true;
  Set(true);
  Step();
  consumer.consumes = false;
  Step(2);
  Set(false);
  Step(2);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(watcher.seen[i], "") << kControls[i].name;
}

TEST_F(Releases, APressThatIsConsumedAfterAllHaveSeenItHasOne) {
  Set(true);
  Step();
  stage.ConsumeInput();
  Step(2);
  Set(false);
  Step(2);
  ExpectSeen("PR");
}

TEST_F(Releases, AReleaseAndAPressWithinAPauseLookLikeOneHold) {
  Set(true);
  Step();
  stage.SetPaused(true);
  for (const bool down : {false, true}) {
    Set(down);
    Step();
  }
  stage.SetPaused(false);
  Step(2);
  ExpectSeen("P");
  Set(false);
  Step(2);
  ExpectSeen("PR");
}

TEST_F(Releases, ATapAsThePauseEndsHasItsOwn) {
  Set(true);
  Step();
  stage.SetPaused(true);
  Set(false);
  Step();
  stage.SetPaused(false);
  Set(true);
  Set(false);
  Step(3);
  EXPECT_EQ(watcher.seen[0], "PPRR");
}

TEST_F(Releases, ANewSceneGetsNoneFromThePauseOfTheLast) {
  stage.AddScene("title", [](Stage&) {});
  Set(true);
  Step();
  stage.SetPaused(true);
  Set(false);
  Step();
  stage.ChangeScene("title");
  Step();
  EXPECT_FALSE(stage.GetInput().keys.WasReleased(Key::K));
}

TEST_F(Releases, FollowEveryPressInRandomPlay) {
  Random random(4);
  for (int round = 0; round < 500; ++round) {
    watcher.seen = {};
    std::size_t presses = 0;
    const auto disturb = [&] {
      stage.SetPaused(random.Chance(0.3f));
      consumer.consumes = random.Chance(0.3f);
      consumer.SetUpdatesWhilePaused(random.Chance(0.5f));
    };
    // Each press is made where the watcher sees it, and each release anywhere.
    for (int left = random.Int(1, 4); left > 0; --left, ++presses) {
      stage.SetPaused(false);
      consumer.consumes = false;
      Set(true);
      Step();
      for (const bool down : {true, false}) {
        Set(down);
        for (int ticks = random.Int(1, 3); ticks > 0; --ticks) {
          disturb();
          Step();
        }
      }
    }
    stage.SetPaused(false);
    Step(2);
    for (const std::string& edges : watcher.seen) {
      ASSERT_EQ(std::count(edges.begin(), edges.end(), 'P'), presses) << round << ": " << edges;
      ASSERT_EQ(edges.size(), 2 * presses) << round << ": " << edges;
      ASSERT_EQ(edges.back(), 'R') << round << ": " << edges;
    }
  }
}

}  // namespace butai::release_test
