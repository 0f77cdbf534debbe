#pragma once

#include <array>
#include <optional>

#include "bt/call.hpp"

namespace butai::bt::detail {

// Does one call's work on a runner. An update doesn't walk down from the root: it goes through the list of watches of
// each innermost running node, runs that node, and walks up only when it ends.
class Stepper : public Call {
 public:
  Stepper(Runner& runner, void* owner, float dt, fsm::Observer* targetObserver)
      : Call(runner, targetObserver), state_(runner), tree_(*runner.tree_), owner_(owner), dt_(dt) {}

  // stepper.cpp
  void Update();
  void Stop();

 private:
  struct Reason {
    Cause cause = Cause::Start;
    NodeIndex by = kNoNode;
    bool holds = true;
  };
  using Scores = std::array<float, kMaxOptions>;

  [[nodiscard]] const NodeInfo& InfoOf(NodeIndex at) const { return tree_.nodes_[at]; }
  [[nodiscard]] const Body& BodyOf(NodeIndex at) const { return tree_.bodies_[at]; }
  [[nodiscard]] static NodeIndex FirstChild(NodeIndex at) { return static_cast<NodeIndex>(at + 1); }
  template <class Returned>
  Returned Ask(NodeIndex at, const Callback<Returned>& callback) {
    node = at;
    return callback(owner_, dt_);
  }

  // These return the node from which the update goes on: all before it have had their turn.
  NodeIndex Resume(NodeIndex tip, NodeIndex done);
  std::optional<NodeIndex> React(const Watch& watch);
  NodeIndex Conclude(NodeIndex at, Result result);

  // These return the node's result, or Running. Only Start also ends the node.
  Result Start(NodeIndex at);
  Result Proceed(NodeIndex at);
  Result RunTask(NodeIndex at);
  Result AfterChild(NodeIndex at, NodeIndex child, Result result);
  Result StartInTurn(NodeIndex at, NodeIndex child);
  Result StartTogether(NodeIndex at);
  Result Loop(NodeIndex at);

  bool TestGate(NodeIndex at);
  bool CanStart(NodeIndex at, std::optional<Reason>& opened);
  bool HasElapsed(NodeIndex at, std::uint32_t since);
  void SetFlag(NodeIndex at, bool value);
  void Open(NodeIndex at);
  void Close(NodeIndex at, Result result, bool hasJustStarted = false);
  void AbortInside(NodeIndex at);
  void Report(NodeIndex at, Result result);

  // choices.cpp
  Result Choose(NodeIndex at);
  void NoteFailure(NodeIndex choice);
  std::optional<Result> ChooseAgain(NodeIndex at);
  std::uint32_t& MemoryOf(NodeIndex choice);
  [[nodiscard]] NodeIndex OptionAt(NodeIndex choice, int position) const;
  int ScoreOptions(NodeIndex choice, std::uint32_t skipped, Scores& scores);
  float ScoreOf(NodeIndex option, float bonus);
  int Draw(const Scores& scores, int count);

  Runner& state_;
  const Tree& tree_;
  void* owner_;
  float dt_;
  Reason reason_;  // Of what happens next.
  int instantRounds_ = 0;
};

}  // namespace butai::bt::detail
