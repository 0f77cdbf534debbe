// An enemy that keeps to its own cell map, with its two states written as classes.
#pragma once

#include "player.hpp"

namespace territories {

struct Enemy : GameObject {
  Handle<Player> player;
  Handle<CellMap> map;
  Vec3 mapHome{};
  Vec3 start;
  bool movesMap;

  Enemy(Handle<CellMap> territory, Vec3 at, bool takesMapAlong) : map(territory), start(at), movesMap(takesMapAlong) {}

  void OnCreate() override;

  // This runs before the machine, which then gives up only if the player is still outside.
  void OnUpdate(float /*dt*/) override {
    if (!movesMap || StatePath() != "Seek" || PlayerInMap()) return;
    const Vec3 middle = Flatten(Position() + Get(player).Position()) / 2.0f;
    Get(map).MoveTo(middle - Vec3(Get(map).Width(), 0, Get(map).Height()) / 2.0f);
  }

  bool PlayerInMap() const { return Get(map).Contains(Get(player).Position()); }
};

struct DefaultState : fsm::State<Enemy> {
  void Enter(Enemy& enemy) const override {
    enemy.GetComponent<Agent>().enabled = false;
    enemy.GetComponent<Body>().damping = 3.08f;
    enemy.GetComponent<Model>().color = colors::kOrange;
    if (enemy.movesMap) enemy.Get(enemy.map).MoveTo(enemy.mapHome);
  }
};

struct SeekState : fsm::State<Enemy> {
  void Enter(Enemy& enemy) const override {
    enemy.GetComponent<Agent>().enabled = true;
    enemy.GetComponent<Body>().damping = 0;
    enemy.GetComponent<Model>().color = colors::kRed;
  }
  void Execute(Enemy& enemy, float /*dt*/) const override { enemy.GetComponent<Agent>().Navigate(enemy.player); }
};

enum class Mind { Default, Seek };

inline const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
  chart.Add(Mind::Default, "Default").Use(DefaultState{}).When("player came in", &Enemy::PlayerInMap, Mind::Seek);
  chart.Add(Mind::Seek, "Seek").Use(SeekState{}).Unless("player left", &Enemy::PlayerInMap, Mind::Default);
});

inline void Enemy::OnCreate() {
  player = GetStage().GetShared<Player>("Player");
  mapHome = Get(map).Origin();
  SetPosition(start);
  SetRotation(Yaw(kPi));
  AddComponent(Collider::Sphere(0.125f));
  AddComponent(Model{.eyes = true});
  AddComponent(Agent{.map = map});
  AddStateMachine(kMind);
}

}  // namespace territories
