// Tactics, senses and tuning.
#include <gtest/gtest.h>

#include <butai/tactics.hpp>
#include <butai/tuning.hpp>
#include <functional>

namespace compat::tactic {

using namespace butai;
using namespace butai::tactics;
using bt::Result;

struct Unit : GameObject {
  void OnCreate() override {
    SetPosition({0, 0.5f, -6});
    AddComponent(Collider::Sphere(0.5f));
    AddComponent(Agent{});
  }
  void OnUpdate(float /*dt*/) override { result = order ? order(*this) : Result::Running; }
  void OnEvent(const Event& event) override {
    if (const auto* noticed = event.As<Senses::Noticed>()) last = noticed->target;
    if (event.As<Senses::Forgot>() != nullptr) last = {};
  }

  std::function<Result(Unit&)> order;
  Result result = Result::Running;
  Handle<> last;
};

class Tactics : public testing::Test {
 protected:
  Tactics() {
    AddFloor(stage, {100, 100});
    stage.Get(hero).SetPosition({0, 0.5f, 0});
  }
  // The distance from the hero when it succeeds.
  float Obey(std::function<Result(Unit&)> order) {
    unit.order = std::move(order);
    int ticks = 0;
    for (stage.Step(); unit.result != Result::Succeeded && ticks < 900; stage.Step()) ++ticks;
    EXPECT_EQ(unit.result, Result::Succeeded);
    return Length(Flatten(unit.Position()));
  }

  Stage stage;
  Handle<> hero = stage.AddGameObject();
  Unit& unit = stage.AddGameObject<Unit>();
};

TEST_F(Tactics, MoveAnAgent) {
  EXPECT_NEAR(Obey([&](Unit& u) { return GoTo(u, Target(hero), 4); }), 4, 0.1f);
  EXPECT_NEAR(Obey([&](Unit& u) { return Surround(u, hero, SurroundOptions{.radius = 2, .spacing = 1}); }), 2, 0.41f);
  EXPECT_NEAR(Obey([&](Unit& u) { return Flee(u, hero, 8); }), 8.1f, 0.1f);  // It brakes from 8.
  EXPECT_NEAR(Obey([&](Unit& u) { return KeepDistance(u, hero, Range{.low = 2, .high = 5}); }), 4, 0.1f);
  for (const Formation shape :
       {Formation::Wedge, Formation::Column, Formation::Line, Formation::Block, Formation::Ring})
    EXPECT_NEAR(Obey([&](Unit& u) { return KeepFormation(u, hero, FormationOptions{.shape = shape, .spacing = 3}); }),
                3.3f, 1);
  const std::array points{Vec3(5, 0, 0), Vec3(7, 0, 0)};
  EXPECT_NEAR(
      Obey([&](Unit& u) { return Patrol(u, points, PatrolOptions{.order = PatrolOrder::Once, .pause = 0.5f}); }), 7,
      0.25f);
  for (const PatrolOrder order : {PatrolOrder::Loop, PatrolOrder::BackAndForth})
    EXPECT_EQ(Patrol(unit, points, {order}), Result::Running);
}

TEST_F(Tactics, FindASpot) {
  AddBox(stage, {.size = {6, 1, 1}, .position = {0, 0.5f, 5}});
  SetSpotBudget(stage, 1000);
  const SpotQuery query{.around = hero,
                        .range = {6, 8},
                        .height = {-1, 1},
                        .seeing = Vec3(0, 3, 0),
                        .hiddenFrom = hero,
                        .awayFrom = {},
                        .maxRoute = 30,
                        .preferHigh = 1,
                        .preferFar = 1,
                        .preferOpen = 1,
                        .cost = nullptr,
                        .spacing = 1,
                        .eyeHeight = 1,
                        .coverHeight = 0,
                        .walls = kAllLayers,
                        .refresh = 0.5f};
  EXPECT_FALSE(FindSpot(unit, query).isAnswered);
  stage.Step();
  const Spot spot = FindSpot(unit, query);
  EXPECT_GT(spot.position.value().z, 5);
  EXPECT_EQ(GoToSpot(unit, query), Result::Running);
}

TEST_F(Tactics, TakeTurnsAndAim) {
  EXPECT_TRUE(TakeTurn(unit, hero, TurnOptions{.atOnce = 1, .rest = 1, .kind = "bow"}) && HoldsTurn(unit, hero));
  EXPECT_FALSE(TakeTurn(stage.AddGameObject(), hero, {.kind = "bow"}));
  EXPECT_NEAR(LeadShot({}, 5, {0, 0, 4}, {3, 0, 0}).value().x, 3, 1e-4f);
  EXPECT_GT(LeadShot(unit.Position(), 20, stage.Get(hero), 9.8f).value().y, 1);
}

TEST_F(Tactics, SenseATeam) {
  stage.Get(hero).AddTag("Heroes");
  auto& senses = unit.AddComponent(Senses(SensesOptions{.allyTag = "Guards",
                                                        .enemyTags = {"Heroes"},
                                                        .perception = {.sightAbove = 1, .sightBelow = 1},
                                                        .noticeTime = 0,
                                                        .forgetTime = 1,
                                                        .noiseAwareness = 1,
                                                        .newsRange = 5}));
  senses.Notice(hero);
  EXPECT_EQ(senses.FindSuspect().value().source, ClueSource::Told);
  for (int tick = 0; tick < 10; ++tick) stage.Step();
  const KnownTarget known = senses.FindTarget().value();
  EXPECT_TRUE(known.object == hero && known.awareness == 1 && known.isAware && known.isVisible && known.clue.age == 0);
  EXPECT_TRUE(known.source == ClueSource::Seen && senses.Known().size() == 1 && unit.last == hero);
  EXPECT_TRUE(unit.GetComponent<Perception>().CanSeeObject(stage.Get(hero)));
  stage.Get(hero).SetPosition({0, 2, 0});
  for (int tick = 0; tick < 10; ++tick) stage.Step();
  MakeNoise(stage.Get(hero), {10});
  EXPECT_EQ(senses.FindKnown(hero).value().source, ClueSource::Heard);
}

const Tunable kSpeed{"Hero/Speed", 2.0f, {1, 9}};

TEST_F(Tactics, ATunableBelongsToItsStage) {
  kSpeed.Set(stage, 5);
  EXPECT_TRUE(kSpeed(unit) == 5 && kSpeed(Stage()) == 2);
}

}  // namespace compat::tactic
