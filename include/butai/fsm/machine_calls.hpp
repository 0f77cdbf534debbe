// What each call into a machine does: which transition wins, and how events wait for a callback to return.
#pragma once

#include <limits>

#include "butai/fsm/machine.hpp"

namespace butai::fsm {
namespace detail {

inline constexpr const char* kGuardCallback = "a guard or timer";

inline bool IsValidTime(float dt) { return dt >= 0 && dt <= std::numeric_limits<float>::max(); }

// One Start, Update, Send or Stop in progress. It lives on the stack and not in the machine, so a machine that is
// copied inside a callback, or left by an exception, is never stuck as busy.
class Call {
 public:
  struct Waiting {
    TypeId type;
    std::shared_ptr<const void> event;
  };

  Call(const Machine& target, void* targetOwner, Observer* targetObserver)
      : owner(targetOwner), observer(targetObserver), machine_(&target), outer_(Innermost()) {
    Innermost() = this;
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { Innermost() = outer_; }

  // The call that `machine` is inside, if any.
  static Call* Of(const Machine& machine) {
    Call* call = Innermost();
    while (call != nullptr && call->machine_ != &machine) call = call->outer_;
    return call;
  }

  // The innermost call on this thread, if any.
  static const Call* Current() { return Innermost(); }
  [[nodiscard]] const Machine& GetMachine() const { return *machine_; }
  // The state whose callback is running, if any.
  [[nodiscard]] StateIndex CallingState() const {
    const bool isInTransition = callbackState == kNoState && transition != Change::kUndeclared;
    return isInTransition ? machine_->GetChart().Transitions()[transition].from : callbackState;
  }

  void* owner;
  Observer* observer;
  std::unique_ptr<std::vector<Waiting>> waiting;
  bool leaving = false;  // Inside an Exit or a Suspend.
  bool stopAsked = false;
  // A bit for each slot of the machine's stack: entered or resumed in this update or event; kept by an outer guard.
  std::uint8_t entered = 0;
  std::uint8_t held = 0;
  // The callback that is running, if any: its state if it is a hook, or else its transition; and its kind.
  StateIndex callbackState = kNoState;
  std::uint16_t transition = Change::kUndeclared;
  const char* callback = nullptr;

 private:
  static Call*& Innermost() {
    thread_local Call* innermost = nullptr;
    return innermost;
  }

  const Machine* machine_;
  Call* outer_;
};

}  // namespace detail

template <class>
void Machine::StartAs(void* owner, Observer* observer) {
  if (IsRunning() || detail::Call::Of(*this) != nullptr) {
    ReportMisuse("Start was called on a state machine that is running. Call Stop first, or use ChangeState.");
  }
  detail::Call call(*this, owner, observer);
  if (!HasRequest()) requests_.Append({Effect::Change, chart_->initial_});
  Follow(call, {.cause = Cause::Start});
  Finish(call);
}

inline void Machine::UpdateAs(void* owner, float dt, Observer* observer) {
  if (plan_ == nullptr || !detail::IsValidTime(dt) || detail::Call::Of(*this) != nullptr) [[unlikely]]
    return UpdateRegionsOrRefuse(owner, dt, observer);
  detail::Call call(*this, owner, observer);
  clock_ += static_cast<double>(dt);

  // Most updates change nothing, so this loop only looks for a reason to go the slower way.
  call.callback = detail::kGuardCallback;
  const detail::Check* check = plan_->checks.data();
  const detail::Check* const end = check + plan_->checks.size();
  if (HasRequest()) [[unlikely]] {
    Decide(call, Innermost(), check, false, dt, {});
  } else {
    while (check != end && !IsDue(call, *check, dt)) ++check;
    if (check != end || HasRequest()) [[unlikely]] {
      Decide(call, Innermost(), check, true, dt, {});
    }
  }

  call.callback = "Execute";
  for (const detail::Execution& execute : plan_->executes) {
    call.callbackState = execute.state;
    execute.action(owner, *this, dt);
  }
  if (call.waiting || call.stopAsked) [[unlikely]] {
    Finish(call);
  }
}

template <class>
void Machine::UpdateRegionsOrRefuse(void* owner, float dt, Observer* observer) {
  if (hasExited_) return;
  if (detail::Call::Of(*this) != nullptr) {
    ReportMisuse("Update was called inside a callback of the same state machine, in \"" + std::string(Path()) +
                 "\". Use ChangeState or Send there.");
  }
  if (!IsRunning()) ReportMisuse("Update was called on a state machine that is not running. Call Start first.");
  if (!detail::IsValidTime(dt))
    ReportMisuse("A state machine's dt must be a finite number of seconds, 0 or more; it was " + std::to_string(dt));

  detail::Call call(*this, owner, observer);
  clock_ += static_cast<double>(dt);
  DecideInRegions(call, dt, {});
  call.callback = "Execute";
  StateIndex earlier = kNoState;
  for (const StateIndex leaf : ActiveLeaves()) {
    for (const detail::Execution& execute : chart_->plans_[leaf].executes) {
      call.callbackState = execute.state;
      if (!chart_->Contains(execute.state, earlier)) execute.action(owner, *this, dt);
    }
    earlier = leaf;
  }
  Finish(call);
}

inline bool Machine::IsDue(detail::Call& call, const detail::Check& check, float dt) {
  call.transition = check.transition;
  if (check.timerBit == 0) return check.guard(call.owner, *this) == check.wanted;
  const bool isPlainPath = pushed_ == 0 && plan_ != nullptr;
  const int slot = isPlainPath ? check.level - 1 : SlotOf(chart_->transitions_[check.transition].from);
  const float seconds = check.duration.thunk != nullptr ? check.duration(call.owner, *this) : check.seconds;
  // Half a tick early picks the nearest tick, however dt was rounded.
  return clock_ - since_[slot] >= static_cast<double>(seconds - dt * 0.5f) &&
         (firedTimers_[slot] & check.timerBit) == 0;
}

// Each region decides in turn. The states that it shares with an earlier one have been tested with that.
inline void Machine::DecideInRegions(detail::Call& call, float dt, Origin origin) {
  call.held = 0;
  StateIndex earlier = kNoState;
  for (const StateIndex leaf : ActiveLeaves()) {
    const std::vector<detail::Check>& checks = chart_->plans_[leaf].checks;
    const detail::Check* first = checks.data();
    while (earlier != kNoState && first != checks.data() + checks.size() &&
           chart_->Contains(chart_->transitions_[first->transition].from, earlier))
      ++first;
    Decide(call, leaf, first, false, dt, origin);
    earlier = leaf;
  }
}

// Takes the first that applies of: an outer guard or timer, the request, the innermost state's guard or timer.
template <class>
void Machine::Decide(detail::Call& call, StateIndex leaf, const detail::Check* first, bool firstIsDue, float dt,
                     Origin origin) {
  const std::vector<detail::Check>& checks = chart_->plans_[leaf].checks;
  const bool forEvent = origin.cause == Cause::Event;
  for (const detail::Check* check = first; check != checks.data() + checks.size(); ++check) {
    if (check->innermost && (forEvent || HasRequestFor(leaf))) break;
    const Transition& transition = chart_->transitions_[check->transition];
    if (forEvent && (check->timerBit != 0 || chart_->AreParallel(origin.state, transition.from) ||
                     chart_->AreParallel(origin.state, transition.to)))
      continue;
    if (IsOverruled(call, transition)) continue;
    call.callback = detail::kGuardCallback;
    if (!(check == first && firstIsDue) && !IsDue(call, *check, dt)) continue;

    if (check->leadsInward && IsActive(transition.to)) {
      Hold(call, transition.to, origin);
      continue;
    }
    if (check->timerBit != 0) firedTimers_[SlotOf(transition.from)] |= check->timerBit;
    Take(call, RequestFor(transition.effect, transition.to, transition.from),
         {transition.cause, check->transition, transition.from});
    if (!chart_->hasRegions_) return;
  }
  while (HasRequestFor(leaf))
    Take(call, requests_.Take([&](Request request) { return !chart_->AreParallel(request.target, leaf); }), origin);
}

// Whether its state is gone, or its region has been decided: by a transition, or by an outer guard that holds a state.
inline bool Machine::IsOverruled(const detail::Call& call, const Transition& transition) const {
  if ((call.entered | call.held) == 0) return false;
  if (transition.from != kNoState && !IsActive(transition.from)) return true;
  for (int slot = 0; slot < size_; ++slot) {
    const StateIndex state = stack_[slot];
    const bool isDecided =
        (call.entered & Bit(slot)) != 0 || ((call.held & Bit(slot)) != 0 && !chart_->Contains(state, transition.from));
    if (isDecided && !chart_->AreParallel(state, transition.from) && !chart_->AreParallel(state, transition.to))
      return true;
  }
  return false;
}

// An outer guard is true and its target is active: only that state's own transitions may lead out of it.
inline void Machine::Hold(detail::Call& call, StateIndex state, Origin origin) {
  call.held |= Bit(SlotOf(state));
  if (chart_->Contains(state, origin.state)) return;
  requests_.EraseIf([&](Request request) {
    const bool staysInside =
        request.effect != Effect::Pop && request.target != state && chart_->Contains(state, request.target);
    return !staysInside && !chart_->AreParallel(request.target, state);
  });
}

// The requests for other regions wait for their own outer guards.
inline void Machine::Take(detail::Call& call, Request request, Origin origin) {
  const detail::RequestList waiting = std::exchange(requests_, {});
  requests_.Append(request);
  Follow(call, origin);
  requests_ = waiting;
  DropOutdated(call, requests_);
}

// Drops the requests for regions that have changed state since.
inline void Machine::DropOutdated(const detail::Call& call, detail::RequestList& requests) const {
  for (int slot = 0; slot < size_ && !requests.IsEmpty(); ++slot) {
    if ((call.entered & Bit(slot)) != 0)
      requests.EraseIf([&](Request request) { return !chart_->AreParallel(request.target, stack_[slot]); });
  }
}

inline detail::Request Machine::RequestFor(Effect effect, StateIndex target, StateIndex asker) const {
  if (effect != Effect::Pop || !chart_->hasRegions_) return {effect, target};
  const int slot = FindPushedSlot(asker);
  return {effect, slot >= 0 ? stack_[slot] : asker};
}

// It replaces the earlier ones for its region. But a request that leaves a parent of regions beats any within them.
inline void Machine::AddRequest(Request request) {
  const auto isRival = [&](Request earlier) { return !chart_->AreParallel(earlier.target, request.target); };
  for (StateIndex s = request.target; chart_->hasRegions_ && s != kNoState;) {
    s = chart_->states_[s].parent;
    const auto leavesParent = [&](Request earlier) {
      return isRival(earlier) && (earlier.target == s || !chart_->Contains(s, earlier.target));
    };
    if (chart_->Regions(s).size() > 1 && IsActive(s) && requests_.HasAny(leavesParent)) return;
  }
  requests_.EraseIf(isRival);
  requests_.Append(request);
}

template <class>
void Machine::Ask(Effect effect, StateIndex target) {
  const detail::Call* call = detail::Call::Of(*this);
  if (call != nullptr && call->leaving) {
    ReportMisuse("A change of state was requested while leaving \"" + std::string(Path()) +
                 "\". Exit and Suspend can't redirect; do it in the next state's Enter.");
  }
  if (effect != Effect::Change && !IsRunning()) {
    ReportMisuse("PushState and PopState need a state machine that is running. Call Start first.");
  }
  AddRequest(RequestFor(effect, target, call != nullptr ? call->CallingState() : kNoState));
}

inline StateIndex Machine::InnermostForCaller() const {
  const detail::Call* call = chart_->hasRegions_ ? detail::Call::Of(*this) : nullptr;
  const StateIndex leaf = call != nullptr ? LeafInLineWith(call->CallingState()) : kNoState;
  return leaf != kNoState ? leaf : Innermost();
}

template <class>
bool Machine::SendAs(void* owner, TypeId type, const void* event, Observer* observer) {
  const detail::Reaction* known = nullptr;
  for (const detail::Reaction& reaction : chart_->reactions_) {
    if (reaction.event == type) known = &reaction;
  }
  if (known == nullptr && !chart_->hasTrees_) return false;
  if (detail::Call* busy = detail::Call::Of(*this)) {
    ForwardToTrees(owner, {type, event});
    if (known == nullptr) return false;
    if (!busy->waiting) busy->waiting = std::make_unique<std::vector<detail::Call::Waiting>>();
    busy->waiting->push_back({type, known->copy(event)});
    return true;
  }
  detail::Call call(*this, owner, observer);
  ForwardToTrees(owner, {type, event});
  const bool taken = known != nullptr && Deliver(call, {type, event});
  Finish(call);
  return taken;
}

// For the charts that run as their tasks.
inline void Machine::ForwardToTrees(void* owner, detail::ErasedEvent event) {
  for (int slot = chart_->hasTrees_ && !hasExited_ ? size_ - 1 : -1; slot >= 0; --slot) {
    if ((suspended_ & Bit(slot)) != 0) continue;
    for (const detail::NestedTree& tree : chart_->bodies_[stack_[slot]].trees) tree.forward(owner, *this, event);
  }
}

// Each region gets the event in turn. A parent of regions gets it after the last of them, unless one has taken it.
inline bool Machine::Deliver(detail::Call& call, detail::ErasedEvent event) {
  if (!IsRunning() || hasExited_) return false;
  detail::RequestList earlier = std::exchange(requests_, {});
  const detail::Leaves leaves = ActiveLeaves();
  call.entered = 0;
  StateIndex taker = kNoState;  // The leaf of the last region that took it.
  for (const StateIndex* leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
    const StateIndex later = leaf + 1 != leaves.end() ? leaf[1] : kNoState;
    if (!IsActive(*leaf) || (call.entered & Bit(SlotOf(*leaf))) != 0) continue;
    Origin origin{.cause = Cause::Event};
    for (StateIndex state = *leaf;; state = chart_->states_[state].parent) {
      if ((later != kNoState && chart_->Contains(state, later)) ||
          (taker != kNoState && chart_->Contains(state, taker)))
        break;
      if (Offer(call, state, event, origin)) taker = *leaf;
      if (state == kNoState) break;
    }
    if (!HasRequest()) continue;
    earlier.EraseIf([&](Request old) {
      return requests_.HasAny([&](Request request) { return !chart_->AreParallel(old.target, request.target); });
    });
    DecideInRegions(call, 0, origin);
    requests_ = {};
  }
  DropOutdated(call, earlier);
  requests_ = earlier;
  return taker != kNoState;
}

inline bool Machine::Offer(detail::Call& call, StateIndex state, detail::ErasedEvent event, Origin& origin) {
  for (const detail::Reaction& reaction : chart_->reactions_) {
    const Transition& transition = chart_->transitions_[reaction.transition];
    if (reaction.event != event.type || transition.from != state) continue;
    const bool hadRequest = HasRequest();
    call.callback = "an event handler";
    call.transition = reaction.transition;
    const bool taken = reaction.handler(call.owner, *this, event.value);
    call.callback = nullptr;
    if (taken && transition.effect != Effect::Stay) AddRequest(RequestFor(transition.effect, transition.to, state));
    if (taken || !hadRequest) origin = {Cause::Event, reaction.transition, state};
    if (taken) return true;
  }
  return false;
}

template <class>
void Machine::StopAs(void* owner, Observer* observer) {
  if (detail::Call* busy = detail::Call::Of(*this)) {
    busy->stopAsked = true;
    return;
  }
  detail::Call call(*this, owner, observer);
  call.stopAsked = true;
  Finish(call);
}

template <class>
void Machine::ExitAs(void* owner) {
  if (!IsRunning() || hasExited_) return;
  // It counts as exited even if an Exit throws, so that none runs twice.
  struct Restore {
    ~Restore() {
      machine = last;
      machine.plan_ = nullptr;
      machine.hasExited_ = true;
    }
    Machine& machine;
    Machine last;
  } const restore{*this, *this};
  StopAs(owner, nullptr);
}

// Does what callbacks asked for while the machine was busy.
template <class>
void Machine::Finish(detail::Call& call) {
  constexpr int kMaxRounds = 32;
  constexpr std::size_t kMaxEvents = 100'000;  // Handlers that each send two would fill memory before the last round.
  call.callback = nullptr;
  call.callbackState = kNoState;
  for (int round = 0; call.waiting; ++round) {
    const auto events = std::move(call.waiting);
    if (round == kMaxRounds || (round > 0 && events->size() > kMaxEvents)) {
      ReportMisuse("Events loop in \"" + std::string(Path()) + "\": handling " +
                   std::string(events->back().type->name) +
                   " keeps sending more. Break the loop with a condition or a timer.");
    }
    for (const detail::Call::Waiting& waiting : *events) Deliver(call, {waiting.type, waiting.event.get()});
  }
  if (!call.stopAsked) return;
  while (IsRunning() && !hasExited_) ExitSlot(call, size_ - 1);
  *this = Machine(*chart_);
}

}  // namespace butai::fsm
