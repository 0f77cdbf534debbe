#include "transition_log.hpp"

#include <algorithm>

#include "world/engine.hpp"

namespace butai::inspector {

void TransitionLog::BeforeTick() {
  const std::int64_t present = GetStage().TickCount();
  while (!entries_.empty() && entries_.back().timed.tick > present) entries_.pop_back();
  detail::Access::EngineOf(GetStage()).onMachineChange =
      [this, tick = present + 1](const StageMember& member, const fsm::Machine& machine, const fsm::Change& change) {
        if (member.GetStage().TickCount() != tick) return;
        entries_.push_back({{tick, change}, &machine.GetChart(), detail::Access::RecordOf(member).id});
        if (entries_.size() > kCapacity) entries_.pop_front();
      };
}

void TransitionLog::StopListening() { detail::Access::EngineOf(GetStage()).onMachineChange = nullptr; }

std::vector<TimedChange> TransitionLog::ChangesOf(const GameObject& object, const fsm::Machine& machine,
                                                  std::size_t limit) const {
  const std::int64_t present = GetStage().TickCount();
  const std::uint32_t id = object.Id();
  std::vector<TimedChange> changes;
  for (auto entry = entries_.rbegin(); entry != entries_.rend() && changes.size() < limit; ++entry) {
    if (entry->object == id && entry->chart == &machine.GetChart() && entry->timed.tick <= present) {
      changes.push_back(entry->timed);
    }
  }
  std::reverse(changes.begin(), changes.end());
  return changes;
}

}  // namespace butai::inspector
