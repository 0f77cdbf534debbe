#include "transition_log.hpp"

#include <algorithm>
#include <ranges>

#include "world/engine.hpp"

namespace butai::inspector {

void TransitionLog::BeforeTick() {
  tick_ = GetStage().TickCount() + 1;
  while (!entries_.empty() && entries_.back().tick >= tick_) entries_.pop_back();
  detail::Engine& engine = detail::Access::EngineOf(GetStage());
  engine.onMachineChange = [this](const StageMember& member, const fsm::Machine& machine, const fsm::Change& change) {
    Add(member, &machine.GetChart(), change);
  };
  engine.onTreeReport = [this](const StageMember& member, const detail::TreeReport& report) {
    const bt::Tree& tree = report.runner.GetTree();
    if (report.scoring != nullptr) Add(member, &tree, *report.scoring);
    if (report.change != nullptr && !tree.Nodes()[report.change->node].name.empty()) Add(member, &tree, *report.change);
  };
}

void TransitionLog::Add(const StageMember& member, const void* source, const Change& change) {
  if (member.GetStage().TickCount() != tick_) return;
  entries_.push_back({tick_, source, detail::Access::RecordOf(member).id, change});
  if (entries_.size() > kCapacity) entries_.pop_front();
}

void TransitionLog::StopListening() {
  detail::Access::EngineOf(GetStage()).onMachineChange = nullptr;
  detail::Access::EngineOf(GetStage()).onTreeReport = nullptr;
}

template <class Kind>
std::vector<Timed<Kind>> TransitionLog::Latest(const GameObject& object, const void* source, std::size_t limit) const {
  const std::int64_t present = GetStage().TickCount();
  const std::uint32_t id = object.Id();
  std::vector<Timed<Kind>> changes;
  for (auto entry = entries_.rbegin(); entry != entries_.rend() && changes.size() < limit; ++entry) {
    if (entry->object != id || entry->source != source || entry->tick > present) continue;
    if (const Kind* change = std::get_if<Kind>(&entry->change)) changes.push_back({entry->tick, *change});
  }
  std::reverse(changes.begin(), changes.end());
  return changes;
}

std::vector<TimedChange> TransitionLog::ChangesOf(const GameObject& object, const fsm::Machine& machine,
                                                  std::size_t limit) const {
  return Latest<fsm::Change>(object, &machine.GetChart(), limit);
}

std::vector<Timed<bt::Change>> TransitionLog::ChangesOf(const GameObject& object, const bt::Tree& tree,
                                                        std::size_t limit) const {
  return Latest<bt::Change>(object, &tree, limit);
}

std::vector<bt::Scoring> TransitionLog::ScoresOf(const GameObject& object, const bt::Tree& tree) const {
  constexpr std::size_t kStepsSearched = 2000;
  std::vector<bt::Scoring> latest;
  std::vector<int> totalsSeen(tree.Nodes().size());
  const std::vector<Timed<bt::Scoring>> steps = Latest<bt::Scoring>(object, &tree, kStepsSearched);
  for (const Timed<bt::Scoring>& step : std::views::reverse(steps)) {
    int& totals = totalsSeen[step.change.option];
    if (step.change.measure == bt::Scoring::kTotal) ++totals;
    if (totals == 1) latest.push_back(step.change);
  }
  std::reverse(latest.begin(), latest.end());
  return latest;
}

}  // namespace butai::inspector
