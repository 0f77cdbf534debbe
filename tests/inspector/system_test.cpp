// Adds a system from outside the kernel, as docs/architecture.md describes.
#include <gtest/gtest.h>

#include <string>

#include "butai/stage.hpp"
#include "host/difference.hpp"
#include "inspector/stage_view.hpp"
#include "platform/clock.hpp"
#include "support/misuse.hpp"
#include "world/engine.hpp"
#include "world/inspect.hpp"

namespace butai::inspector::system_test {

struct Sail {};

struct WindState {
  float speed = 0;
  int sailsAdded = 0;
};

void DrawMast(const GameObject& object, DrawList& list) {
  list.AddLine(object.Position(), object.Position() + kUp, colors::kWhite);
}

// The wind rises in every tick, and blows each object that has a Sail.
class WindSystem final : public detail::StatefulSystem<WindState> {
 public:
  explicit WindSystem(detail::Engine& engine) : StatefulSystem(engine, "wind") {}

  void Step() override {
    detail::Engine& engine = GetEngine();
    GetState().speed += 1;
    for (const detail::Slot slot : engine.SlotsWith<Sail>()) {
      engine.world.Pool<Transform>()[slot].position.x += GetState().speed;
      engine.MarkChanged(slot);
    }
    for (const platform::Stopwatch stopwatch; stopwatch.Seconds() < busySeconds;) {
    }
  }
  void OnComponentAdded(detail::Slot /*slot*/, const detail::StoredType& type) override {
    if (type.id == TypeIdOf<Sail>()) ++GetState().sailsAdded;
  }
  void OnSceneEnded() override { GetState() = {}; }
  void Describe(Fields& fields) const override {
    fields.Add("speed", GetState().speed);
    fields.Add("sailsAdded", GetState().sailsAdded);
  }
  [[nodiscard]] std::vector<detail::Overlay> Overlays() const override {
    return {{"Wind", detail::ForEachObject<DrawMast>}};
  }

  double busySeconds = 0;
};

class ANewSystem : public testing::Test {
 protected:
  static WindSystem& AddWind(Stage& to) { return detail::Access::EngineOf(to).Add<WindSystem>(); }

  ANewSystem() { stage.Get(boat).AddComponent(Sail{}); }

  Stage stage;
  WindSystem& wind = AddWind(stage);
  Handle<> boat = stage.AddGameObject();
};

TEST_F(ANewSystem, IsSteppedExceptInAPauseAndIsToldOfComponentsAndScenes) {
  stage.Step();
  stage.Step();
  stage.SetPaused(true);
  stage.Step();
  EXPECT_EQ(stage.Get(boat).Position().x, 1 + 2);
  EXPECT_EQ(wind.GetState().sailsAdded, 1);
  stage.AddScene("calm", [](Stage&) {});
  stage.ChangeScene("calm");
  EXPECT_EQ(wind.GetState().speed, 0);
}

TEST_F(ANewSystem, IsInSnapshots) {
  stage.Step();
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  stage.Step();
  const std::uint64_t later = stage.Hash();
  stage.RestoreSnapshot(snapshot);
  EXPECT_EQ(wind.GetState().speed, 1);

  Stage other;
  EXPECT_MISUSE(other.RestoreSnapshot(snapshot), "other systems");
  AddWind(other);
  other.RestoreSnapshot(snapshot);
  other.Step();
  EXPECT_EQ(other.Get(boat).Position().x, 1 + 2);
  EXPECT_EQ(other.Hash(), later);
}

TEST_F(ANewSystem, IsInTheHashAndItsScratchIsNot) {
  const std::uint64_t before = stage.Hash();
  wind.busySeconds = 1;
  EXPECT_EQ(stage.Hash(), before);
  wind.GetState().speed = 5;
  EXPECT_NE(stage.Hash(), before);
}

TEST_F(ANewSystem, IsNamedWhenOnlyItsStateDiffers) {
  Stage other;
  WindSystem& otherWind = AddWind(other);
  other.AddGameObject().AddComponent(Sail{});
  EXPECT_FALSE(host::FirstDifference(stage, other));
  otherWind.GetState().speed = 5;
  EXPECT_EQ(host::FirstDifference(stage, other)->text,
            "the stage's systems differ in wind.speed, which is 0 on the stage and 5 in the copy");
}

TEST_F(ANewSystem, HasARowInTheInspectorsCostsAndAnOverlay) {
  wind.busySeconds = 0.002;
  stage.Step();
  std::vector<PhaseTime> phases;
  UpdatePhaseTimes(stage, phases);
  std::string names;
  for (const PhaseTime& phase : phases) names.append(phase.name).append(", ");
  EXPECT_EQ(
      names,
      "events, update, navigation, avoidance, collision, contacts, camera, tactics, wind, late update, cleanup, ");
  EXPECT_GE(phases.at(8).milliseconds, 1.99);

  const detail::Overlay overlay = detail::OverlaysOf(stage).back();
  EXPECT_EQ(overlay.name, "Wind");
  DrawList list;
  const std::vector<const GameObject*> shown{&stage.Get(boat)};
  overlay.draw(shown, {}, list);
  EXPECT_EQ(list.Lines().size(), 1U);
}

}  // namespace butai::inspector::system_test
