// How a window plays the replay of a finding.
#include <gtest/gtest.h>

#include "host/host.hpp"

namespace butai::test::watching {

struct FindingGame : host::Game {
  Stage stage;
  host::FindingNote note{.tick = 1000};

  Stage& GetStage() override { return stage; }
  void Step(const Input& input) override { stage.Step(input); }
  [[nodiscard]] bool IsOver() const override { return false; }
  [[nodiscard]] bool TakesPlayerInput() const override { return stage.TickCount() >= note.tick; }
  [[nodiscard]] const host::FindingNote* Finding() const override { return &note; }
  [[nodiscard]] std::int64_t OldestTick() const override { return 0; }
  [[nodiscard]] std::int64_t NewestTick() const override { return stage.TickCount(); }
  void Seek(std::int64_t /*tick*/) override {}
};

struct Device : host::InputDevice {
  bool pressesPause = false;

  Input TakeInput() override { return {}; }
  void DropPending() override {}
  bool TakePause() override { return std::exchange(pressesPause, false); }
};

TEST(WatchingAFinding, ShowsItsLastSecondsAndPausesAtTheFault) {
  FindingGame game;
  host::Host host(game);
  Device device;
  host.Frame(0, device);
  EXPECT_EQ(game.stage.TickCount(), 1000 - 240);
  for (int frame = 0; frame < 300; ++frame) host.Frame(0.05, device);
  EXPECT_TRUE(host.time.paused);
  EXPECT_EQ(game.stage.TickCount(), 1000);
  device.pressesPause = true;
  for (int frame = 0; frame < 10; ++frame) host.Frame(0.05, device);
  EXPECT_GT(game.stage.TickCount(), 1001);
}

}  // namespace butai::test::watching
