// Work whose cost must grow with what happens, and not with the size of the level. Each row has two sizes in turns.
#include <butai/core/version.hpp>
#include <butai/stage.hpp>
#include <cstdio>

#include "../common/measure.hpp"

namespace {

using namespace butai;

// Each builds a stage, and returns one tick's work on it.
using Tick = std::function<void()>;

Vec3 PlaceInSquare(int index, int side, float spacing, float height) {
  const int row = index / side;
  return {static_cast<float>(index % side) * spacing + 0.5f, height, static_cast<float>(row) * spacing + 0.5f};
}

// As a game does. References that the game's own loop has taken must be checked in every tick.
void BuildAsScene(Stage& stage, const Scene& scene) {
  stage.AddScene("main", scene);
  stage.ChangeScene("main");
}

struct TurningGuard : GameObject {
  void OnUpdate(float dt) override {
    SetRotation(Yaw(dt) * Rotation());
    static_cast<void>(GetStage().Raycast(Position(), Position() + Forward() * 3.0f, {.ignore = *this}));
  }
};

struct NoisyGuard : GameObject {
  void OnCreate() override { AddComponent(Perception({})); }
  void OnUpdate(float /*dt*/) override {
    if ((GetStage().TickCount() + Id()) % 20 == 0) MakeNoise(*this, {.range = 8});
  }
};

template <class Guard>
Tick Guards(Stage& stage, int side) {
  BuildAsScene(stage, [side](Stage& empty) {
    AddFloor(empty, {2000, 2000});
    for (int i = 0; i < side * side; ++i) {
      auto& guard = empty.AddGameObject<Guard>();
      guard.SetPosition(PlaceInSquare(i, side, 5, 0.4f));
      guard.AddComponent(Collider::Sphere(0.4f));
      guard.AddComponent(Body{});
    }
  });
  return [&stage] { stage.Step(); };
}

Tick StillDoors(Stage& stage, int side) {
  BuildAsScene(stage, [side](Stage& empty) {
    auto& map = empty.AddGameObject<CellMap>(CellMapOptions{.width = 3 * side, .height = 3 * side});
    for (int i = 0; i < side * side; ++i) {
      FixedBox& door = AddBox(empty, {.position = PlaceInSquare(i, side, 3, 0.5f)});
      map.AddObstacle(door);
      door.GetComponent<Collider>().enabled = i % 2 == 0;
    }
  });
  return [&stage] { stage.Step(); };
}

struct Lift : GameObject {
  void OnCreate() override { AddComponent(Collider::Box({2, 0.2f, 2})); }
  void OnUpdate(float dt) override { SetPosition(Position() + kUp * dt); }
};

// One is built in each tick, while a lift moves.
Tick NewTowers(Stage& stage, int side) {
  BuildAsScene(stage, [side](Stage& empty) {
    for (int i = 0; i < side * side; ++i)
      AddBox(empty,
             {.size = {2, 2, 1}, .position = PlaceInSquare(i, side, 5, 1), .rotation = Yaw(static_cast<float>(i))});
    empty.AddGameObject<Lift>();
    empty.SetShared("Map", empty.AddGameObject<CellMap>(CellMapOptions{.width = 5 * side, .height = 5 * side}));
  });
  return [&stage] {
    const Vec3 position = PlaceInSquare(static_cast<int>(stage.TickCount()), 30, 5, 0.5f) + Vec3(2, 0, 2);
    stage.GetShared<CellMap>("Map").AddObstacle(AddBox(stage, {.position = position}));
    stage.Step();
  };
}

struct Chaser : GameObject {
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(Vec3(2.5f, 0, 2.5f)); }
};

// A tenth of the cells are trees. The snapshot and a short path count too.
template <int Chasers>
Tick OneDoor(Stage& stage, int side) {
  BuildAsScene(stage, [side](Stage& empty) {
    std::vector<int> costs(static_cast<std::size_t>(side) * side);
    for (int& cost : costs) cost = empty.GetRandom().Chance(0.1f) ? nav::kWall : 1;
    nav::Grid grid(side, side, costs);
    grid.Fill({0, 0, 20, 20}, 1);
    auto& map = empty.AddGameObject<CellMap>(grid, CellMapOptions{});
    empty.SetShared("Map", map);
    empty.SetShared("Door", AddBox(empty, {.position = {10.5f, 0.5f, 10.5f}}));
    map.AddObstacle(empty.GetShared("Door"));
    AddFloor(empty, {1000, 1000});
    for (int i = 0; i < Chasers; ++i) {
      auto& chaser = empty.AddGameObject<Chaser>();
      const Vec3 place = PlaceInSquare(i, 35, 3, 0.4f) + Vec3(200, 0, 200);
      chaser.SetPosition(FromGround(*grid.FindNearestFree(ToGround(place), 0.4f), place.y));
      chaser.AddComponent(Collider::Sphere(0.4f));
      chaser.AddComponent(Agent{.map = map});
    }
  });
  return [&stage, snapshot = std::make_shared<Snapshot>()] {
    stage.TakeSnapshot(*snapshot);
    stage.GetShared("Door").GetComponent<Collider>().enabled = stage.TickCount() % 2 == 0;
    stage.Step();
    static_cast<void>(stage.GetShared<CellMap>("Map").FindPath({8.5f, 0, 10.5f}, {12.5f, 0, 10.5f}, {.radius = 0.4f}));
  };
}

void Compare(const char* name, Tick (*build)(Stage& stage, int side), int smallSide, int largeSide) {
  constexpr int kTurns = 15;
  constexpr int kTicksOfATurn = 20;
  Stage small;
  Stage large;
  const Tick smallTick = build(small, smallSide);
  const Tick largeTick = build(large, largeSide);
  const auto turn = [](const Tick& tick) {
    const double microseconds = bench::Microseconds([&] {
      for (int i = 0; i < kTicksOfATurn; ++i) tick();
    });
    return microseconds / kTicksOfATurn;
  };
  std::vector<double> smallTimes;
  std::vector<double> largeTimes;
  for (int i = 0; i < kTurns; ++i) {
    smallTimes.push_back(turn(smallTick));
    largeTimes.push_back(turn(largeTick));
  }
  const double smallTime = bench::Median(smallTimes);
  const double largeTime = bench::Median(largeTimes);
  std::printf("%-58s %8.1f and %8.1f us a tick: %.1f times\n", name, smallTime, largeTime, largeTime / smallTime);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    const std::string_view argument = argv[1];
    if (argument == "--version") return std::printf("scaling_bench %s\n", std::string(kVersion).c_str()) > 0 ? 0 : 2;
    std::fputs("usage: scaling_bench\n", argument == "--help" ? stdout : stderr);
    return argument == "--help" ? 0 : 2;
  }
  Compare("1,024 and 10,000 guards turn and cast a ray", Guards<TurningGuard>, 32, 100);
  Compare("1,024 and 10,000 guards make three noises a second", Guards<NoisyGuard>, 32, 100);
  Compare("1,024 and 10,000 doors stand still, half of them open", StillDoors, 32, 100);
  Compare("a new obstacle and a lift, among 1,024 and 10,000 walls", NewTowers, 32, 100);
  Compare("a door after a snapshot, on 320 and 2,048 cells a side", OneDoor<0>, 320, 2048);
  Compare("the same, with 200 agents that have one goal", OneDoor<200>, 320, 2048);
  Compare("the same, with 1,200 agents on a flow field", OneDoor<1200>, 320, 2048);
}
