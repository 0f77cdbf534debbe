#pragma once

#include <optional>

#include "butai/fsm/machine_moves.hpp"
#include "butai/fsm/state_chart.hpp"

namespace butai {

/// One owner's place in a chart: a small value with no heap and no pointer to the owner, so it can be a member of
/// the owner and be copied with it. Path and IsRunning come from fsm::Machine.
template <class Owner, class Id>
class StateMachine : public fsm::Machine {
 public:
  StateMachine(const StateChart<Owner, Id>& chart) : Machine(chart) {}
  /// A machine points to its chart, so give the chart a name.
  StateMachine(const StateChart<Owner, Id>&& chart) = delete;

  /// Enters the chart's first state, or the one that ChangeState has asked for.
  void Start(Owner& owner, fsm::Observer* observer = nullptr) { StartAs(std::addressof(owner), observer); }
  /// Lets `dt` seconds pass, takes at most one transition, then executes the active states, outermost first.
  void Update(Owner& owner, float dt, fsm::Observer* observer = nullptr) {
    UpdateAs(std::addressof(owner), dt, observer);
  }
  /// Exits every state and forgets all history. Inside a callback, it waits until the machine's work is done.
  /// The observer hears of the trees that this aborts.
  void Stop(Owner& owner, fsm::Observer* observer = nullptr) { StopAs(std::addressof(owner), observer); }
  /// Runs every Exit now. The machine still reads as being in its states, but no callback runs any more.
  /// @private
  void ExitKeepingState(Owner& owner) { ExitAs(std::addressof(owner)); }

  /// Offers an event to the innermost state, then to its parents, and returns whether one took it. A transition
  /// happens at once. Inside a callback the event waits its turn, and the result is whether any state could take it.
  template <class Event>
  bool Send(Owner& owner, const Event& event, fsm::Observer* observer = nullptr) {
    return SendAs(std::addressof(owner), TypeIdOf<Event>(), std::addressof(event), observer);
  }
  /// Send, for code that forwards events of any type. `event` points to a value of that type.
  bool Forward(Owner& owner, TypeId type, const void* event, fsm::Observer* observer = nullptr) {
    return SendAs(std::addressof(owner), type, event, observer);
  }

  /// Asks for a change in the next update; from an Enter or an event handler, as soon as that returns.
  /// The last request wins, unless an outer state's guard or timer is due.
  void ChangeState(Id state) { Ask(fsm::Effect::Change, Index(state)); }
  /// Asks to suspend the present state, timers and all, and to enter `state`.
  void PushState(Id state) { Ask(fsm::Effect::Push, Index(state)); }
  /// Asks to leave the pushed state and resume the one that it interrupted.
  void PopState() { Ask(fsm::Effect::Pop, fsm::kNoState); }

  /// The innermost state. With regions, it is that of the region whose callback asks, or else the one entered last.
  [[nodiscard]] Id Current() const {
    if (!IsRunning()) ReportMisuse("A state machine that is not running has no current state. Call Start first.");
    return static_cast<Id>(IdOf(InnermostForCaller()));
  }
  /// The innermost state before the latest change, if there was one.
  [[nodiscard]] std::optional<Id> Previous() const {
    if (LastChange().from == fsm::kNoState) return std::nullopt;
    return static_cast<Id>(IdOf(LastChange().from));
  }
  /// Whether `state` is the innermost state or one of its parents.
  [[nodiscard]] bool IsIn(Id state) const { return IsActive(Index(state)); }
  /// Seconds in the Current state, not counting time suspended.
  [[nodiscard]] float TimeInState() const { return TimeIn(InnermostForCaller()); }
  /// Seconds in `state`, which may be a parent or suspended; 0 if the machine is not in it.
  [[nodiscard]] float TimeInState(Id state) const { return TimeIn(Index(state)); }

 private:
  [[nodiscard]] fsm::StateIndex Index(Id state) const { return IndexOf(static_cast<std::int64_t>(state)); }
};

}  // namespace butai
