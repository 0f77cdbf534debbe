// A tree's structure, readable without knowing its owner's type.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "butai/bt/curve.hpp"
#include "butai/fsm/callback.hpp"

namespace butai::bt {

/// What a task returns, and how a node ends. A task that returns Aborted has failed.
enum class Result : std::uint8_t { Running, Succeeded, Failed, Aborted };

/// A node's place in Tree::Nodes, where each comes before its children. The root is 0.
using NodeIndex = std::uint16_t;
inline constexpr NodeIndex kNoNode = 0xFFFF;

/// By the function of TreeBuilder that makes it. Do, Run and RunChart make a Task.
enum class NodeKind : std::uint8_t {
  Task,
  If,
  Wait,
  Sequence,
  Selector,
  Parallel,
  Race,
  RandomChoice,
  UtilityChoice,
  While,
  When,
  Until,
  Cooldown,
  Timeout,
  Repeat,
  Invert,
};

struct NodeInfo {
  NodeKind kind = NodeKind::Task;
  std::string name{};     ///< It may be empty, but for a task or a condition.
  std::string caption{};  ///< With its kind and settings: "Wait 0.6 s: Aim".
  std::string path{};     ///< The names from the root down: "clear shot/Aim".
  NodeIndex parent = kNoNode;
  NodeIndex end = 0;  ///< The node after the last one inside it, which is its next sibling if it has one.
  int depth = 0;
  std::vector<std::string> measures{};  ///< The labels of its Score calls.
};

struct UtilityOptions {
  /// The last choice's score counts this much more, as a share. So a rival must be clearly better.
  float inertia = 0.25f;
  /// Seconds between scorings while an option runs. With infinity, an option always runs to its end.
  float interval = 0.25f;
};

/// Why a node starts or ends.
enum class Cause : std::uint8_t { Start, Task, Condition, Cooldown, Timeout, Score, Chance, Stop };

/// One start or end of a node.
struct Change {
  NodeIndex node = 0;
  Result result = Result::Running;  ///< Running for a start.
  Cause cause = Cause::Start;
  /// The task, condition, cooldown or timeout that caused it, or the option that was chosen.
  NodeIndex by = kNoNode;
  /// That task succeeded, that condition is true, that cooldown is over, or an option was found.
  bool holds = true;

  bool operator==(const Change&) const = default;
};

namespace detail {

class Stepper;
class TreeDraft;

template <class Returned, class Argument = float>
struct Callback {
  Returned (*thunk)(const void* callable, void* owner, Argument argument) = nullptr;
  const void* callable = nullptr;

  Returned operator()(void* owner, Argument argument = {}) const { return thunk(callable, owner, argument); }
};

struct Duration {
  float seconds = 0;
  Callback<float> measure{};  // Takes the place of `seconds`.
};

struct Consideration {
  Callback<float> measure;
  Curve curve;
};

// One thing to look at in each update, before the running task.
struct Watch {
  Callback<bool> test;    // If it is set, nothing happens while it gives what it gave before.
  NodeIndex watcher = 0;  // A parent of the task.
  NodeIndex node = 0;     // The same; or for a selector, an earlier child.
  std::uint8_t flag = 0;  // Of the test.
};

// The ends that a node can come to.
struct Outcomes {
  bool succeeds = true;
  bool fails = true;
  bool takesTime = true;
};

struct Body {
  std::vector<Watch> watches{};  // For when this is the innermost running node, outermost first.
  Callback<Result> task{};
  Callback<bool> test{};
  Duration duration{};
  int count = 0;  // Of a repeat; 0 for ever.
  float inertia = 0;
  float weight = 1;
  bool isWeighted = false;
  std::vector<Consideration> considerations{};
  std::vector<Callback<void>> onStart{};
  std::vector<Callback<void, Result>> onEnd{};
  Callback<fsm::detail::Decision> findChart{};
  Callback<void, fsm::detail::ErasedEvent> forward{};
  Outcomes outcomes{};
  bool isGated = false;  // A While, a When or a Cooldown decides whether it can start.
  // Places in a runner.
  std::uint8_t flag = 0;
  std::uint8_t slot = 0;         // While it runs.
  std::uint8_t lastingSlot = 0;  // Between runs too.
};

inline constexpr int kMaxSlots = 18;
inline constexpr int kMaxFlags = 128;
inline constexpr int kMaxBranches = 8;
inline constexpr int kMaxOptions = 24;

}  // namespace detail

/// What tools read of a BehaviourTree.
class Tree {
 public:
  [[nodiscard]] const std::vector<NodeInfo>& Nodes() const { return nodes_; }
  /// The cause in words, such as `"too close" is true` or `"Aim" succeeded`.
  [[nodiscard]] std::string Explain(const Change& change) const;
  /// The chart that a node runs for this owner, if any.
  /// @private
  [[nodiscard]] fsm::detail::Decision ChartOf(NodeIndex node, void* owner) const {
    return bodies_[node].findChart.thunk != nullptr ? bodies_[node].findChart(owner) : fsm::detail::Decision{};
  }

 private:
  friend class Runner;
  friend class detail::Stepper;
  friend class detail::TreeDraft;

  std::vector<NodeInfo> nodes_;
  std::vector<detail::Body> bodies_;
  std::vector<std::shared_ptr<const void>> callables_;
  detail::Callback<float> drawRandom_;  // From the owner's stream, if it has one.
};

/// The tree as a Mermaid flowchart, which GitHub draws in Markdown.
std::string ToMermaid(const Tree& tree);
/// The tree in Graphviz's language: draw it with `dot -Tpng`.
std::string ToGraphviz(const Tree& tree);

}  // namespace butai::bt
