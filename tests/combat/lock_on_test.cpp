#include "combat/dojo.hpp"

namespace butai::test::dojo {
namespace {

class LockingOn : public testing::Test, public Dojo {
 protected:
  void Flick(float x) {
    Input input;
    input.pads[0].look = {x, 0};
    stage.Step(input);
    Wait(1);
  }

  Pupil& player = Add({0, 0, 0}, 0, {.team = 1, .moves = &Moves()});
  combat::LockOn& lock = player.AddComponent(combat::LockOn());
  OrbitCamera& camera = stage.AddGameObject<OrbitCamera>(player);
};

TEST_F(LockingOn, ItTakesTheOneInTheMiddleAndAFlickSwitchesToThatSide) {
  Add({0, 0, 2}, 0, {.team = 1});
  const Handle<> middle = Add({0.5f, 0, 6});
  const Handle<> right = Add({-4, 0, 5});
  const Handle<> left = Add({5, 0, 5});
  lock.Toggle();
  EXPECT_TRUE(lock.Target() == middle && camera.lockedOn == middle && player.Fights().target == middle);
  for (const auto& [x, wanted] : {std::pair{1.0f, right}, {1, right}, {-1, middle}, {-1, left}}) {
    Flick(x);
    EXPECT_EQ(lock.Target(), wanted);
  }
  lock.Toggle();
  EXPECT_TRUE(camera.lockedOn.IsNull() && player.Fights().target.IsNull());
  Wait(2);
  EXPECT_EQ(stage.GetCamera().fieldOfView, camera.options.fieldOfView);
  EXPECT_LT(Distance(stage.GetCamera().target, player.Position() + kUp * camera.options.height), 1e-4f);
}

TEST_F(LockingOn, ItMovesOnFromTheDeadAndLetsGoOfTheHiddenAndTheDistant) {
  const Handle<> first = Add({0, 0, 3});
  Pupil& second = Add({3, 0, 8});
  lock.Toggle();
  stage.Send(first, combat::Blow{.damage = 100});
  Wait(0.1f);
  EXPECT_EQ(lock.Target(), Handle<>(second));
  GameObject& wall = AddBox(stage, {.size = {50, 20, 1}, .position = {0, 0, 5}});
  Wait(1.8f);
  EXPECT_EQ(lock.Target(), Handle<>(second));
  Wait(0.4f);
  EXPECT_TRUE(lock.Target().IsNull());
  wall.Destroy();
  stage.Step();
  lock.SetTarget(second);
  second.Teleport({0, 0.8f, 25});
  stage.Step();
  EXPECT_TRUE(lock.Target().IsNull());
}

TEST_F(LockingOn, ItKeepsItsTargetWhileSwitchedOffAndUnlocksWhenRemoved) {
  const Handle<> enemy = Add({0, 0, 3});
  lock.Toggle();
  lock.enabled = false;
  Wait(0.1f);
  EXPECT_TRUE(camera.lockedOn == enemy && player.Fights().target == enemy);
  player.RemoveComponent<combat::LockOn>();
  stage.Step();
  EXPECT_TRUE(camera.lockedOn.IsNull() && player.Fights().target.IsNull());
}

// Both wander about a room, into its corners and past each other.
TEST(LockedCamera, KeepsBothInViewOutOfWallsAndSteadyInRandomRooms) {
  int ticks = 0;
  int outOfView = 0;
  int outInARow = 0;
  int tooClose = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Dojo dojo;
    const Vec2 half{random.Float(2.5f, 8), random.Float(2.5f, 8)};
    for (const float side : {-1.0f, 1.0f}) {
      AddBox(dojo.stage, {.size = {1, 8, 20}, .position = {side * (half.x + 0.5f), 4, 0}});
      AddBox(dojo.stage, {.size = {20, 8, 1}, .position = {0, 4, side * (half.y + 0.5f)}});
    }
    if (seed % 2 == 0) AddBox(dojo.stage, {.size = {20, 1, 20}, .position = {0, 4, 0}});
    const std::array pupils{&dojo.Add({-1, 0, 0}), &dojo.Add({1, 0, 0})};
    dojo.stage.AddGameObject<OrbitCamera>(*pupils[0]).lockedOn = *pupils[1];
    dojo.Wait(1);
    std::array<Vec3, 2> ways{};
    for (int tick = 0; tick < 900; ++tick, ++ticks) {
      for (std::size_t at = 0; at < 2; ++at) {
        if (random.Chance(0.015f)) ways[at] = Yaw(random.Float(-kPi, kPi)) * Vec3(0, 0, random.Float(0, 5));
        pupils[at]->GetComponent<Body>().velocity = ways[at];
      }
      const Camera before = dojo.stage.GetCamera();
      dojo.stage.Step();
      const Camera& view = dojo.stage.GetCamera();
      ASSERT_TRUE(dojo.stage.Overlap(collision::Shape::Sphere(view.eye, 0.1f), {.bodies = false}).empty());
      ASSERT_LT(Distance(Normalize(view.target - view.eye), Normalize(before.target - before.eye)), 0.25f) << tick;
      const auto isInView = [&](const Pupil* pupil) {
        const detail::ViewAxes axes = detail::AxesAlong(view.target - view.eye, view.up);
        const Vec3 offset = pupil->Position() - view.eye;
        const float height = Dot(offset, axes.forward) * Tan(view.fieldOfView / 2);
        return std::abs(Dot(offset, axes.up)) < height && std::abs(Dot(offset, axes.right)) < height * 16 / 9;
      };
      outInARow = std::ranges::all_of(pupils, isInView) ? 0 : outInARow + 1;
      ASSERT_LE(outInARow, 12) << "only as it swings along a wall, at " << tick;
      outOfView += outInARow > 0 ? 1 : 0;
      tooClose += Distance(view.eye, pupils[0]->Position()) < 1.2f ? 1 : 0;
    }
  }
  EXPECT_LT(outOfView, ticks / 1000);
  std::printf("%d of %d ticks with one out of view, and %d with the eye close\n", outOfView, ticks, tooClose);
  EXPECT_LT(tooClose, ticks / 100);
}

}  // namespace
}  // namespace butai::test::dojo
