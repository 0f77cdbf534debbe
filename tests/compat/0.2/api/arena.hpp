// Fighters on a floor, for the programs about moves.
#pragma once

#include <butai/combat.hpp>
#include <butai/stage.hpp>
#include <utility>
#include <vector>

namespace compat::arena {

using namespace butai;

// "Cut" swings Hand from -X through +Z to +X, and "Step" carries Root 2 m along +Z. Each takes 1 s.
inline constexpr const char* kRig = COMPAT_FILES "/rig.gltf";

struct Unit : GameObject {
  std::vector<combat::Hit> hits;
  std::vector<combat::PhaseBegan> phases;

  void OnEvent(const Event& event) override {
    if (const auto* hit = event.As<combat::Hit>()) hits.push_back(*hit);
    if (const auto* began = event.As<combat::PhaseBegan>()) phases.push_back(*began);
  }
  Fighter& GetFighter() { return GetComponent<Fighter>(); }
  int Damage() { return GetFighter().FullHp() - GetFighter().Hp(); }
  bool IsStaggering() { return GetFighter().fight.GetStance() == combat::Stance::Stagger; }
};

// `hero` stands at the origin, and faces +Z.
struct Arena {
  explicit Arena(std::vector<combat::Move> list, const combat::FightOptions& rules = {}, combat::StanceClips clips = {})
      : moves(std::move(list), std::move(clips)), hero(Add({0, 0}, rules)) {}
  explicit Arena(combat::Move move, const combat::FightOptions& rules = {})
      : Arena(std::vector{std::move(move)}, rules) {}

  // At (x, z), with the hero's moves.
  Unit& Add(Vec2 place, const combat::FightOptions& rules = {}) {
    Unit& unit = stage.AddGameObject<Unit>();
    unit.GetComponent<Transform>() = {{place.x, 0.5f, place.y}, Yaw(place.y > 0 ? kPi : 0)};
    unit.AddComponent(Collider::Sphere(0.5f));
    unit.AddComponent(Body{});
    unit.AddComponent(Model{.file = kRig});
    unit.AddComponent(Animator());
    unit.AddComponent(Fighter({.rules = rules, .moves = &moves}));
    Wait(3);
    return unit;
  }
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  // The hero asks for the first move.
  void Attack(int ticks) {
    hero.GetFighter().Attack();
    Wait(ticks);
  }

  combat::MoveSet moves;
  Stage stage;
  FixedBox& floor = AddFloor(stage, {60, 60});
  Unit& hero;
};

}  // namespace compat::arena
