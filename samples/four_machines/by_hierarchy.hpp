// 4. A hierarchy. What several states share is said once, on their parent.
#pragma once

#include <butai/fsm.hpp>

#include "guard.hpp"

namespace four_machines {

enum class Mind { Patrol, Wait, Move, Found, Chase, Attack, AttackWait };

inline const butai::StateChart kMind([](butai::ChartBuilder<Guard, Mind>& chart) {
  using enum Mind;
  chart.Add(Patrol, "Patrol").When("sees the player", &Guard::SeesPlayer, Found);
  chart.Add(Wait, "Wait").In(Patrol).After(1, Move);
  chart.Add(Move, "Move").In(Patrol).Execute(&Guard::Walk).Exit(&Guard::SwapPost).When("arrived", &Guard::AtPost, Wait);

  chart.Add(Found, "Found").When("lost the player", &Guard::LostPlayer, Patrol);
  chart.Add(Chase, "Chase").In(Found).Execute(&Guard::CloseIn).When("in reach", &Guard::InReach, Attack);
  chart.Add(Attack, "Attack").In(Found).Enter(&Guard::Strike).After(0.5f, AttackWait);
  chart.Add(AttackWait, "AttackWait").In(Found).After(1, Chase);
});

struct ByHierarchy : Guard {
  butai::StateMachine<Guard, Mind> machine{kMind};

  ByHierarchy() { machine.Start(*this); }
  void Update() { machine.Update(*this, kTick); }
  std::string_view StateName() const { return machine.GetChart().States()[machine.Innermost()].name; }
};

}  // namespace four_machines
