#pragma once

#include <string>

#include "butai/bt/runner.hpp"

namespace butai::bt::detail {

// One Update, Send or Stop in progress. As with a machine's, it lives on the stack and not in the runner, so a runner
// that is copied inside a callback, or left by an exception, is never stuck as busy.
class Call {
 public:
  Call(const Runner& target, fsm::Observer* targetObserver) : observer(targetObserver), runner_(&target) {
    innermost = this;
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { innermost = outer_; }

  // The call that `runner` is inside, if any.
  static Call* Of(const Runner& runner) {
    Call* call = innermost;
    while (call != nullptr && call->runner_ != &runner) call = call->outer_;
    return call;
  }
  // The innermost call of a tree on this thread, if any.
  static const Call* Current() { return innermost; }
  // False while it is inside a callback of a machine that it has called.
  [[nodiscard]] bool IsInnermostDecision() const { return machineCall_ == fsm::detail::Call::Current(); }
  [[nodiscard]] const Runner& GetRunner() const { return *runner_; }

  fsm::Observer* observer;
  NodeIndex node = kNoNode;  // Whose callback is running.
  bool stopAsked = false;

 private:
  static inline constinit thread_local Call* innermost = nullptr;  // NOLINT(readability-identifier-naming)

  const Runner* runner_;
  Call* outer_ = innermost;
  const fsm::detail::Call* machineCall_ = fsm::detail::Call::Current();
};

// A node for a message: `"Aim"`, or for one with no name `the Sequence of "Aim"`.
std::string LabelOf(const Tree& tree, NodeIndex node);

}  // namespace butai::bt::detail
