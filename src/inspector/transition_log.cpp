#include "inspector/transition_log.hpp"

#include <algorithm>

#include "stage/engine.hpp"

namespace butai::inspector {

void TransitionLog::Step(const Input& input) {
  const std::int64_t present = GetStage().TickCount();
  while (!entries_->empty() && entries_->back().timed.tick > present) entries_->pop_back();
  // The hook shares the entries, because it stays on the stage if the tick throws.
  detail::Access::EngineOf(GetStage()).onMachineChange = [entries = entries_, tick = present + 1](
                                                             const StageMember& member, const fsm::Machine& machine,
                                                             const fsm::Change& change) {
    if (member.GetStage().TickCount() != tick) return;
    entries->push_back({{tick, change}, &machine.GetChart(), detail::Access::RecordOf(member).id});
    if (entries->size() > kCapacity) entries->pop_front();
  };
  game_.Step(input);
  detail::Access::EngineOf(GetStage()).onMachineChange = nullptr;
}

std::vector<TimedChange> TransitionLog::ChangesOf(std::uint32_t object, const fsm::Machine& machine,
                                                  std::size_t limit) {
  const std::int64_t present = GetStage().TickCount();
  std::vector<TimedChange> changes;
  for (auto entry = entries_->rbegin(); entry != entries_->rend() && changes.size() < limit; ++entry) {
    if (entry->object == object && entry->chart == &machine.GetChart() && entry->timed.tick <= present) {
      changes.push_back(entry->timed);
    }
  }
  std::reverse(changes.begin(), changes.end());
  return changes;
}

}  // namespace butai::inspector
