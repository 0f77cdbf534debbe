// Agents that obey one order, for the programs about tactics.
#pragma once

#include <butai/stage.hpp>
#include <butai/tactics.hpp>
#include <functional>
#include <utility>
#include <vector>

namespace compat::squad {

using namespace butai;
using bt::Result;

struct Soldier : GameObject {
  std::function<Result(Soldier&)> order;
  Result result = Result::Running;

  void OnUpdate(float /*dt*/) override { result = order ? order(*this) : Result::Running; }
};

// `hero` is at the origin, and faces +Z.
struct Squad {
  Squad() {
    AddFloor(stage, {40, 40});
    hero.SetPosition({0, 0.5f, 0});
  }

  // At (x, z).
  Soldier& Add(Vec2 place, std::function<Result(Soldier&)> order = {}) {
    Soldier& soldier = stage.AddGameObject<Soldier>();
    soldier.SetPosition({place.x, 0.5f, place.y});
    soldier.AddComponent(Collider::Sphere(0.5f));
    soldier.AddComponent(Agent{.maxSpeed = 6});
    soldier.order = std::move(order);
    soldiers.push_back(&soldier);
    return soldier;
  }
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  // Plays until all succeed in one tick, and gives those ticks; nothing if they never do.
  std::optional<int> Obey() {
    for (int tick = 1; tick <= 900; ++tick) {
      stage.Step();
      bool isDone = true;
      for (const Soldier* soldier : soldiers) isDone = isDone && soldier->result == Result::Succeeded;
      if (isDone) return tick;
    }
    return std::nullopt;
  }

  Stage stage;
  GameObject& hero = stage.AddGameObject();
  std::vector<Soldier*> soldiers;
};

}  // namespace compat::squad
