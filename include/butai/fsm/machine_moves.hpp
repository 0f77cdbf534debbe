// How a machine moves from state to state: the order of exits and entries, push and pop, history and redirects.
// A move leaves alone the states that are parallel to its target.
#pragma once

#include "butai/fsm/machine_calls.hpp"

namespace butai::fsm {

// Carries out the requests, and then each one that an Enter or a Resume makes.
inline void Machine::Follow(detail::Call& call, Origin origin) {
  constexpr int kMaxRedirects = 32;
  std::array<StateIndex, kMaxRedirects> visited{};
  call.callback = nullptr;
  call.transition = Change::kUndeclared;
  for (int hops = 0; HasRequest(); ++hops) {
    const Request request = requests_.Take([](Request /*any*/) { return true; });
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
  StateIndex leaf = kNoState;
  if (request.effect == Effect::Pop) {
    int slot = SlotToPop(request.target);
    request.target = stack_[slot];
    while (chart_->AreParallel(stack_[--slot], request.target)) {
    }
    leaf = stack_[slot];
  } else {
    leaf = LeafFor(request.target);
  }
  last_ = {origin.cause, request.effect, LeafInLineWith(origin.state, request.target), leaf, origin.transition};
  if (call.observer != nullptr) call.observer->OnChange(*this, last_);

  bool pushed = request.effect == Effect::Push;
  if (request.effect == Effect::Change) pushed = ExitToward(call, request.target);
  if (request.effect == Effect::Push) SuspendAllBut(call, leaf);
  if (request.effect == Effect::Pop) {
    for (int slot = size_ - 1, last = SlotOf(request.target); slot >= last; --slot) {
      if (!chart_->AreParallel(stack_[slot], request.target)) ExitSlot(call, slot);
    }
  }
  ResumeToward(call, leaf);
  EnterDownTo(call, leaf, pushed);
  if (chart_->hasRegions_) EnterEmptyRegions(call, origin);
}

// The state in which a region of `parent` starts. With deep history, that lies further in.
inline StateIndex Machine::StartOf(StateIndex parent, int region) const {
  const int slot = parent != kNoState ? chart_->bodies_[parent].historySlot : -1;
  return slot >= 0 && history_[slot + region] != kNoState ? history_[slot + region] : chart_->Regions(parent)[region];
}

// The innermost state that entering `target` leads to, by the first region of each.
inline StateIndex Machine::LeafFor(StateIndex target) const {
  while (chart_->states_[target].firstChild != kNoState) target = StartOf(target, 0);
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

// The slot of the latest push that is not in a region parallel to `state`, or -1.
inline int Machine::FindPushedSlot(StateIndex state) const {
  int slot = size_ - 1;
  while (slot >= 0 && ((pushed_ & Bit(slot)) == 0 || chart_->AreParallel(stack_[slot], state))) --slot;
  return slot;
}

inline int Machine::SlotToPop(StateIndex pushed) const {
  int slot = SlotOf(pushed);
  if (slot < 0 || (pushed_ & Bit(slot)) == 0) slot = FindPushedSlot(pushed);
  if (slot < 0) {
    ReportMisuse("There is no state to pop back to from \"" + chart_->states_[LeafInLineWith(pushed)].path +
                 "\". Enter it with PushState or fsm::Push, or leave it with a plain change.");
  }
  return slot;
}

// Exits all but the parents of `target`. Returns true if that restarts a pushed state, which stays pushed.
inline bool Machine::ExitToward(detail::Call& call, StateIndex target) {
  for (int slot = size_ - 1; slot >= 0; --slot) {
    const StateIndex state = stack_[slot];
    if (state != target && chart_->Contains(state, target)) break;
    if (chart_->AreParallel(state, target)) continue;
    const bool restartsPush = state == target && (pushed_ & Bit(slot)) != 0;
    ExitSlot(call, slot);
    if (restartsPush) return true;
  }
  return false;
}

inline void Machine::ExitSlot(detail::Call& call, int slot) {
  RunHooks(call, stack_[slot], detail::Exit);
  const int last = --size_;
  for (int later = slot; later < last; ++later) {
    stack_[later] = stack_[later + 1];
    since_[later] = since_[later + 1];
    firedTimers_[later] = firedTimers_[later + 1];
  }
  stack_[last] = 0;
  firedTimers_[last] = 0;
  const int below = Bit(slot) - 1;
  for (std::uint8_t* bits : {&suspended_, &pushed_, &call.entered, &call.held})
    *bits = static_cast<std::uint8_t>((*bits & below) | (*bits >> 1 & ~below));
  UpdatePlan();
}

inline void Machine::SuspendAllBut(detail::Call& call, StateIndex leaf) {
  for (int slot = size_ - 1; slot >= 0; --slot) {
    if ((suspended_ & Bit(slot)) != 0 || chart_->CanBeActiveTogether(stack_[slot], leaf)) continue;
    RunHooks(call, stack_[slot], detail::Suspend);
    since_[slot] = clock_ - since_[slot];
    suspended_ |= Bit(slot);
  }
}

// Resumes the parents of `leaf`; and in each region beside it that has no active state, what was suspended last.
inline void Machine::ResumeToward(detail::Call& call, StateIndex leaf) {
  std::uint8_t waiting = suspended_;
  for (int slot = size_ - 1; slot >= 0 && waiting != 0; --slot) {
    bool resumes = (waiting & Bit(slot)) != 0 && chart_->CanBeActiveTogether(stack_[slot], leaf);
    for (int other = 0; resumes && other < size_; ++other)
      resumes = (waiting & Bit(other)) != 0 || chart_->CanBeActiveTogether(stack_[slot], stack_[other]);
    if (resumes) waiting ^= Bit(slot);
  }
  for (int slot = 0; suspended_ != waiting; ++slot) {
    if (((suspended_ ^ waiting) & Bit(slot)) == 0) continue;
    since_[slot] = clock_ - since_[slot];
    suspended_ ^= Bit(slot);
    call.entered |= Bit(slot);
    RunHooks(call, stack_[slot], detail::Resume);
  }
}

// A parent that redirects skips its children; one that pushes needs a child to come back to.
inline bool Machine::IsRedirectedFrom(StateIndex state) const {
  return HasRequest() && requests_.HasAny([&](Request request) {
    return request.effect != Effect::Push && !chart_->AreParallel(request.target, state);
  });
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
    const StateIndex state = missing[--count];
    if (!first && IsRedirectedFrom(state)) return;
    if (first && pushed) pushed_ |= Bit(size_);
    call.entered |= Bit(size_);
    stack_[size_] = state;
    since_[size_++] = clock_;
    UpdatePlan();
    RunHooks(call, state, detail::Enter);
  }
  // A pushed state is an interruption, so the parents that it interrupts don't remember it.
  StateIndex child = leaf;
  for (StateIndex s = chart_->states_[leaf].parent; s != kNoState; child = s, s = chart_->states_[s].parent) {
    if (pushed_ != 0 && (pushed_ & Bit(SlotOf(child))) != 0) break;
    if (const int slot = chart_->bodies_[s].historySlot; slot >= 0)
      history_[slot + chart_->states_[child].regionIndex] = chart_->states_[s].history == History::Deep ? leaf : child;
  }
}

// The innermost parents first.
template <class>
void Machine::EnterEmptyRegions(detail::Call& call, Origin origin) {
  for (int slot = size_ - 1; slot >= -1; --slot) {
    if (slot >= 0 && (suspended_ & Bit(slot)) != 0) continue;
    const StateIndex parent = slot >= 0 ? stack_[slot] : kNoState;
    const std::vector<StateIndex>& regions = chart_->Regions(parent);
    for (int region = 0; region < static_cast<int>(regions.size()); ++region) {
      bool isEmpty = !IsRedirectedFrom(regions[region]);
      for (int other = slot + 1; isEmpty && other < size_; ++other) {
        const StateInfo& state = chart_->states_[stack_[other]];
        isEmpty = state.parent != parent || state.regionIndex != region;
      }
      if (!isEmpty) continue;
      const StateIndex leaf = LeafFor(StartOf(parent, region));
      if (call.observer != nullptr)
        call.observer->OnChange(*this, {origin.cause, Effect::Change, kNoState, leaf, origin.transition});
      EnterDownTo(call, leaf, false);
      slot = size_;
      break;
    }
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
