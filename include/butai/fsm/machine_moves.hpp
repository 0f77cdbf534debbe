// How a machine moves from state to state: the order of exits and entries, push and pop, history and redirects.
#pragma once

#include "butai/fsm/machine_calls.hpp"

namespace butai::fsm {

// Carries out the request, and then each one that an Enter or a Resume makes.
inline void Machine::Follow(detail::Call& call, Origin origin) {
  constexpr int kMaxRedirects = 32;
  std::array<StateIndex, kMaxRedirects> visited{};
  call.callback = nullptr;
  for (int hops = 0; HasRequest(); ++hops) {
    const Request request = std::exchange(request_, {});
    if (hops == kMaxRedirects) {
      int start = hops - 2;
      while (start > 0 && visited[start] != visited[hops - 1]) --start;
      std::string loop = chart_->states_[visited[start]].path;
      while (++start < hops) loop += " -> " + chart_->states_[visited[start]].path;
      ReportMisuse("States redirect in a loop: " + loop + ". The Enter of one of them must not request a change.");
    }
    Move(call, request, origin);
    visited[hops] = Innermost();
    origin = {.cause = Cause::Redirect};
  }
}

inline void Machine::Move(detail::Call& call, Request request, Origin origin) {
  if (request.effect == Effect::Push && !CanPush(request.target)) request.effect = Effect::Change;
  const int popTo = request.effect == Effect::Pop ? PushedSlot() : 0;
  const StateIndex leaf = request.effect == Effect::Pop ? stack_[popTo - 1] : LeafFor(request.target);
  last_ = {origin.cause, request.effect, Innermost(), leaf, origin.transition};
  if (call.observer != nullptr) call.observer->OnChange(*this, last_);

  bool pushed = request.effect == Effect::Push;
  if (request.effect == Effect::Change) pushed = ExitToward(call, request.target);
  if (request.effect == Effect::Push) SuspendAllBut(call, leaf);
  while (request.effect == Effect::Pop && size_ > popTo) ExitInnermost(call);
  ResumeToward(call, leaf);
  EnterDownTo(call, leaf, pushed);
}

// The innermost state that entering `target` leads to.
inline StateIndex Machine::LeafFor(StateIndex target) const {
  while (chart_->states_[target].firstChild != kNoState) {
    const int slot = chart_->bodies_[target].historySlot;
    target = slot >= 0 && history_[slot] != kNoState ? history_[slot] : chart_->states_[target].firstChild;
  }
  return target;
}

// No state is ever entered twice at once, so a push that would need that is a plain change.
inline bool Machine::CanPush(StateIndex target) const {
  for (int slot = 0; slot < size_; ++slot) {
    if (stack_[slot] == target || ((suspended_ & Bit(slot)) != 0 && chart_->Contains(stack_[slot], target))) {
      return false;
    }
  }
  return true;
}

inline int Machine::PushedSlot() const {
  if (pushed_ == 0) {
    ReportMisuse("There is no state to pop back to from \"" + std::string(Path()) +
                 "\". Enter it with PushState or fsm::Push, or leave it with a plain change.");
  }
  return 7 - std::countl_zero(pushed_);
}

// Exits all but the parents of `target`. Returns true if that restarts a pushed state, which stays pushed.
inline bool Machine::ExitToward(detail::Call& call, StateIndex target) {
  while (IsRunning() && (Innermost() == target || !chart_->Contains(Innermost(), target))) {
    const bool restartsPush = Innermost() == target && (pushed_ & Bit(size_ - 1)) != 0;
    ExitInnermost(call);
    if (restartsPush) return true;
  }
  return false;
}

inline void Machine::ExitInnermost(detail::Call& call) {
  const int slot = size_ - 1;
  RunHooks(call, stack_[slot], detail::Exit);
  size_ = static_cast<std::uint8_t>(slot);
  plan_ = slot > 0 ? &chart_->plans_[Innermost()] : nullptr;
  stack_[slot] = 0;
  firedTimers_[slot] = 0;
  suspended_ &= static_cast<std::uint8_t>(~Bit(slot));
  pushed_ &= static_cast<std::uint8_t>(~Bit(slot));
}

inline void Machine::SuspendAllBut(detail::Call& call, StateIndex leaf) {
  for (int slot = size_ - 1; slot >= 0; --slot) {
    if ((suspended_ & Bit(slot)) != 0 || chart_->Contains(stack_[slot], leaf)) continue;
    RunHooks(call, stack_[slot], detail::Suspend);
    since_[slot] = clock_ - since_[slot];
    suspended_ |= Bit(slot);
  }
}

inline void Machine::ResumeToward(detail::Call& call, StateIndex leaf) {
  for (int slot = 0; slot < size_; ++slot) {
    if ((suspended_ & Bit(slot)) == 0 || !chart_->Contains(stack_[slot], leaf)) continue;
    since_[slot] = clock_ - since_[slot];
    suspended_ &= static_cast<std::uint8_t>(~Bit(slot));
    RunHooks(call, stack_[slot], detail::Resume);
  }
}

inline void Machine::EnterDownTo(detail::Call& call, StateIndex leaf, bool pushed) {
  std::array<StateIndex, kMaxDepth> missing{};
  int count = 0;
  for (StateIndex s = leaf; s != kNoState && SlotOf(s) < 0; s = chart_->states_[s].parent) missing[count++] = s;
  if (size_ + count > kMaxDepth) {
    ReportMisuse("Entering \"" + chart_->states_[leaf].path +
                 "\" would put a machine in more than 8 states, suspended ones included. Pop before pushing more.");
  }
  for (bool first = true; count > 0; first = false) {
    // A parent that redirects skips its children; one that pushes needs a child to come back to.
    if (!first && HasRequest() && request_.effect != Effect::Push) return;
    const StateIndex state = missing[--count];
    if (first && pushed) pushed_ |= Bit(size_);
    plan_ = &chart_->plans_[state];
    stack_[size_] = state;
    since_[size_++] = clock_;
    RunHooks(call, state, detail::Enter);
  }
  // A pushed state is an interruption, so the parents that it interrupts don't remember it.
  StateIndex child = leaf;
  for (StateIndex s = chart_->states_[leaf].parent; s != kNoState; child = s, s = chart_->states_[s].parent) {
    if (pushed_ != 0 && (pushed_ & Bit(SlotOf(child))) != 0) break;
    const int slot = chart_->bodies_[s].historySlot;
    if (slot >= 0) history_[slot] = chart_->states_[s].history == History::Deep ? leaf : child;
  }
}

inline void Machine::RunHooks(detail::Call& call, StateIndex state, detail::Hook hook) {
  static constexpr const char* kNames[] = {"Enter", "Execute", "Exit", "Suspend", "Resume"};
  call.callback = kNames[hook];
  call.callbackState = state;
  call.leaving = hook == detail::Exit || hook == detail::Suspend;
  for (const detail::Action& action : chart_->bodies_[state].hooks[hook]) action(call.owner, *this);
  call.leaving = false;
  call.callback = nullptr;
  call.callbackState = kNoState;
}

}  // namespace butai::fsm
