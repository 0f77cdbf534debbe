// A chart's structure, readable without knowing its owner or id types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "butai/core/misuse.hpp"
#include "butai/core/type_id.hpp"
#include "butai/fsm/callback.hpp"

namespace butai::fsm {

/// A state's place in Chart::States, which is the order of declaration.
using StateIndex = std::uint8_t;
inline constexpr StateIndex kNoState = 255;
/// How many states a machine can be in at once, counting parents and suspended states.
inline constexpr int kMaxDepth = 8;
/// How many parallel regions can be active at once.
inline constexpr int kMaxRegions = 4;

/// Why a machine changes state.
enum class Cause : std::uint8_t { Start, Guard, Timer, Event, Request, Redirect };
/// What a transition does. An event handler with no target has `Stay`.
enum class Effect : std::uint8_t { Stay, Change, Push, Pop };
/// What a parent remembers when it is left: nothing, its child, or the whole way down.
enum class History : std::uint8_t { Forget, Shallow, Deep };

struct StateInfo {
  std::string name;
  std::string path;  ///< With its parents and regions: "Found/Chase".
  StateIndex parent = kNoState;
  StateIndex firstChild = kNoState;
  int depth = 0;  ///< 0 at the top.
  History history = History::Forget;
  std::string region{};  ///< Empty unless its parent has parallel regions.
  /// @private
  int regionIndex = 0;  ///< Its region's place in Chart::Regions of its parent.
};

struct Transition {
  Cause cause = Cause::Guard;  ///< Guard, Timer or Event.
  Effect effect = Effect::Change;
  StateIndex from = kNoState;  ///< kNoState for any state.
  StateIndex to = kNoState;    ///< kNoState for Stay and Pop.
  std::string label;           ///< The guard's label, "after 0.5 s" or the event's type name.
  /// @private
  bool isInverted = false;  ///< A guard that leads out when it is false.
};

/// One change of state that a machine made.
struct Change {
  static constexpr std::uint16_t kUndeclared = 0xFFFF;

  Cause cause = Cause::Start;
  Effect effect = Effect::Stay;
  StateIndex from = kNoState;              ///< The innermost state before; kNoState as a machine or region starts.
  StateIndex to = kNoState;                ///< The innermost state that it headed for.
  std::uint16_t transition = kUndeclared;  ///< Its place in Chart::Transitions, for a guard, timer or event.

  bool operator==(const Change&) const = default;
};

namespace detail {

class ChartDraft;

inline constexpr int kMaxHistories = 8;
inline constexpr int kMaxTimersPerState = 8;

enum Hook : std::uint8_t { Enter, Execute, Exit, Suspend, Resume, HookCount };

// A guard or timer, as tested while one particular state is innermost.
struct Check {
  Guard guard;
  Duration duration;  // For a timer whose length the owner gives.
  float seconds = 0;
  std::uint16_t transition = 0;
  std::uint8_t level = 0;     // 0 for any state, else its state's depth + 1.
  std::uint8_t timerBit = 0;  // 0 for a guard.
  bool wanted = true;
  bool innermost = false;
  bool leadsInward = false;  // A guard that leads to a state inside its own.
};

struct Reaction {
  TypeId event = nullptr;
  Handler handler;
  std::shared_ptr<const void> (*copy)(const void* event) = nullptr;
  std::uint16_t transition = 0;
};

struct Execution {
  Action action;
  StateIndex state = kNoState;
};

// All that an update needs while one state is innermost, its parents' parts included, in the order of use.
struct Plan {
  std::vector<Check> checks;
  std::vector<Execution> executes;
};

struct Body {
  std::int64_t id = 0;
  int historySlot = -1;  // The first of one for each region.
  int order = 0;         // Parents before their children, and regions in their order.
  std::vector<StateIndex> regions;
  std::vector<Action> hooks[HookCount];
  std::vector<NestedTree> trees;
};

}  // namespace detail

/// What tools read of a StateChart: its states and declared transitions.
class Chart {
 public:
  [[nodiscard]] const std::vector<StateInfo>& States() const { return states_; }
  [[nodiscard]] const std::vector<Transition>& Transitions() const { return transitions_; }
  /// The first state declared at the top.
  [[nodiscard]] StateIndex Initial() const { return initial_; }

  /// Whether `inner` is `outer` or lies inside it. kNoState contains every state.
  [[nodiscard]] bool Contains(StateIndex outer, StateIndex inner) const {
    while (inner != outer && inner != kNoState) inner = states_[inner].parent;
    return inner == outer;
  }

  /// The first state of each region of a parent, or of the top for kNoState. A plain parent has one region.
  /// @private
  [[nodiscard]] const std::vector<StateIndex>& Regions(StateIndex parent) const {
    return parent != kNoState ? bodies_[parent].regions : topRegions_;
  }
  /// Whether two states lie in different regions of one parent.
  /// @private
  [[nodiscard]] bool AreParallel(StateIndex a, StateIndex b) const {
    if (!hasRegions_ || a == kNoState || b == kNoState) return false;
    while (states_[a].parent != states_[b].parent) {
      StateIndex& deeper = states_[a].depth > states_[b].depth ? a : b;
      deeper = states_[deeper].parent;
    }
    return states_[a].regionIndex != states_[b].regionIndex;
  }
  /// @private
  [[nodiscard]] bool HasTrees() const { return hasTrees_; }
  /// @private
  [[nodiscard]] const std::vector<detail::NestedTree>& TreesOf(StateIndex state) const { return bodies_[state].trees; }

  /// The cause in words: `guard "in reach"`, `timer "after 1 s"`, `event "Hit"`, `request`, `redirect` or `start`.
  [[nodiscard]] std::string Explain(const Change& change) const {
    constexpr const char* kWords[] = {"start", "guard", "timer", "event", "request", "redirect"};
    std::string words = kWords[static_cast<int>(change.cause)];
    if (change.transition < transitions_.size() && !transitions_[change.transition].label.empty()) {
      words.append(" \"").append(transitions_[change.transition].label).append("\"");
    }
    return words;
  }

 private:
  friend class Machine;
  friend class detail::ChartDraft;

  [[nodiscard]] StateIndex Find(std::int64_t id) const {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (bodies_[i].id == id) return static_cast<StateIndex>(i);
    }
    return kNoState;
  }

  [[nodiscard]] bool CanBeActiveTogether(StateIndex a, StateIndex b) const {
    return Contains(a, b) || Contains(b, a) || AreParallel(a, b);
  }

  std::vector<detail::Plan> plans_;
  std::vector<detail::Body> bodies_;
  std::vector<detail::Reaction> reactions_;
  std::vector<StateInfo> states_;
  std::vector<Transition> transitions_;
  std::vector<std::shared_ptr<const void>> callables_;
  std::vector<StateIndex> topRegions_;
  StateIndex initial_ = kNoState;
  bool hasRegions_ = false;
  bool hasTrees_ = false;
};

}  // namespace butai::fsm
