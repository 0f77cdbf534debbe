// A stage on either kind of map, which checks as it plays that a snapshot holds all of it.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "butai/tactics.hpp"
#include "support/misuse.hpp"

namespace butai::test::arena {

using bt::Result;

/// Does what its order says in each tick, and keeps the result. An order must capture only values and handles.
struct Unit : GameObject {
  std::function<Result(Unit&)> order;
  Result result = Result::Running;

  void OnUpdate(float /*dt*/) override { result = order ? order(*this) : Result::Running; }
  [[nodiscard]] Vec3 Feet() const { return Position() - kUp * (GetComponent<Collider>().size.y / 2); }
};

class Arena {
 public:
  explicit Arena(bool onSurface, float side = 60) : side_(side), isOnSurface_(onSurface) {
    if (side > 0) AddFloor(stage, {side, side});
  }

  /// By two corners on the ground.
  void Wall(Vec2 low, Vec2 high, float height = 2.5f) {
    AddBox(stage, {.size = FromGround(high - low, height), .position = FromGround((low + high) / 2.0f, height / 2)});
  }
  /// The first one bakes the map.
  Unit& Add(Vec3 feet, std::function<Result(Unit&)> order = {}, float radius = 0.4f) {
    const int cells = static_cast<int>(side_ * 2);
    if (isOnSurface_ && surface.IsNull()) surface = stage.AddGameObject<NavSurface>();
    if (!isOnSurface_ && map.IsNull())
      map = stage.AddGameObject<CellMap>(
          CellMapOptions{.origin = {-side_ / 2, 0, -side_ / 2}, .width = cells, .height = cells, .cellSize = 0.5f});
    Unit& unit = stage.AddGameObject<Unit>();
    unit.order = std::move(order);
    unit.SetPosition(feet + kUp * 0.9f);
    unit.AddComponent(Collider::Capsule(radius, 1.8f));
    unit.AddComponent(Agent{.map = map});
    return unit;
  }

  void Play(int ticks, const std::function<void()>& afterEach = {}) {
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
      const bool checks = stage.TickCount() % 7 == 0;
      std::optional<Stage> copy;
      if (checks) {
        stage.TakeSnapshot(snapshot_);
        copy.emplace().RestoreSnapshot(snapshot_);
        copy->Step();
      }
      stage.Step();
      EXPECT_TRUE(!checks || copy->Hash() == stage.Hash()) << "a copy went another way at tick " << stage.TickCount();
      if (afterEach) afterEach();
    }
  }
  /// Returns how many ticks it took, and fails the test after `limit`.
  int Until(const std::function<bool()>& isDone, int limit = 1200) {
    int ticks = 0;
    for (; ticks < limit && !isDone() && !testing::Test::HasFailure(); ++ticks) Play(1);
    EXPECT_TRUE(isDone()) << "gave up at tick " << stage.TickCount() << ListUnits();
    return ticks;
  }
  [[nodiscard]] bool HasLine(const GameObject& a, const GameObject& b) const {
    return !stage.Raycast(a.Position(), b.Position(), {.bodies = false});
  }

  Stage stage;
  Handle<CellMap> map;
  Handle<NavSurface> surface;

 private:
  [[nodiscard]] std::string ListUnits() const {
    testing::Message text;
    stage.ForEachObject<Unit>([&](const Unit& unit) {
      text << "\n"
           << unit.Position().x << ", " << unit.Position().y << ", " << unit.Position().z << ": result "
           << static_cast<int>(unit.result);
      if (const auto* agent = unit.FindComponent<Agent>())
        text << ", " << ToString(agent->GetStatus()) << ", " << agent->GetReason();
    });
    return text.GetString();
  }

  float side_;
  bool isOnSurface_;
  Snapshot snapshot_;
};

class OnBothMaps : public testing::TestWithParam<bool>, public Arena {
 protected:
  OnBothMaps() : Arena(GetParam()) {}
};

inline std::string NameOfMap(const testing::TestParamInfo<bool>& test) { return test.param ? "Surface" : "CellMap"; }

}  // namespace butai::test::arena
