// Collects a chart's declarations in any order, then checks them and lays them out for the machine.
#pragma once

#include <cstdio>
#include <optional>
#include <string_view>

#include "butai/fsm/chart.hpp"

namespace butai::fsm::detail {

struct Destination {
  Effect effect = Effect::Stay;
  std::int64_t id = 0;
};

// As in Machine, the members that are templates of nothing are so for stage/detail/compiled_machines.hpp.
class ChartDraft {
 public:
  template <class = void>
  StateIndex AddState(std::int64_t id, std::string_view name);

  template <class = void>
  void SetParent(StateIndex state, std::int64_t parent);

  void SetHistory(StateIndex state, History history) { chart_.states_[state].history = history; }

  template <class = void>
  void SetRegion(StateIndex state, std::string_view region);

  void AddTree(StateIndex state, NestedTree tree) {
    chart_.bodies_[state].trees.push_back(tree);
    chart_.hasTrees_ = true;
  }

  template <class = void>
  void AddHook(StateIndex state, Hook hook, Action action);

  template <class = void>
  void AddGuard(StateIndex state, std::string_view label, Guard guard, bool wanted, Destination to);

  template <class = void>
  void AddTimer(StateIndex state, std::string_view label, float seconds, Duration duration, Destination to);

  template <class = void>
  void AddReaction(StateIndex state, Reaction reaction, Destination to);

  // Gives a callable the chart's lifetime.
  template <class F>
  const void* Keep(F callable) {
    chart_.callables_.emplace_back(new F(std::move(callable)), &Delete<F>);
    return chart_.callables_.back().get();
  }

  template <class = void>
  Chart Finish();

  template <class T>
  static void Delete(const void* value) {
    delete static_cast<const T*>(value);
  }

 private:
  [[noreturn]] static void Refuse(const std::string& why) { ReportMisuse("The state chart is malformed: " + why); }
  static std::string Quote(std::string_view name) { return std::string("\"").append(name).append("\""); }
  [[nodiscard]] std::string Name(StateIndex state) const {
    return state == kNoState ? "AnyState" : Quote(chart_.states_[state].name);
  }

  std::uint16_t AddTransition(Cause cause, StateIndex state, std::string_view label, Destination to) {
    if (targets_.size() == Change::kUndeclared) Refuse(Name(state) + " has one transition too many for a chart.");
    chart_.transitions_.push_back({cause, to.effect, state, kNoState, std::string(label)});
    targets_.push_back(to.id);
    return static_cast<std::uint16_t>(targets_.size() - 1);
  }

  StateIndex Resolve(std::int64_t id, StateIndex user, const char* use) const {
    const StateIndex found = chart_.Find(id);
    if (found == kNoState) {
      Refuse(Name(user) + use + " an unknown state, with id " + std::to_string(id) + ". Add that state to the chart.");
    }
    return found;
  }

  void ResolveParents() {
    for (std::size_t i = 0; i < parents_.size(); ++i) {
      if (!parents_[i]) continue;
      const auto state = static_cast<StateIndex>(i);
      const StateIndex parent = Resolve(*parents_[i], state, " is in");
      if (chart_.Contains(state, parent)) {
        std::string cycle = Name(state);
        for (StateIndex s = parent; s != kNoState; s = chart_.states_[s].parent) cycle += " in " + Name(s);
        Refuse("its parents form a cycle: " + cycle + ". Remove one of these calls of In.");
      }
      chart_.states_[i].parent = parent;
    }
  }

  [[nodiscard]] std::string NameInRegion(StateIndex state) const {
    const StateInfo& info = chart_.states_[state];
    return info.region.empty() ? info.name : info.region + '/' + info.name;
  }

