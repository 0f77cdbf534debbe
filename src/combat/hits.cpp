#include "hits.hpp"

#include "move_table.hpp"

namespace butai::detail {

bool PassesThrough(int team, const GameObject& other) {
  const auto* fighter = other.FindComponent<Fighter>();
  return fighter != nullptr && ((team != 0 && fighter->team == team) || fighter->fight.IsProtected());
}

void ReportHit(StageMember& victim, const combat::Hit& hit, bool isKilled) {
  if (hit.blow.hitStop > 0) victim.GetStage().HitStop(hit.victim, hit.blow.hitStop);
  for (const Handle<> party : {hit.victim, hit.attacker != hit.victim ? hit.attacker : Handle<>()}) {
    const GameObject* object = victim.Find(party);
    const auto* fighter = object != nullptr ? object->FindComponent<Fighter>() : nullptr;
    if (fighter != nullptr && !FightAccess::TableOf(fighter->fight).isBuiltIn) victim.Send(party, hit);
  }
  if (isKilled) victim.Send(hit.attacker, combat::Kill{hit.victim});
}

}  // namespace butai::detail
