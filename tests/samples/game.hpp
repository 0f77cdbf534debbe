// Plays a sample's scene with the sticks and buttons, as a person would.
#pragma once

#include <gtest/gtest.h>

#include "butai/stage.hpp"

namespace butai::test {

class Game {
 public:
  explicit Game(const Scene& scene) { scene(stage); }

  template <class T>
  T& Nth(std::size_t index = 0) {
    return stage.Get(stage.Objects<T>().at(index));
  }

  void Wait(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      stage.Step(input);
      input.NextTick();
    }
  }
  /// Plays one tick with a tap of the button.
  void Tap(Button button) {
    input.buttons.Press(button);
    input.buttons.Release(button);
    Wait(1);
  }
  /// Plays until `done`, and returns how many ticks that took. It fails the test after `limit`.
  template <class Condition>
  int Until(Condition done, int limit = 1200) {
    int ticks = 0;
    for (; !done() && ticks < limit; ++ticks) Wait(1);
    EXPECT_TRUE(done()) << "gave up at tick " << stage.TickCount();
    return ticks;
  }
  int UntilState(const GameObject& object, std::string_view path, int limit = 1200) {
    SCOPED_TRACE(path);
    return Until([&] { return object.StatePath() == path; }, limit);
  }
  /// Steers to a point (x, z) with the camera as it starts, and lets go of the stick there.
  void WalkTo(const GameObject& player, Vec2 point) {
    const auto velocity = [&] { return ToGround(player.GetComponent<Body>().velocity); };
    Until([&] {
      const Vec2 offset = point - ToGround(player.Position());
      const Vec2 push = ClampLength(ClampLength(offset * 4.0f, 5) * 0.35f - velocity() * 0.15f, 1);
      input.move = {-push.x, push.y};
      return Length(offset) < 0.2f && Length(velocity()) < 1;
    });
    input.move = {};
  }

  /// Expects a copy of the stage to play on exactly as this one does.
  void ExpectSnapshotAgrees(int ticks) {
    Snapshot snapshot;
    stage.TakeSnapshot(snapshot);
    Stage copy;
    copy.RestoreSnapshot(snapshot);
    for (int i = 0; i < ticks; ++i) copy.Step(input);
    Wait(ticks);
    EXPECT_EQ(copy.Hash(), stage.Hash());
  }

  Stage stage;
  Input input;
};

inline int BlockedCells(const CellMap& map) {
  int count = 0;
  for (int y = 0; y < map.Height(); ++y) {
    for (int x = 0; x < map.Width(); ++x) count += map.Cost({x, y}) == nav::kWall;
  }
  return count;
}

inline float GroundSpeed(const GameObject& object) { return Length(Flatten(object.GetComponent<Body>().velocity)); }

}  // namespace butai::test
