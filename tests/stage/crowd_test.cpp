#include "physics_scenes.hpp"

namespace butai::crowd_test {

using namespace test;

struct Walker : GameObject {
  Handle<CellMap> map;
  Vec2 start;
  std::optional<Vec2> goal;
  Handle<> target;
  float radius = 0.4f;

  Walker(Handle<CellMap> on, Vec2 from, std::optional<Vec2> to, float size = 0.4f)
      : map(on), start(from), goal(to), radius(size) {}
  void OnCreate() override {
    SetPosition(FromGround(start, radius));
    AddComponent(Collider::Sphere(radius));
    AddComponent(Agent{.map = map});
  }
  void OnUpdate(float /*dt*/) override {
    if (goal) GetComponent<Agent>().Navigate(FromGround(*goal));
    if (!target.IsNull()) GetComponent<Agent>().Navigate(target);
  }
  [[nodiscard]] NavStatus GetStatus() const { return GetComponent<Agent>().GetStatus(); }
};

class Crowd : public testing::Test {
 protected:
  Crowd() { AddFloor(stage, {200, 200}); }

  // A wall along Z at x = 0 to `thickness`, with a door one cell wide at z = 0 to 1.
  void BuildDoor(float thickness = 1) {
    AddBox(stage, {.size = {thickness, 2, 12}, .position = {thickness / 2, 1, -6}});
    AddBox(stage, {.size = {thickness, 2, 11}, .position = {thickness / 2, 1, 6.5f}});
    map = stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-16, 0, -12}, .width = 36, .height = 24});
  }
  Walker& Add(Vec2 from, std::optional<Vec2> to, float radius = 0.4f) {
    walkers.push_back(&stage.AddGameObject<Walker>(map, from, to, radius));
    return *walkers.back();
  }
  // Steps until all with a goal have arrived, and returns the seconds that took.
  float Play(float mostSeconds) {
    const double start = stage.Time();
    const auto isDone = [](const Walker* w) {
      return w->GetStatus() == NavStatus::Arrived || (!w->goal && w->target.IsNull());
    };
    do {
      stage.Step();
      for (const Walker* walker : walkers) {
        const auto core = collision::Shape::Sphere(walker->Position(), walker->radius - 0.005f);
        if (!stage.Overlap(core, {.bodies = false}).empty()) ADD_FAILURE() << walker->Id() << " is in a wall";
      }
    } while (!HasFailure() && stage.Time() - start < mostSeconds &&
             !std::all_of(walkers.begin(), walkers.end(), isDone));
    return static_cast<float>(stage.Time() - start);
  }
  // The least distance between two, as a part of that at which they touch.
  [[nodiscard]] float Closest() const {
    float closest = 1e9f;
    for (const Walker* a : walkers) {
      for (const Walker* b : walkers) {
        if (a->Id() < b->Id())
          closest = std::min(closest, Distance(a->Position(), b->Position()) / (a->radius + b->radius));
      }
    }
    return closest;
  }

  Stage stage;
  Handle<CellMap> map;
  std::vector<Walker*> walkers;
};

TEST_F(Crowd, TwoSwapPlacesOnOneLinePassingOnTheRight) {
  const Walker& north = Add({0, -5}, Vec2(0, 5));
  const Walker& south = Add({0, 5}, Vec2(0, -5));
  while (north.Position().z < 0 && stage.TickCount() < 200) {
    stage.Step();
    ASSERT_GT(Closest(), 0.97f);
  }
  // Facing +Z, right is -X.
  EXPECT_LT(north.Position().x, -0.1f);
  EXPECT_GT(south.Position().x, 0.1f);
  EXPECT_LT(Play(3), 2.5f);
}

TEST_F(Crowd, AWalkerGoesRoundOneWhoStands) {
  const Walker& stander = Add({0, 0}, std::nullopt);
  Add({0, -5}, Vec2(0, 5));
  EXPECT_LT(Play(5), 4);
  EXPECT_LT(Length(ToGround(stander.Position())), 0.1f);
}

class CrowdAtADoor : public Crowd, public testing::WithParamInterface<int> {};

TEST_P(CrowdAtADoor, TenMeetTenAndAllGetThrough) {
  Random random(GetParam());
  const bool shareGoals = GetParam() % 2 == 0;
  BuildDoor(GetParam() % 4 < 2 ? 1.0f : 4.0f);
  const bool takeTurns = GetParam() % 8 < 4;
  for (int i = 0; i < 20; ++i) {
    const float side = (takeTurns ? i % 2 : i / 10) == 0 ? 1.0f : -1.0f;
    const int place = takeTurns ? i / 2 : i % 10;
    const Vec2 spot =
        Vec2(6 + place % 2, place / 2 - 2) + random.InCircle() * 0.1f;  // NOLINT(bugprone-integer-division)
    Add({2 - side * spot.x, spot.y}, shareGoals ? Vec2(2 + side * 12, 0) : Vec2(2 + side * (spot.x + 5), spot.y * 2));
  }
  EXPECT_LT(Play(20), 20);
  for (const Walker* walker : walkers) EXPECT_LT(Distance(ToGround(walker->Position()), *walker->goal), 4);
}

