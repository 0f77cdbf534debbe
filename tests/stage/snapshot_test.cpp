#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::snapshot_test {

struct Breed {
  int litter = 0;
};

enum class Mood { Calm, Wild };

// Uses every kind of state that a snapshot must carry: random streams, events, machines, contacts and families.
struct Rabbit : GameObject {
  Handle<Rabbit> mother;
  std::vector<int> bumps;

  explicit Rabbit(Vec3 at, Handle<Rabbit> from = {}) : mother(from), start(at) {}
  void OnCreate() override {
    const StateChart moods([](ChartBuilder<Rabbit, Mood>& chart) {
      chart.Add(Mood::Calm, "Calm").After(0.3f, Mood::Wild);
      chart.Add(Mood::Wild, "Wild").After(0.5f, Mood::Calm).Execute([](Rabbit& rabbit) {
        rabbit.GetComponent<Agent>().Navigate(FromGround(rabbit.GetRandom().InCircle()));
      });
    });
    SetPosition(start);
    AddTag("Rabbit");
    AddComponent(Collider::Sphere(0.3f));
    AddComponent(Agent{});
    AddStateMachine(moods);
    GetStage().AddGameObject().SetParent(*this);
    Post(*this, Breed{GetRandom().Int(1, 2)}, GetRandom().Float(0.3f, 1));
  }
  void OnEvent(const Event& event) override {
    for (int i = 0; i < event.As<Breed>()->litter; ++i) GetStage().AddGameObject<Rabbit>(Position() + kUp, *this);
    if (Rabbit* elder = Find(mother)) elder->Destroy();
  }
  void OnCollisionEnter(const Contact& contact) override { bumps.push_back(static_cast<int>(contact.other.Id())); }
  void Describe(Fields& fields) const override { fields.Add("bumps", bumps.size()); }

  Vec3 start;
};

void BuildWarren(Stage& stage) {
  AddFloor(stage, {30, 30});
  for (int i = 0; i < 4; ++i) stage.AddGameObject<Rabbit>(FromGround(stage.GetRandom().InCircle() * 3.0f, 0.3f));
}

TEST(Snapshot, AFreshStageCarriesOnWithTheSameHashes) {
  Stage stage({.seed = 5});
  stage.AddScene("warren", BuildWarren);
  stage.ChangeScene("warren");
  Snapshot snapshot;
  for (int tick = 0; tick < 200; ++tick) {
    if (tick == 150) stage.ChangeScene("warren");
    stage.TakeSnapshot(snapshot);
    Stage fresh({.seed = 99, .threads = 2});
    fresh.RestoreSnapshot(snapshot);
    ASSERT_EQ(fresh.Hash(), stage.Hash()) << tick;
    stage.Step();
    fresh.Step();
    ASSERT_EQ(fresh.Hash(), stage.Hash()) << tick;
  }
  EXPECT_GT(stage.Group("Rabbit").size(), 4U);
}

TEST(Snapshot, RewindingRepeatsTheRunAndOutlivesItsStage) {
  Snapshot snapshot;
  std::vector<std::uint64_t> hashes;
  {
    Stage stage;
    BuildWarren(stage);
    for (int tick = 0; tick < 40; ++tick) stage.Step();
    stage.TakeSnapshot(snapshot);
    for (int tick = 0; tick < 100; ++tick) {
      stage.Step();
      hashes.push_back(stage.Hash());
    }
  }
  Stage other;
  for (int round = 0; round < 2; ++round) {
    other.RestoreSnapshot(snapshot);
    for (const std::uint64_t hash : hashes) {
      other.Step();
      ASSERT_EQ(other.Hash(), hash);
    }
  }
}

TEST(Snapshot, TheHashSeesSeedsAndDescribedFields) {
  Stage a({.seed = 1});
  Stage b({.seed = 2});
  BuildWarren(a);
  BuildWarren(b);
  EXPECT_NE(a.Hash(), b.Hash());
  const std::uint64_t before = a.Hash();
  a.Get(a.Objects<Rabbit>().at(0)).bumps.push_back(1);
  EXPECT_NE(a.Hash(), before);
  EXPECT_MISUSE(a.RestoreSnapshot(Snapshot()), "snapshot is empty");
}

}  // namespace butai::snapshot_test
