#include "world/decision.hpp"

#include <algorithm>

#include "bt/call.hpp"
#include "platform/log.hpp"
#include "world/engine.hpp"

namespace butai {
namespace detail {
namespace {

constexpr std::string_view kBranchSeparator = " | ";

// A component that counts how often some nodes have ended, since one may end and start again within a tick.
struct NodeEnds {
  struct Entry {
    const bt::Tree* tree;
    bt::NodeIndex node;
    std::uint32_t count = 0;
  };

  [[nodiscard]] Entry* Find(const bt::Tree* tree, bt::NodeIndex node) {
    const auto entry = std::ranges::find_if(entries, [&](const Entry& e) { return e.tree == tree && e.node == node; });
    return entry != entries.end() ? &*entry : nullptr;
  }

  std::vector<Entry> entries;
};

NodeEnds::Entry* FindEnds(const StageMember& member, const bt::Tree* tree, bt::NodeIndex node) {
  NodeEnds* ends = Access::EngineOf(member).world.Pool<NodeEnds>().Find(Access::SlotOf(member));
  return ends != nullptr ? ends->Find(tree, node) : nullptr;
}

// Whether `test` is true of any decision of the object that is switched on, nested ones too.
template <class Test>
bool HasDecision(const GameObject& object, const Test& test) {
  const World& world = Access::EngineOf(object).world;
  const Slot slot = Access::SlotOf(object);
  bool isFound = false;
  for (const StoredType* type : world.records[slot].archetype->behaviours) {
    const Behaviour& behaviour = *world.FindBehaviour(slot, *type);
    if (const auto outer = behaviour.enabled ? DecisionView::Of(behaviour) : std::nullopt)
      outer->ForEach([&](const DecisionView& decision) { isFound = isFound || test(decision); });
  }
  return isFound;
}

DecisionScope ScopeOfCall(GameObject& object, const bt::detail::Call& call) {
  const bt::Tree& tree = call.GetRunner().GetTree();
  const std::vector<bt::NodeInfo>& nodes = tree.Nodes();
  const bt::NodeInfo& node = nodes[call.node];
  const bool isStep = (node.end == call.node + 1 || node.kind == bt::NodeKind::Until) && node.parent != bt::kNoNode &&
                      nodes[node.parent].kind == bt::NodeKind::Sequence;
  const bt::NodeIndex scope = isStep ? node.parent : call.node;
  NodeEnds& ends =
      object.FindComponent<NodeEnds>() != nullptr ? object.GetComponent<NodeEnds>() : object.AddComponent(NodeEnds{});
  if (ends.Find(&tree, scope) == nullptr) ends.entries.push_back({&tree, scope});
  return {.tree = &tree, .index = scope, .endsBefore = ends.Find(&tree, scope)->count};
}

DecisionScope ScopeOfCall(const fsm::detail::Call& call) {
  const fsm::Chart& chart = call.GetMachine().GetChart();
  fsm::StateIndex state = call.CallingState();
  if (call.callbackState == fsm::kNoState && call.transition != fsm::Change::kUndeclared) {
    const fsm::Transition& transition = chart.Transitions()[call.transition];
    if (transition.to != fsm::kNoState && !transition.isInverted) state = transition.to;
  }
  return state != fsm::kNoState ? DecisionScope{.chart = &chart, .index = state} : DecisionScope{};
}

}  // namespace

std::string_view DecisionView::Path() const {
  const bt::Runner* runner = Runner();
  bool hasInner = false;
  ForEachInner([&](const DecisionView& /*inner*/, int /*place*/) { hasInner = true; });
  if (!hasInner) return runner != nullptr ? runner->Path() : Machine()->Path();

  std::string text;
  // An outer state is named only for the trees that it runs.
  const auto addBranch = [&](int place, const std::string& path, bool isInnermost) {
    const auto begin = [&]() -> std::string& { return text.append(text.empty() ? "" : kBranchSeparator).append(path); };
    ForEachInner([&](const DecisionView& inner, int holder) {
      if (holder != place || inner.Path().empty()) return;
      begin().append("/").append(inner.Path());
      isInnermost = false;
    });
    if (isInnermost) begin();
  };
  if (runner != nullptr) {
    for (const bt::NodeIndex tip : runner->Tips()) addBranch(tip, runner->GetTree().Nodes()[tip].path, true);
    return InternText(std::move(text));
  }
  const std::vector<fsm::StateInfo>& states = Machine()->GetChart().States();
  for (const fsm::StateIndex leaf : Machine()->ActiveLeaves()) addBranch(leaf, states[leaf].path, true);
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (states[state].firstChild != fsm::kNoState && Machine()->IsActive(static_cast<fsm::StateIndex>(state)))
      addBranch(static_cast<int>(state), states[state].path, false);
  }
  return InternText(std::move(text));
}

void DecisionView::AddTo(Hasher& hasher) const {
  if (const bt::Runner* runner = Runner()) {
    for (const std::uint64_t word : runner->Words()) hasher.Mix(word);
  } else {
    for (const std::uint64_t word : Machine()->Words()) hasher.Mix(word);
  }
  // An idle tree still has its cooldowns.
  ForEachInner([&](const DecisionView& inner, int /*place*/) { inner.AddTo(hasher); }, true);
}

DecisionScope DecisionScope::OfCaller(GameObject& object) {
  if (const bt::detail::Call* call = bt::detail::Call::Current(); call != nullptr && call->IsInnermostDecision()) {
    const auto isCaller = [&](const DecisionView& decision) { return decision.Runner() == &call->GetRunner(); };
    return HasDecision(object, isCaller) ? ScopeOfCall(object, *call) : DecisionScope{};
  }
  const fsm::detail::Call* call = fsm::detail::Call::Current();
  const auto isCaller = [&](const DecisionView& decision) { return decision.Machine() == &call->GetMachine(); };
  return call != nullptr && HasDecision(object, isCaller) ? ScopeOfCall(*call) : DecisionScope{};
}

bool DecisionScope::IsOpenFor(const GameObject& object) const {
  if (tree != nullptr && FindEnds(object, tree, index)->count != endsBefore) return false;
  return HasDecision(object, [&](const DecisionView& decision) {
    if (const bt::Runner* runner = decision.Runner())
      return runner->IsRunning() && &runner->GetTree() == tree && runner->IsRunning(index);
    const fsm::Machine& machine = *decision.Machine();
    const auto state = static_cast<fsm::StateIndex>(index);
    return &machine.GetChart() == chart && (machine.IsActive(state) || machine.IsSuspended(state));
  });
}

std::string_view DecisionScope::Name() const {
  if (tree != nullptr) return tree->Nodes()[index].caption;
  return chart != nullptr ? std::string_view(chart->States()[index].path) : std::string_view();
}

void MachineObserverOf::OnChange(const fsm::Machine& machine, const fsm::Change& change) {
  if (const auto& listener = Access::EngineOf(member_).onMachineChange) listener(member_, machine, change);
}

void MachineObserverOf::OnTreeReport(const TreeReport& report) {
  if (report.change != nullptr && report.change->result != bt::Result::Running) {
    if (NodeEnds::Entry* ends = FindEnds(member_, &report.runner.GetTree(), report.change->node)) ++ends->count;
  }
  if (report.loop != bt::kNoNode) {
    const std::string loop = bt::detail::LabelOf(report.runner.GetTree(), report.loop);
    platform::WarnOnce("in the behaviour tree of " +
                       std::string(Access::RecordOf(member_).archetype->objectType->id->name) + ", " + loop +
                       " is a loop that takes no time, so it goes on in the next tick; put a Wait in it");
  }
  if (const auto& listener = Access::EngineOf(member_).onTreeReport) listener(member_, report);
}

}  // namespace detail

std::string_view GameObject::StatePath() const {
  const detail::World& world = detail::Access::EngineOf(*this).world;
  const detail::Slot slot = detail::Access::SlotOf(*this);
  std::string_view path;
  bool hasMachine = false;
  for (const detail::StoredType* type : world.records[slot].archetype->behaviours) {
    const auto decision = detail::DecisionView::Of(*world.FindBehaviour(slot, *type));
    if (!decision || (decision->Machine() != nullptr && std::exchange(hasMachine, true))) continue;
    // After a tree, the machine inside a component such as a sword fighter is no more the object's mind than after a
    // chart.
    if (!path.empty() && decision->Machine() != nullptr && !decision->HasOwner()) continue;
    const std::string_view more = decision->Path();
    if (more.empty()) continue;
    path = path.empty() ? more : detail::InternText(std::string(path).append(detail::kBranchSeparator).append(more));
  }
  return path;
}

}  // namespace butai
