// What each call into a machine does: which transition wins, and how events wait for a callback to return.
#pragma once

#include <limits>

#include "butai/fsm/machine.hpp"

namespace butai::fsm {
namespace detail {

inline constexpr const char* kGuardCallback = "a guard or timer";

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

  void* owner;
  Observer* observer;
  std::unique_ptr<std::vector<Waiting>> waiting;
  bool leaving = false;  // Inside an Exit or a Suspend.
  bool stopAsked = false;
  // For messages: the kind of callback that is running, if any, and its state unless that is the innermost.
  StateIndex callbackState = kNoState;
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
  if (request_.effect != Effect::Change) request_ = {Effect::Change, chart_->initial_};
  Follow(call, {.cause = Cause::Start});
  Finish(call);
}

inline void Machine::UpdateAs(void* owner, float dt, Observer* observer) {
  const bool validTime = dt >= 0 && dt <= std::numeric_limits<float>::max();
  if (plan_ == nullptr || !validTime || detail::Call::Of(*this) != nullptr) [[unlikely]] {
    if (hasExited_) return;
    RefuseUpdate(dt);
  }
  detail::Call call(*this, owner, observer);
  clock_ += static_cast<double>(dt);

  // Most updates change nothing, so this loop only looks for a reason to go the slower way.
  call.callback = detail::kGuardCallback;
  const detail::Check* check = plan_->checks.data();
  const detail::Check* const end = check + plan_->checks.size();
  if (HasRequest()) [[unlikely]] {
    Decide(call, check, false, dt, {});
  } else {
    while (check != end && !IsDue(owner, *check, dt)) ++check;
    if (check != end || HasRequest()) [[unlikely]] {
      Decide(call, check, true, dt, {});
    }
  }

  call.callback = "Execute";
  for (const detail::Action& execute : plan_->executes) execute(owner, *this, dt);
  if (call.waiting || call.stopAsked) [[unlikely]] {
    Finish(call);
  }
}

template <class>
void Machine::RefuseUpdate(float dt) const {
  if (detail::Call::Of(*this) != nullptr) {
    ReportMisuse("Update was called inside a callback of the same state machine, in \"" + std::string(Path()) +
                 "\". Use ChangeState or Send there.");
  }
  if (!IsRunning()) ReportMisuse("Update was called on a state machine that is not running. Call Start first.");
  ReportMisuse("A state machine's dt must be a finite number of seconds, 0 or more; it was " + std::to_string(dt));
}

inline bool Machine::IsDue(void* owner, const detail::Check& check, float dt) {
  if (check.timerBit == 0) return check.guard(owner, *this) == check.wanted;
  const int slot = pushed_ == 0 ? check.level - 1 : SlotOf(chart_->transitions_[check.transition].from);
  const float seconds = check.duration.thunk != nullptr ? check.duration(owner, *this) : check.seconds;
  // Half a tick early picks the nearest tick, however dt was rounded.
  return clock_ - since_[slot] >= static_cast<double>(seconds - dt * 0.5f) &&
         (firedTimers_[slot] & check.timerBit) == 0;
}

// Takes the first that applies of: an outer guard or timer, the request, the innermost state's guard or timer.
template <class>
void Machine::Decide(detail::Call& call, const detail::Check* first, bool firstIsDue, float dt, Origin origin) {
  const std::vector<detail::Check>& checks = plan_->checks;
  const bool forEvent = origin.cause == Cause::Event;
  int lowestLevel = 0;
  call.callback = detail::kGuardCallback;
  for (const detail::Check* check = first; check != checks.data() + checks.size(); ++check) {
    if (check->innermost && (forEvent || HasRequest())) break;
    if (check->level < lowestLevel || (forEvent && check->timerBit != 0)) continue;
    if (!(check == first && firstIsDue) && !IsDue(call.owner, *check, dt)) continue;

    const Transition& transition = chart_->transitions_[check->transition];
    if (check->holds) {
      lowestLevel = Hold(transition.to, origin);
      continue;
    }
    if (check->timerBit != 0) firedTimers_[SlotOf(transition.from)] |= check->timerBit;
    request_ = {transition.effect, transition.to};
    origin = {transition.cause, check->transition};
    break;
  }
  Follow(call, origin);
}

// An outer guard is true and its target is active: only that state's own transitions may lead out of it.
// Returns the level from which transitions still count.
inline int Machine::Hold(StateIndex state, Origin origin) {
  const int level = chart_->states_[state].depth + 1;
  const bool staysInside = request_.target != state && chart_->Contains(state, request_.target);
  if (!staysInside && origin.level < level) request_ = {};
  return level;
}

template <class>
void Machine::Ask(Effect effect, StateIndex target) {
  if (const detail::Call* call = detail::Call::Of(*this); call != nullptr && call->leaving) {
    ReportMisuse("A change of state was requested while leaving \"" + std::string(Path()) +
                 "\". Exit and Suspend can't redirect; do it in the next state's Enter.");
  }
  if (effect != Effect::Change && !IsRunning()) {
    ReportMisuse("PushState and PopState need a state machine that is running. Call Start first.");
  }
  request_ = {effect, target};
}

template <class>
bool Machine::SendAs(void* owner, TypeId type, const void* event, Observer* observer) {
  const detail::Reaction* known = nullptr;
  for (const detail::Reaction& reaction : chart_->reactions_) {
    if (reaction.event == type) known = &reaction;
  }
  if (known == nullptr) return false;
  if (detail::Call* busy = detail::Call::Of(*this)) {
    if (!busy->waiting) busy->waiting = std::make_unique<std::vector<detail::Call::Waiting>>();
    busy->waiting->push_back({type, known->copy(event)});
    return true;
  }
  detail::Call call(*this, owner, observer);
  const bool taken = Deliver(call, type, event);
  Finish(call);
  return taken;
}

inline bool Machine::Deliver(detail::Call& call, TypeId type, const void* event) {
  if (!IsRunning() || hasExited_) return false;
  const Request earlier = std::exchange(request_, {});
  Origin origin{.cause = Cause::Event};
  bool taken = false;
  StateIndex state = Innermost();
  for (int level = chart_->states_[state].depth + 1; level >= 0 && !taken; --level) {
    for (const detail::Reaction& reaction : chart_->reactions_) {
      const Transition& transition = chart_->transitions_[reaction.transition];
      if (reaction.event != type || transition.from != state) continue;
      const bool hadRequest = HasRequest();
      call.callback = "an event handler";
      taken = reaction.handler(call.owner, *this, event);
      call.callback = nullptr;
      if (taken && transition.effect != Effect::Stay) request_ = {transition.effect, transition.to};
      if (taken || !hadRequest) origin = {Cause::Event, reaction.transition, level};
      if (taken) break;
    }
    if (level > 0) state = chart_->states_[state].parent;
  }
  if (HasRequest()) {
    Decide(call, plan_->checks.data(), false, 0, origin);
  } else {
    request_ = earlier;
  }
  return taken;
}

template <class>
void Machine::StopAs(void* owner) {
  if (detail::Call* busy = detail::Call::Of(*this)) {
    busy->stopAsked = true;
    return;
  }
  detail::Call call(*this, owner, nullptr);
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
  StopAs(owner);
}

// Does what callbacks asked for while the machine was busy.
template <class>
void Machine::Finish(detail::Call& call) {
  constexpr int kMaxRounds = 32;
  constexpr std::size_t kMaxEvents = 100'000;  // Handlers that each send two would fill memory before the last round.
  call.callback = nullptr;
  for (int round = 0; call.waiting; ++round) {
    const auto events = std::move(call.waiting);
    if (round == kMaxRounds || (round > 0 && events->size() > kMaxEvents)) {
      ReportMisuse("Events loop in \"" + std::string(Path()) + "\": handling " +
                   std::string(events->back().type->name) +
                   " keeps sending more. Break the loop with a condition or a timer.");
    }
    for (const detail::Call::Waiting& waiting : *events) Deliver(call, waiting.type, waiting.event.get());
  }
  if (!call.stopAsked) return;
  while (IsRunning() && !hasExited_) ExitInnermost(call);
  *this = Machine(*chart_);
}

}  // namespace butai::fsm
