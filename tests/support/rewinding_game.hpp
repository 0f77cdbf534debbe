#pragma once

#include <algorithm>
#include <vector>

#include "host/game.hpp"

namespace butai::test {

/// A stage for the window or the inspector, which rewinds by keeping a snapshot of every tick.
struct RewindingGame : host::Game {
  Stage& GetStage() override { return stage; }
  void Step(const Input& input) override {
    snapshots.resize(stage.TickCount() + 1);
    stage.TakeSnapshot(snapshots.back());
    stage.Step(input);
    stage.TakeSnapshot(snapshots.emplace_back());
  }
  [[nodiscard]] bool IsOver() const override { return stage.TickCount() >= lastTick; }
  [[nodiscard]] std::int64_t OldestTick() const override { return 0; }
  [[nodiscard]] std::int64_t NewestTick() const override {
    return std::max<std::int64_t>(std::ssize(snapshots) - 1, 0);
  }
  void Seek(std::int64_t tick) override { stage.RestoreSnapshot(snapshots.at(tick)); }

  Stage stage;
  std::vector<Snapshot> snapshots;
  std::int64_t lastTick = 1'000'000;
};

}  // namespace butai::test
