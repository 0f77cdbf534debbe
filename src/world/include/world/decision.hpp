#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "butai/bt/runner.hpp"
#include "butai/stage/stage.hpp"
#include "world/hasher.hpp"

namespace butai::detail {

// What makes a behaviour's decisions: a state machine or a tree, with those that run inside it. The trace, the hash,
// the inspector and the playtest all read it through this.
class DecisionView {
 public:
  // Nothing if the behaviour makes no decisions that tools can see.
  static std::optional<DecisionView> Of(const Behaviour& behaviour) {
    const fsm::detail::Decision shown = behaviour.ShownDecision();
    return shown.machine != nullptr || shown.runner != nullptr ? std::optional(DecisionView(shown)) : std::nullopt;
  }

  // One of these is null.
  [[nodiscard]] const fsm::Machine* Machine() const { return shown_.machine; }
  [[nodiscard]] const bt::Runner* Runner() const { return static_cast<const bt::Runner*>(shown_.runner); }
  // False for a machine that a behaviour keeps for its own use.
  [[nodiscard]] bool HasOwner() const { return shown_.owner != nullptr; }
  // What is active now, outermost first: "Found/Chase".
  [[nodiscard]] std::string_view Path() const;
  void AddTo(Hasher& hasher) const;

  // Calls `visit` with this, and then with each that runs or is suspended inside it.
  template <class Visit>
  void ForEach(const Visit& visit) const {
    visit(*this);
    ForEachInner([&](const DecisionView& inner, int /*place*/) { inner.ForEach(visit); });
  }

 private:
  // Two that share one member by mistake would otherwise lead to each other for ever.
  static constexpr int kMaxNesting = 8;

  explicit DecisionView(fsm::detail::Decision shown, int depth = 0) : shown_(shown), depth_(depth) {}

  // `visit` also gets the state or node that holds each. With `withIdle`, it gets the trees of all states.
  template <class Visit>
  void ForEachInner(const Visit& visit, bool withIdle = false) const {
    if (shown_.owner == nullptr || depth_ == kMaxNesting) return;
    if (const bt::Runner* runner = Runner()) {
      for (const bt::NodeIndex tip : runner->Tips()) {
        const fsm::detail::Decision chart = runner->GetTree().ChartOf(tip, shown_.owner);
        if (chart.machine != nullptr) visit(DecisionView(chart, depth_ + 1), tip);
      }
      return;
    }
    const fsm::Chart& chart = Machine()->GetChart();
    for (std::size_t index = 0; chart.HasTrees() && index < chart.States().size(); ++index) {
      const auto state = static_cast<fsm::StateIndex>(index);
      for (const fsm::detail::NestedTree& tree : chart.TreesOf(state)) {
        if (withIdle || Machine()->IsActive(state) || Machine()->IsSuspended(state))
          visit(DecisionView(tree.find(tree.forward.callable, shown_.owner), depth_ + 1), state);
      }
    }
  }

  fsm::detail::Decision shown_;
  int depth_;
};

// The state or node for which a callback is running. It stays good in a snapshot.
struct DecisionScope {
  // Of the innermost callback on this thread; empty unless that is of one of the object's decisions. For a guard it is
  // the state that the guard leads to, and for a step of a sequence it is the sequence.
  static DecisionScope OfCaller(GameObject& object);

  [[nodiscard]] bool IsEmpty() const { return chart == nullptr && tree == nullptr; }
  // Whether the object is in it now, or suspended in it, with that decision switched on.
  [[nodiscard]] bool IsOpenFor(const GameObject& object) const;
  [[nodiscard]] std::string_view Name() const;

  const fsm::Chart* chart = nullptr;
  const bt::Tree* tree = nullptr;
  std::uint16_t index = 0;
  std::uint32_t endsBefore = 0;  // Of the node.
};

}  // namespace butai::detail
