// What each node of castle.glb stands for. That one file gives the picture, the collision and the navigation.
#include "castle.hpp"

#include "archer.hpp"
#include "boss.hpp"
#include "devices.hpp"
#include "director.hpp"
#include "hud.hpp"
#include "player.hpp"
#include "soldier.hpp"

namespace siege {
namespace {

using Placed = const level::Object&;

template <class T>
void Add(Stage& stage, Placed placed) {
  stage.AddGameObject<T>(placed);
}

template <class T>
void AddCharacter(Stage& stage, Placed placed) {
  stage.AddGameObject<T>(Transform{placed.position, placed.Rotation()});
}

// An object that is only a place, which others find by its tag.
GameObject& AddPlace(Stage& stage, Placed placed) {
  GameObject& place = stage.AddGameObject();
  place.SetName(placed.kind);
  place.AddTag(placed.kind);
  place.GetComponent<Transform>() = {placed.position, placed.Rotation()};
  return place;
}

void AddTree(Stage& stage, Placed placed) {
  AddPlace(stage, placed).AddComponent(Model{.file = "tree.glb", .scale = placed.size.x});
}

void AddFence(Stage& stage, Placed placed) {
  AddPlace(stage, placed).AddComponent(Collider::Box(placed.size)).layer = kFenceLayer;
}

void AddPlayer(Stage& stage, Placed placed) {
  AddCharacter<Player>(stage, placed);
  stage.AddGameObject<OrbitCamera>(stage.GetShared("Player"), OrbitOptions{.height = 0.9f,
                                                                           .arm = 7.5f,
                                                                           .minArm = 4,
                                                                           .maxArm = 14,
                                                                           .elevation = Radians(24),
                                                                           .fieldOfView = Radians(52),
                                                                           .turnSpeed = 2.6f,
                                                                           .walls = kWallLayer});
}

void SetUpLift(GameObject& lift, Placed /*placed*/) {
  const Stage& stage = lift.GetStage();
  lift.AddComponent(Lift(stage.Get(stage.Group("LiftTop").front()).Position().y));
}

level::Builder StartBuilding(Stage& stage) {
  stage.GetEnvironment() = {.sunDirection = {0.35f, -0.75f, 0.5f},
                            .sunColor = Color::Hex(0x5C78B8),
                            .ambient = Color::Hex(0x3C4A74),
                            .sky = Color::Hex(0x060A24),
                            .fog = Color::Hex(0x202C58),
                            .fogDistance = 90};
  level::Builder builder({.navSurface = nav::SurfaceOptions{.dropHeight = 5}});
  builder.On("Torch", Add<Torch>).On("Tree", AddTree).On("Fence", AddFence);
  for (const char* kind : {"Stairs", "LiftTop", "Reserve", "Bodyguard"}) builder.On(kind, AddPlace);
  return builder;
}

}  // namespace

void AddEmptyCastle(Stage& stage) {
  level::Builder builder = StartBuilding(stage);
  for (const char* kind : {"Player", "Checkpoint", "Soldier", "Archer", "Boss", "Switch", "Potion"})
    builder.On(kind, {});
  builder.Load(stage, "castle.glb");
}

void BuildCastle(Stage& stage) {
  // After a death behind the gate, the player starts there, and those before it stay beaten.
  const bool isRetry = stage.GetData<Progress>().hasPassedGate;
  using Function = level::Builder::Function;
  StartBuilding(stage)
      .OnSingle(isRetry ? "Checkpoint" : "Player", AddPlayer)
      .OnSingle(isRetry ? "Player" : "Checkpoint", AddPlace)
      .On("Soldier", isRetry ? Function() : AddCharacter<Soldier>)
      .On("Archer", isRetry ? Function() : AddCharacter<Archer>)
      .OnSingle("Boss", AddCharacter<Boss>)
      .OnSingle("Switch", Add<Switch>)
      .On("Potion", Add<Potion>)
      .OnMesh("Gate", [](GameObject& gate, Placed /*placed*/) { gate.AddComponent(Gate()); })
      .OnMesh("Lift", SetUpLift)
      .Load(stage, "castle.glb");
  stage.AddGameObject<Director>();
  stage.AddGameObject<Hud>();
}

}  // namespace siege
