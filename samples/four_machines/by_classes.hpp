// 3. State classes that all guards share. Butai does the entering, leaving and timing,
// but each state still repeats the test for the player.
#pragma once

#include <butai/fsm.hpp>

#include "guard.hpp"

namespace four_machines {

struct MoveState : butai::fsm::State<Guard> {
  void Execute(Guard& guard, float /*dt*/) const override { guard.Walk(); }
  void Exit(Guard& guard) const override { guard.SwapPost(); }
};

struct ChaseState : butai::fsm::State<Guard> {
  void Execute(Guard& guard, float /*dt*/) const override { guard.CloseIn(); }
};

struct AttackState : butai::fsm::State<Guard> {
  void Enter(Guard& guard) const override { guard.Strike(); }
};

enum class Flat { Wait, Move, Chase, Attack, AttackWait };

inline const butai::StateChart kFlatChart([](butai::ChartBuilder<Guard, Flat>& chart) {
  using enum Flat;
  chart.Add(Wait, "Wait").When(&Guard::SeesPlayer, Chase).After(1, Move);
  chart.Add(Move, "Move").Use(MoveState{}).When(&Guard::SeesPlayer, Chase).When(&Guard::AtPost, Wait);
  chart.Add(Chase, "Chase").Use(ChaseState{}).When(&Guard::LostPlayer, Wait).When(&Guard::InReach, Attack);
  chart.Add(Attack, "Attack").Use(AttackState{}).When(&Guard::LostPlayer, Wait).After(0.5f, AttackWait);
  chart.Add(AttackWait, "AttackWait").When(&Guard::LostPlayer, Wait).After(1, Chase);
});

struct ByClasses : Guard {
  butai::StateMachine<Guard, Flat> machine{kFlatChart};

  ByClasses() { machine.Start(*this); }
  void Update() { machine.Update(*this, kTick); }
  std::string_view StateName() const { return machine.Path(); }
};

}  // namespace four_machines
