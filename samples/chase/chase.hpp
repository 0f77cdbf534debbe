// Path search: while the player is on the cell map, the enemy comes round the boxes. Otherwise it goes home.
#pragma once

#include <butai/playtest.hpp>
#include <butai/stage.hpp>

namespace chase {

using namespace butai;

struct Player : GameObject {
  void OnCreate() override {
    SetPosition({0, 0.125f, 0});
    AddComponent(Collider::Sphere(0.125f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(PlayerControl({.speed = 6, .debugText = true}));
    playtest::Allow(*this, playtest::Fault::Fell);  // PlayerControl brings it back.
  }
};

enum class Mind { Wait, Chase, GoHome };

struct Enemy : GameObject {
  Handle<CellMap> territory;
  Handle<Player> player;
  Vec3 home;

  Enemy(Handle<CellMap> map, Handle<Player> target, Vec3 at) : territory(map), player(target), home(at) {}

  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
      using enum Mind;
      chart.Add(Wait, "Wait").When("player came in", &Enemy::PlayerInTerritory, Chase);
      chart.Add(Chase, "Chase")
          .Execute([](Enemy& e) { e.GetComponent<Agent>().Navigate(e.player); })
          .Unless("player left", &Enemy::PlayerInTerritory, GoHome);
      chart.Add(GoHome, "GoHome")
          .Execute([](Enemy& e) { e.GetComponent<Agent>().Navigate(e.home); })
          .When("player came in", &Enemy::PlayerInTerritory, Chase)
          .When("arrived", &Enemy::HasArrived, Wait);
    });

    SetPosition(home);
    SetRotation(Yaw(kPi));
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Model{.color = colors::kRed, .eyes = true});
    AddComponent(Agent{.map = territory, .maxSpeed = 4, .drawRoute = true});
    AddStateMachine(kMind);
  }

  bool PlayerInTerritory() const { return Get(territory).Contains(Get(player).Position()); }
  bool HasArrived() const { return GetComponent<Agent>().GetStatus() == NavStatus::Arrived; }
};

inline void BuildArena(Stage& stage) {
  AddFloor(stage, {50, 50});
  for (const float side : {-19.5f, 19.5f}) {
    AddBox(stage, {.size = {40, 1, 1}, .position = {0, 0.5f, side}});
    AddBox(stage, {.size = {40, 1, 1}, .position = {side, 0.5f, 0}, .rotation = Yaw(kPi / 2)});
  }
  for (const float x : {-8.0f, 0.0f, 8.0f}) AddBox(stage, {.size = {4, 1, 1}, .position = {x, 0.5f, 10.5f}});
  for (const float x : {-6.0f, 2.0f, 10.0f}) AddBox(stage, {.size = {4, 1, 1}, .position = {x, 0.5f, 5.5f}});

  const Handle<CellMap> map = stage.AddGameObject<CellMap>(
      CellMapOptions{.origin = {-12, 0, 1}, .width = 26, .height = 16, .drawing = CellDrawing::Grid});
  const Handle<Player> player = stage.AddGameObject<Player>();
  stage.AddGameObject<OrbitCamera>(player, OrbitOptions{.lookOver = 1});
  stage.AddGameObject<Enemy>(map, player, Vec3{0, 0.25f, 15});
}

}  // namespace chase
