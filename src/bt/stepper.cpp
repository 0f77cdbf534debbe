// The rules of each kind of node, but for the choices.
#include "stepper.hpp"

#include <algorithm>

#include "node_names.hpp"

namespace butai::bt::detail {

inline Result Stepper::RunTask(NodeIndex at) {
  state_.lastTask_ = at;
  const Result result = Ask(at, BodyOf(at).task);
  if (result == Result::Running) [[likely]]
    return result;
  reason_ = {Cause::Task, at, result == Result::Succeeded};
  return reason_.holds ? result : Result::Failed;
}

inline NodeIndex Stepper::Resume(NodeIndex tip, NodeIndex done) {
  for (const Watch& watch : BodyOf(tip).watches) {
    if (watch.watcher < done) continue;
    if (watch.test.thunk != nullptr && Ask(watch.node, watch.test) == state_.Flag(watch.flag)) [[likely]]
      continue;
    if (const std::optional<NodeIndex> next = React(watch)) return *next;
  }
  const Result result = stopAsked ? Result::Running : InfoOf(tip).kind == NodeKind::Task ? RunTask(tip) : Proceed(tip);
  return result == Result::Running ? InfoOf(tip).end : Conclude(tip, result);
}

void Stepper::Update() {
  state_.clock_ += static_cast<double>(dt_);
  state_.lastTask_ = kNoNode;
  state_.result_ = Result::Running;
  if (state_.tipCount_ == 0) {
    state_.result_ = Start(0);
  } else {
    // The last tip is the highest, so with one branch this loop runs once.
    for (NodeIndex tip = state_.tips_[0], done = 0;;) {
      done = Resume(tip, done);
      if (state_.tipCount_ == 0 || state_.tips_[state_.tipCount_ - 1] < done || stopAsked) break;
      tip = *std::ranges::lower_bound(state_.Tips(), done);
    }
  }
  if (stopAsked) Stop();
}

void Stepper::Stop() {
  reason_ = {Cause::Stop};
  while (state_.tipCount_ > 0) Close(state_.Tips().back(), Result::Aborted);
  state_.lastTask_ = kNoNode;
  state_.result_ = Result::Aborted;
}

// If the watch has a test, that has just given another result than before.
std::optional<NodeIndex> Stepper::React(const Watch& watch) {
  const NodeIndex at = watch.watcher;
  const NodeKind kind = InfoOf(at).kind;
  const bool isTested = watch.test.thunk != nullptr;
  if (isTested) SetFlag(watch.node, !state_.Flag(watch.flag));
  std::optional<Result> result;
  if (kind == NodeKind::UtilityChoice) {
    result = ChooseAgain(at);
  } else if (kind == NodeKind::Selector) {
    std::optional<Reason> opened;
    if (isTested) opened = {Cause::Condition, watch.node};
    if (isTested ? state_.Flag(watch.flag) : CanStart(watch.node, opened)) {
      reason_ = *opened;
      AbortInside(at);
      result = StartInTurn(at, watch.node);
    }
  } else if (isTested || HasElapsed(at, state_.slots_[BodyOf(at).slot])) {
    reason_ = {isTested ? Cause::Condition : Cause::Timeout, at, kind == NodeKind::Until};
    AbortInside(at);
    result = reason_.holds ? Result::Succeeded : Result::Failed;
  }
  if (!result) return std::nullopt;
  return result == Result::Running ? InfoOf(at).end : Conclude(at, *result);
}

// Ends a node, and lets its parents go on.
NodeIndex Stepper::Conclude(NodeIndex at, Result result) {
  for (;; at = InfoOf(at).parent) {
    Close(at, result);
    const NodeIndex parent = InfoOf(at).parent;
    if (parent == kNoNode) {
      state_.result_ = result;
      return InfoOf(at).end;
    }
    result = AfterChild(parent, at, result);
    if (result == Result::Running) return InfoOf(IsParallel(InfoOf(parent).kind) ? at : parent).end;
  }
}

Result Stepper::Start(NodeIndex at) {
  if (stopAsked) return Result::Running;
  const NodeKind kind = InfoOf(at).kind;
  const Body& body = BodyOf(at);
  if (IsGate(kind) || kind == NodeKind::Until) {
    const bool holds = TestGate(at);
    const Reason reason{kind == NodeKind::Cooldown ? Cause::Cooldown : Cause::Condition, at, holds};
    const bool isRefused = holds == (kind == NodeKind::Until);
    if (isRefused || kind == NodeKind::While || kind == NodeKind::When) reason_ = reason;
    if (isRefused) return holds ? Result::Succeeded : Result::Failed;
  }
  if (kind == NodeKind::Wait || kind == NodeKind::Timeout) state_.slots_[body.slot] = state_.Stamp();
  if (body.count > 0) state_.slots_[body.slot] = 0;
  Open(at);
  const Result result = stopAsked ? Result::Running : Proceed(at);
  if (result != Result::Running) Close(at, result, true);
  return result;
}

// For a node that runs and has no running child.
Result Stepper::Proceed(NodeIndex at) {
  const Body& body = BodyOf(at);
  switch (InfoOf(at).kind) {
    case NodeKind::Task:
      return RunTask(at);
    case NodeKind::If:
      reason_ = {Cause::Condition, at, Ask(at, body.test)};
      return reason_.holds ? Result::Succeeded : Result::Failed;
    case NodeKind::Wait:
      state_.lastTask_ = at;
      if (!HasElapsed(at, state_.slots_[body.slot])) return body.task.thunk != nullptr ? RunTask(at) : Result::Running;
      reason_ = {Cause::Task, at};
      return Result::Succeeded;
    case NodeKind::Sequence:
    case NodeKind::Selector:
      return StartInTurn(at, FirstChild(at));
    case NodeKind::Parallel:
    case NodeKind::Race:
      return StartTogether(at);
    case NodeKind::RandomChoice:
    case NodeKind::UtilityChoice:
      MemoryOf(at) &= ~0U << kMaxOptions;
      return Choose(at);
    case NodeKind::Repeat:
      return Loop(at);
    default:
      const Result result = Start(FirstChild(at));
      return result == Result::Running ? result : AfterChild(at, FirstChild(at), result);
  }
}

Result Stepper::AfterChild(NodeIndex at, NodeIndex child, Result result) {
  const NodeKind kind = InfoOf(at).kind;
  const bool hasFailed = result == Result::Failed;
  switch (kind) {
    case NodeKind::Sequence:
    case NodeKind::Selector:
      return hasFailed == (kind == NodeKind::Selector) ? StartInTurn(at, InfoOf(child).end) : result;
    case NodeKind::Parallel:
    case NodeKind::Race:
      if (hasFailed || kind == NodeKind::Race) AbortInside(at);
      return std::ranges::binary_search(state_.Tips(), at) ? result : Result::Running;
    case NodeKind::RandomChoice:
    case NodeKind::UtilityChoice:
      if (hasFailed) NoteFailure(at);
      return hasFailed ? Choose(at) : result;
    case NodeKind::Repeat: {
      const Body& body = BodyOf(at);
      const bool isLast = body.count > 0 && ++state_.slots_[body.slot] == static_cast<std::uint32_t>(body.count);
      return hasFailed || isLast ? result : Loop(at);
    }
    case NodeKind::Invert:
      return hasFailed ? Result::Succeeded : Result::Failed;
    default:
      return result;
  }
}

Result Stepper::StartInTurn(NodeIndex at, NodeIndex child) {
  const Result goesOn = InfoOf(at).kind == NodeKind::Sequence ? Result::Succeeded : Result::Failed;
  for (; child < InfoOf(at).end; child = InfoOf(child).end) {
    if (const Result result = Start(child); result != goesOn) return result;
  }
  return goesOn;
}

Result Stepper::StartTogether(NodeIndex at) {
  Result total = Result::Succeeded;
  const Reason reason = reason_;
  for (NodeIndex child = FirstChild(at); child < InfoOf(at).end; child = InfoOf(child).end) {
    reason_ = reason;
    const Result result = Start(child);
    if (result == Result::Running) {
      total = result;
    } else if (result == Result::Failed || InfoOf(at).kind == NodeKind::Race) {
      AbortInside(at);
      return result;
    }
  }
  return total;
}

Result Stepper::Loop(NodeIndex at) {
  constexpr int kMaxInstantRounds = 1000;  // In one update, of all the counted repeats together.
  const Body& body = BodyOf(at);
  do {
    const Result result = Start(FirstChild(at));
    if (result != Result::Succeeded) return result;
    if (body.count > 0 && ++state_.slots_[body.slot] == static_cast<std::uint32_t>(body.count)) return result;
  } while (body.count > 0 && ++instantRounds_ < kMaxInstantRounds);
  if (observer != nullptr) observer->OnTreeReport({.runner = state_, .loop = at});
  return Result::Running;
}

// For a gate or an Until. It remembers the answer.
bool Stepper::TestGate(NodeIndex at) {
  const Body& body = BodyOf(at);
  if (body.test.thunk != nullptr) {
    SetFlag(at, Ask(at, body.test));
  } else {
    std::uint32_t& began = state_.slots_[body.lastingSlot];
    if (began != 0 && HasElapsed(at, began - 1)) began = 0;
    SetFlag(at, began == 0);
  }
  return state_.Flag(body.flag);
}

// Whether there is a way to a task on which every gate is open, and one of them was shut before.
// `opened` gets the first of those. If it is set already, any open way will do.
bool Stepper::CanStart(NodeIndex at, std::optional<Reason>& opened) {
  if (!BodyOf(at).isGated) return opened.has_value();
  const NodeKind kind = InfoOf(at).kind;
  std::optional<Reason> reason = opened;
  if (IsGate(kind)) {
    const bool wasOpen = state_.LastTestOf(at);
    if (!TestGate(at)) return false;
    if (!wasOpen && !reason) reason = {kind == NodeKind::Cooldown ? Cause::Cooldown : Cause::Condition, at};
  }
  for (NodeIndex child = FirstChild(at); child < InfoOf(at).end; child = InfoOf(child).end) {
    if (CanStart(child, reason)) {
      opened = reason;
      return true;
    }
    if (kind == NodeKind::Sequence) break;
  }
  return false;
}

bool Stepper::HasElapsed(NodeIndex at, std::uint32_t since) {
  const Duration& duration = BodyOf(at).duration;
  const float seconds = duration.measure.thunk != nullptr ? Ask(at, duration.measure) : duration.seconds;
  if (seconds != seconds) ReportMisuse("The time of " + LabelOf(tree_, at) + " in a behaviour tree is not a number.");
  // Half a tick early picks the nearest tick, however dt was rounded.
  return state_.SecondsSince(since) >= seconds - dt_ * 0.5f;
}

void Stepper::SetFlag(NodeIndex at, bool value) {
  const int flag = BodyOf(at).flag;
  const std::uint64_t bit = std::uint64_t{1} << flag % 64;
  std::uint64_t& word = state_.flags_[flag / 64];
  word = value ? word | bit : word & ~bit;
}

// Here and in Close, the runner is changed before any callback, so that an exception leaves each start with one end.
void Stepper::Open(NodeIndex at) {
  auto& tips = state_.tips_;
  std::size_t place = state_.tipCount_;
  while (place > 0 && tips[place - 1] > at) --place;
  if (place > 0 && tips[place - 1] == InfoOf(at).parent) {
    --place;
  } else {
    for (std::size_t later = state_.tipCount_++; later > place; --later) tips[later] = tips[later - 1];
  }
  tips[place] = at;
  Report(at, Result::Running);
  for (const Callback<void>& hook : BodyOf(at).onStart) Ask(at, hook);
}

void Stepper::Close(NodeIndex at, Result result, bool hasJustStarted) {
  auto& tips = state_.tips_;
  const NodeIndex parent = InfoOf(at).parent;
  std::size_t place = 0;
  while (tips[place] != at) ++place;
  const bool hasRunningSibling =
      parent != kNoNode && ((place > 0 && tips[place - 1] > parent) ||
                            (place + 1 < state_.tipCount_ && tips[place + 1] < InfoOf(parent).end));
  if (parent != kNoNode && !hasRunningSibling) {
    tips[place] = parent;
  } else {
    for (--state_.tipCount_; place < state_.tipCount_; ++place) tips[place] = tips[place + 1];
    tips[place] = 0;
  }
  const Body& body = BodyOf(at);
  // One is added, so that 0 can mean that it is over.
  if (InfoOf(at).kind == NodeKind::Cooldown && !(hasJustStarted && result == Result::Failed))
    state_.slots_[body.lastingSlot] = state_.Stamp() + 1;
  Report(at, result);
  for (const Callback<void, Result>& hook : body.onEnd) {
    node = at;
    hook(owner_, result);
  }
}

// From the inside out, and the last branch first.
void Stepper::AbortInside(NodeIndex at) {
  for (;;) {
    const auto after = std::ranges::lower_bound(state_.Tips(), InfoOf(at).end);
    if (after[-1] == at) return;
    Close(after[-1], Result::Aborted);
  }
}

void Stepper::Report(NodeIndex at, Result result) {
  if (observer == nullptr) return;
  const Change change{at, result, reason_.cause, reason_.by, reason_.holds};
  observer->OnTreeReport({.runner = state_, .change = &change});
}

}  // namespace butai::bt::detail