  void PlaceInTree(StateIndex state) {
    StateInfo& info = chart_.states_[state];
    info.path = NameInRegion(state);
    for (StateIndex s = info.parent; s != kNoState; s = chart_.states_[s].parent) {
      info.path = NameInRegion(s) + '/' + info.path;
      ++info.depth;
    }
    if (info.depth >= kMaxDepth) Refuse(Quote(info.path) + " is nested more than 8 deep.");
    for (StateIndex other = 0; other < state; ++other) {
      if (chart_.states_[other].path == info.path) Refuse("two states are named " + Quote(info.path) + ". Rename one.");
    }
    StateIndex& first = info.parent == kNoState ? chart_.initial_ : chart_.states_[info.parent].firstChild;
    if (first == kNoState) first = state;
    if (chart_.states_[first].region.empty() != info.region.empty()) {
      Refuse("only one of " + Name(first) + " and " + Name(state) +
             " is in a region. Call Region on all the children of a parent, or on none.");
    }
    std::vector<StateIndex>& regions =
        info.parent == kNoState ? chart_.topRegions_ : chart_.bodies_[info.parent].regions;
    for (const StateIndex start : regions) {
      if (chart_.states_[start].region == info.region) return;
      ++info.regionIndex;
    }
    regions.push_back(state);
    chart_.hasRegions_ = chart_.hasRegions_ || regions.size() > 1;
  }

  // The most states, and the most innermost ones, that are active at once inside a parent.
  struct Load {
    int states = 0;
    int leaves = 0;
  };

  // It also numbers the states in the order in which they execute.
  Load MeasureRegions(StateIndex parent, int& order) {
    const int regions = static_cast<int>(chart_.Regions(parent).size());
    Load total{0, regions == 0 ? 1 : 0};
    for (int region = 0; region < regions; ++region) {
      Load most;
      for (std::size_t i = 0; i < parents_.size(); ++i) {
        if (chart_.states_[i].parent != parent || chart_.states_[i].regionIndex != region) continue;
        chart_.bodies_[i].order = order++;
        const Load inner = MeasureRegions(static_cast<StateIndex>(i), order);
        if (inner.states >= most.states) most.states = inner.states + 1;
        if (inner.leaves > most.leaves) most.leaves = inner.leaves;
      }
      total = {total.states + most.states, total.leaves + most.leaves};
    }
    const std::string where = parent == kNoState ? "the top of the chart" : Name(parent);
    if (total.leaves > kMaxRegions) Refuse(where + " has more than 4 regions that are active at once.");
    if (total.states + (parent == kNoState ? 0 : chart_.states_[parent].depth + 1) > kMaxDepth)
      Refuse("the regions of " + where + " would put a machine in more than 8 states at once. Nest them less deeply.");
    if (parent != kNoState && chart_.states_[parent].history == History::Deep && total.leaves > regions && regions > 0)
      Refuse(where +
             " has deep history, and regions further in. Put Remember on their parent too, and make it shallow.");
    return total;
  }

  void AssignHistorySlots() {
    int used = 0;
    for (std::size_t i = 0; i < parents_.size(); ++i) {
      const StateInfo& info = chart_.states_[i];
      if (info.history == History::Forget) continue;
      if (info.firstChild == kNoState) Refuse(Quote(info.name) + " has history but no children. Put it on the parent.");
      chart_.bodies_[i].historySlot = used;
      used += static_cast<int>(chart_.bodies_[i].regions.size());
      if (used > kMaxHistories) {
        Refuse(Quote(info.name) + " is the ninth state with history; a chart may have 8" +
               (chart_.hasRegions_ ? ", and each region counts." : "."));
      }
    }
  }

  void ResolveTargets() {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      Transition& transition = chart_.transitions_[i];
      if (transition.effect == Effect::Change || transition.effect == Effect::Push) {
        transition.to = Resolve(targets_[i], transition.from, " leads to");
      }
      if (chart_.AreParallel(transition.from, transition.to)) {
        Refuse(Name(transition.from) + " leads to " + Name(transition.to) +
               ", which is in another region. Put the transition on a state of that region, or on their parent.");
      }
    }
  }

  // Adds the parts of `state`, after those of its parents, to the plan for when `leaf` is innermost.
  void AddToPlan(StateIndex leaf, StateIndex state) {
    Plan& plan = chart_.plans_[leaf];
    if (state != kNoState) {
      AddToPlan(leaf, chart_.states_[state].parent);
      for (const Action& action : chart_.bodies_[state].hooks[Execute]) plan.executes.push_back({action, state});
    }
    for (Check check : checks_) {
      const Transition& transition = chart_.transitions_[check.transition];
      if (transition.from != state) continue;
      const StateIndex to = transition.to;
      check.level = static_cast<std::uint8_t>(state == kNoState ? 0 : chart_.states_[state].depth + 1);
      check.innermost = state == leaf;
      check.leadsInward = check.timerBit == 0 && to != kNoState && to != state && chart_.Contains(state, to);
      plan.checks.push_back(check);
    }
  }