INSTANTIATE_TEST_SUITE_P(Seeds, CrowdAtADoor, testing::Range(0, 16));

TEST_F(Crowd, OneWhoIdlesInADoorMakesWay) {
  BuildDoor();
  Add({0.5f, 0.5f}, std::nullopt);
  Add({-5, 2}, Vec2(6, 0.5f));
  EXPECT_LT(Play(10), 7);
}

TEST_F(Crowd, OneWhoseGoalIsTheDoorMakesWayAndComesBack) {
  BuildDoor();
  const Walker& guard = Add({0.5f, 0.5f}, Vec2(0.5f, 0.5f));
  Add({-5, 2}, Vec2(6, 0.5f));
  EXPECT_LT(Play(15), 15);
  EXPECT_LT(Distance(ToGround(guard.Position()), {0.5f, 0.5f}), 0.2f);
}

TEST_F(Crowd, AnAgentThatIsHeldUpIsStuckThreeSecondsAfterItsLastProgress) {
  BuildDoor();
  Probe& plug = AddMoving(stage, Collider::Sphere(0.49f), {0.5f, 0.49f, 0.5f}, {.mass = kInfiniteMass});
  const Walker& walker = Add({-1, 0.5f}, Vec2(6, 0.5f));
  int lastProgress = 0;
  float furthest = -1;
  while (walker.GetStatus() != NavStatus::Stuck && stage.TickCount() < 600) {
    stage.Step();
    if (walker.Position().x < furthest + 0.01f) continue;
    furthest = walker.Position().x;
    lastProgress = static_cast<int>(stage.TickCount());
  }
  EXPECT_GE(stage.TickCount(), 180);
  EXPECT_LE(stage.TickCount(), lastProgress + 183);
  for (int tick = 0; tick < 240; ++tick) {
    stage.Step();
    ASSERT_EQ(walker.GetStatus(), NavStatus::Stuck);
  }
  plug.Destroy();
  EXPECT_LT(Play(4), 4);
}

TEST_F(Crowd, FiftyOnOnePointSeparate) {
  // One heap has no goal, and the other's goal is its own place.
  for (int i = 0; i < 50; ++i) Add({-20, 3}, std::nullopt);
  for (int i = 0; i < 50; ++i) Add({3, 3}, Vec2(3, 3));
  StepFor(stage, 120);
  EXPECT_GT(Closest(), 0.8f);
  EXPECT_LT(Play(12), 12);
  StepFor(stage, 30);
  EXPECT_GT(Closest(), 0.95f);
  for (const Walker* walker : walkers) {
    EXPECT_NEAR(walker->Position().y, 0.4f, 0.003f);
    EXPECT_LT(Distance(ToGround(walker->Position()), walker->start), 6);
    EXPECT_TRUE(IsFinite(walker->Forward()));
  }
}

TEST_F(Crowd, AStreamOfMixedSizesSurroundsItsTargetRestsAndFollowsAgain) {
  Probe& player = AddMoving(stage, Collider::Sphere(0.25f), {0, 0.25f, 0}, {.mass = kInfiniteMass});
  for (int i = 0; i < 60; ++i) {
    const int row = i / 3;
    Add({6 + row * 2, i % 3 * 2 - 2}, std::nullopt, i % 10 == 9 ? 0.9f : 0.3f).target = player;
  }
  EXPECT_LT(Play(25), 25);
  StepFor(stage, 60);
  std::vector<Vec3> resting;
  resting.reserve(walkers.size());
  for (const Walker* walker : walkers) resting.push_back(walker->Position());
  StepFor(stage, 60);
  int behind = 0;
  for (std::size_t i = 0; i < walkers.size(); ++i) {
    EXPECT_EQ(walkers[i]->Position(), resting[i]);
    EXPECT_LT(Length(resting[i]), 7);
    behind += resting[i].x < 0 ? 1 : 0;
  }
  EXPECT_GE(behind, 10);
  EXPECT_GT(Closest(), 0.95f);
  EXPECT_EQ(ToGround(player.Position()), Vec2(0));

  player.Teleport({-15, 0.25f, 0});
  StepFor(stage, 30);
  for (const Walker* walker : walkers) EXPECT_EQ(walker->GetStatus(), NavStatus::Moving);
}

}  // namespace butai::crowd_test
