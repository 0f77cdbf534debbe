#include "butai/tactics/perform.hpp"

#include <utility>

#include "move_table.hpp"

namespace butai::tactics {

bt::Result Perform(StageMember& self, std::string_view move) {
  using detail::FightAccess;
  Fighter& fighter = self.GetComponent<Fighter>();
  const combat::Fight& fight = fighter.fight;
  const int name = FightAccess::TableOf(fight).NameOf(move);
  if (FightAccess::MoveOf(fight) != nullptr &&
      FightAccess::TableOf(fight).Answers(FightAccess::ProgressOf(fight).index, name)) {
    FightAccess::PerformedOf(fighter) = name;
    return bt::Result::Running;
  }
  if (std::exchange(FightAccess::PerformedOf(fighter), -1) == name)
    return fight.HasControl() ? bt::Result::Succeeded : bt::Result::Failed;
  const bool canStart = fighter.CanStart(move);
  if (canStart) fighter.Request(move);
  const bool mustWait = !fighter.IsDead() && (fighter.IsBusy() || !FightAccess::IsGrounded(fight));
  return canStart || mustWait ? bt::Result::Running : bt::Result::Failed;
}

}  // namespace butai::tactics