  Chart chart_;
  std::vector<std::optional<std::int64_t>> parents_;  // By state.
  std::vector<std::int64_t> targets_;                 // By transition.
  std::vector<Check> checks_;
};

template <class>
StateIndex ChartDraft::AddState(std::int64_t id, std::string_view name) {
  if (name.empty() || name.find('/') != std::string_view::npos) {
    Refuse(Quote(name) + " can't be a state's name. Give it one that is not empty and has no slash.");
  }
  if (const StateIndex twin = chart_.Find(id); twin != kNoState) {
    Refuse(Name(twin) + " and " + Quote(name) + " have the same id. Add each state once, with an id of its own.");
  }
  if (chart_.states_.size() == kNoState) Refuse(Quote(name) + " is one state too many: a chart holds 255.");
  chart_.states_.emplace_back().name = name;
  chart_.bodies_.emplace_back().id = id;
  parents_.emplace_back();
  return static_cast<StateIndex>(parents_.size() - 1);
}

template <class>
void ChartDraft::SetParent(StateIndex state, std::int64_t parent) {
  if (parents_[state]) Refuse(Name(state) + " is given two parents. Call In once.");
  parents_[state] = parent;
}

template <class>
void ChartDraft::SetRegion(StateIndex state, std::string_view region) {
  if (region.empty() || region.find('/') != std::string_view::npos) {
    Refuse(Quote(region) + " can't be the name of the region of " + Name(state) +
           ". Give it one that is not empty and has no slash.");
  }
  if (!chart_.states_[state].region.empty()) Refuse(Name(state) + " is given two regions. Call Region once.");
  chart_.states_[state].region = region;
}

template <class>
void ChartDraft::AddHook(StateIndex state, Hook hook, Action action) {
  chart_.bodies_[state].hooks[hook].push_back(action);
}

template <class>
void ChartDraft::AddGuard(StateIndex state, std::string_view label, Guard guard, bool wanted, Destination to) {
  Check& check = checks_.emplace_back();
  check.guard = guard;
  check.wanted = wanted;
  check.transition = AddTransition(Cause::Guard, state, label, to);
  chart_.transitions_.back().isInverted = !wanted;
}

template <class>
void ChartDraft::AddTimer(StateIndex state, std::string_view label, float seconds, Duration duration, Destination to) {
  if (!(seconds >= 0)) Refuse(Name(state) + " has a timer that is negative or not a number.");
  int earlier = 0;
  for (const Transition& other : chart_.transitions_) earlier += other.from == state && other.cause == Cause::Timer;
  if (earlier == kMaxTimersPerState) Refuse(Name(state) + " has more than 8 timers.");

  char fixedLabel[40];
  std::snprintf(fixedLabel, sizeof fixedLabel, "after %g s", static_cast<double>(seconds));
  Check& check = checks_.emplace_back();
  check.duration = duration;
  check.seconds = seconds;
  check.timerBit = static_cast<std::uint8_t>(1 << earlier);
  check.transition = AddTransition(Cause::Timer, state, duration.thunk ? label : fixedLabel, to);
}

template <class>
void ChartDraft::AddReaction(StateIndex state, Reaction reaction, Destination to) {
  reaction.transition = AddTransition(Cause::Event, state, reaction.event->name, to);
  chart_.reactions_.push_back(reaction);
}

template <class>
Chart ChartDraft::Finish() {
  if (chart_.states_.empty()) Refuse("it has no states. Add one with chart.Add(id, name).");
  ResolveParents();
  for (std::size_t i = 0; i < parents_.size(); ++i) PlaceInTree(static_cast<StateIndex>(i));
  int order = 0;
  MeasureRegions(kNoState, order);
  AssignHistorySlots();
  ResolveTargets();
  chart_.plans_.resize(parents_.size());
  for (std::size_t i = 0; i < parents_.size(); ++i) {
    AddToPlan(static_cast<StateIndex>(i), static_cast<StateIndex>(i));
  }
  return std::move(chart_);
}

}  // namespace butai::fsm::detail
