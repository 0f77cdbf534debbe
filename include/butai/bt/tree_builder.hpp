// How a tree is written: tasks and conditions, and the nodes that put them in order.
#pragma once

#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "butai/bt/runner.hpp"
#include "butai/bt/tree_draft.hpp"

namespace butai {

template <class Owner>
class BehaviourTree;
template <class Owner>
class TreeBuilder;

namespace bt {
namespace detail {

struct NoArgument {};

// Calls `f` with the owner, and with the argument if it asks for it.
template <class F, class Owner, class Argument>
decltype(auto) InvokeWithWhatItTakes(const F& f, Owner& owner, const Argument& argument) {
  if constexpr (std::is_invocable_v<const F&, Owner&>) {
    return fsm::detail::Invoke(f, owner);
  } else {
    static_assert(std::is_invocable_v<const F&, Owner&, const Argument&>,
                  "A tree's callback takes (Owner&). A task may also take dt, and OnEnd a bt::Result. It can't be "
                  "mutable, because all owners share it: keep changing data in the owner.");
    return fsm::detail::Invoke(f, owner, argument);
  }
}

// `Offered` is the argument that `f` may take: Argument or NoArgument.
template <class Owner, class Returned, class Offered = NoArgument, class Argument = float, class F>
Callback<Returned, Argument> Erase(TreeDraft& draft, F f) {
  const auto thunk = [](const void* callable, void* owner, [[maybe_unused]] Argument argument) {
    Offered offered{};
    if constexpr (std::is_same_v<Offered, Argument>) offered = argument;
    return static_cast<Returned>(
        InvokeWithWhatItTakes(*static_cast<const F*>(callable), *static_cast<Owner*>(owner), offered));
  };
  return {thunk, draft.Keep(std::move(f))};
}

}  // namespace detail

/// A node that is being written. Each call returns it, so calls chain. A node that is used twice is copied.
template <class Owner>
class Node {
 public:
  /// Runs as the node starts, before its task or children.
  template <class F>
  Node OnStart(F action) const {
    GetBody().onStart.push_back(detail::Erase<Owner, void>(*handle_.draft, std::move(action)));
    return *this;
  }
  /// Runs exactly once for each start, however the node ends. It takes the owner, and then the Result if it wants.
  template <class F>
  Node OnEnd(F action) const {
    GetBody().onEnd.push_back(detail::Erase<Owner, void, Result, Result>(*handle_.draft, std::move(action)));
    return *this;
  }
  /// For an option of a choice: its score starts at this. The default is 1.
  Node Weight(float weight) const {
    GetBody().weight = weight;
    GetBody().isWeighted = true;
    return *this;
  }
  /// For an option of a choice: multiplies its score by `curve(measure(owner))`. The label shows in the inspector.
  template <class F>
  Node Score(std::string_view label, F measure, Curve curve = {}) const {
    handle_.draft->AddMeasure(handle_.index, label,
                              {detail::Erase<Owner, float>(*handle_.draft, std::move(measure)), curve});
    return *this;
  }

 private:
  friend class TreeBuilder<Owner>;

  explicit Node(detail::DraftHandle handle) : handle_(handle) {}
  [[nodiscard]] detail::Body& GetBody() const { return handle_.draft->BodyOf(handle_.index); }

  detail::DraftHandle handle_;
};

}  // namespace bt

/// Given to the function that writes a tree. The root is the one node that is inside no other.
/// A callback is a lambda, a function or a member of the owner, and takes the owner. So may any number of seconds be.
template <class Owner>
class TreeBuilder {
 public:
  using Node = bt::Node<Owner>;
  using Children = std::vector<Node>;

  /// A task, which may also take dt. If it returns a bt::Result, it is called in each update until that is not Running.
  /// If it returns a bool, true is success. If it returns nothing, it succeeds at once.
  template <class F>
  Node Do(std::string_view name, F task) {
    using Returned =
        std::remove_cvref_t<decltype(bt::detail::InvokeWithWhatItTakes(task, std::declval<Owner&>(), 0.0f))>;
    if constexpr (std::is_same_v<Returned, bt::Result>) {
      return Add(Kind::Task, name, {.task = EraseTask(std::move(task))});
    } else if constexpr (std::is_void_v<Returned>) {
      return Add(Kind::Task, name,
                 {.task = AlwaysReturning<bt::Result::Succeeded>(std::move(task)), .outcomes = {true, false, false}});
    } else {
      static_assert(std::is_same_v<Returned, bool>, "A task returns a bt::Result, a bool or nothing.");
      const auto test = [task = std::move(task)](Owner& owner, float dt) {
        return bt::detail::InvokeWithWhatItTakes(task, owner, dt) ? bt::Result::Succeeded : bt::Result::Failed;
      };
      return Add(Kind::Task, name, {.task = EraseTask(test), .outcomes = {true, true, false}});
    }
  }
  /// A task that calls `action` in each update, whatever that returns, until another node aborts it.
  template <class F>
  Node Run(std::string_view name, F action) {
    return Add(Kind::Task, name,
               {.task = AlwaysReturning<bt::Result::Running>(std::move(action)), .outcomes = {false, false, true}});
  }
  /// Succeeds in the update nearest to `seconds` after its start.
  template <class Seconds>
  Node Wait(std::string_view name, Seconds seconds) {
    return Add(Kind::Wait, name, {.duration = DurationOf(std::move(seconds))});
  }
  /// The same, and calls `action` in each update until then.
  template <class Seconds, class F>
  Node Wait(std::string_view name, Seconds seconds, F action) {
    const Node node = Wait(name, std::move(seconds));
    node.GetBody().task = AlwaysReturning<bt::Result::Running>(std::move(action));
    return node;
  }
  /// Tests a condition once, and succeeds if it is true.
  template <class F>
  Node If(std::string_view label, F condition) {
    return Add(Kind::If, label, {.test = EraseTest(std::move(condition))});
  }
  /// A task that runs a chart in `machine`, a member of the owner. It succeeds when the machine is in the state `done`.
  template <class Id, class Holder>
  Node RunChart(std::string_view name, const StateChart<Owner, Id>& chart,
                std::optional<StateMachine<Owner, Id>> Holder::* machine,
                std::type_identity_t<std::optional<Id>> done = std::nullopt);
  /// A copy of another tree, whose owner is of this type or a base of it.
  template <class Base>
  Node Subtree(const BehaviourTree<Base>& other) {
    static_assert(std::is_convertible_v<Owner*, Base*>, "A subtree's owner must be this tree's, or a base of it.");
    void* (*const upcast)(void*) = [](void* owner) -> void* { return static_cast<Base*>(static_cast<Owner*>(owner)); };
    return Node(draft_.Import(other.tree_, std::is_same_v<Base, Owner> ? nullptr : upcast));
  }

  /// Runs its children in turn, until one fails.
  Node Sequence(std::string_view name, const Children& children) { return Add(Kind::Sequence, name, {}, children); }
  Node Sequence(const Children& children) { return Sequence({}, children); }
  /// Tries its children in turn, until one succeeds. An earlier one that a While, a When or a Cooldown lets start
  /// again aborts a later one.
  Node Selector(std::string_view name, const Children& children) { return Add(Kind::Selector, name, {}, children); }
  Node Selector(const Children& children) { return Selector({}, children); }
  /// Runs its children together, until all have succeeded or one fails.
  Node Parallel(std::string_view name, const Children& children) { return Add(Kind::Parallel, name, {}, children); }
  Node Parallel(const Children& children) { return Parallel({}, children); }
  /// Runs its children together, and ends as the first of them does.
  Node Race(std::string_view name, const Children& children) { return Add(Kind::Race, name, {}, children); }
  Node Race(const Children& children) { return Race({}, children); }
  /// Draws an option, with chances in proportion to their scores. If that fails, it draws one of the rest.
  Node RandomChoice(std::string_view name, const Children& options) {
    return Add(Kind::RandomChoice, name, {}, options);
  }
  Node RandomChoice(const Children& options) { return RandomChoice({}, options); }
  /// Runs the option with the best score above 0, and changes when another gets better. If one fails, it takes the
  /// next.
  Node UtilityChoice(std::string_view name, const Children& options, const bt::UtilityOptions& rules = {}) {
    return Add(Kind::UtilityChoice, name, {.duration = {rules.interval}, .inertia = rules.inertia}, options);
  }
  Node UtilityChoice(const Children& options, const bt::UtilityOptions& rules = {}) {
    return UtilityChoice({}, options, rules);
  }

  /// Runs its child only while a condition is true. When that turns false, it aborts the child and fails.
  template <class F>
  Node While(std::string_view label, F condition, Node child) {
    return Add(Kind::While, label, {.test = EraseTest(std::move(condition))}, {child});
  }
  /// Starts its child only if a condition is true, and then lets it finish. A selector watches it as it does a While.
  template <class F>
  Node When(std::string_view label, F condition, Node child) {
    return Add(Kind::When, label, {.test = EraseTest(std::move(condition))}, {child});
  }
  /// Runs its child until a condition is true, and then aborts the child and succeeds.
  template <class F>
  Node Until(std::string_view label, F condition, Node child) {
    return Add(Kind::Until, label, {.test = EraseTest(std::move(condition))}, {child});
  }
  /// Fails for some seconds after its child has ended. A child that fails as it starts doesn't count.
  template <class Seconds>
  Node Cooldown(Seconds seconds, Node child) {
    return Add(Kind::Cooldown, {}, {.duration = DurationOf(std::move(seconds))}, {child});
  }
  /// Aborts its child and fails, if that takes longer.
  template <class Seconds>
  Node Timeout(Seconds seconds, Node child) {
    return Add(Kind::Timeout, {}, {.duration = DurationOf(std::move(seconds))}, {child});
  }
  /// Runs its child again each time that it succeeds, and fails when it fails.
  Node Repeat(Node child) { return Add(Kind::Repeat, {}, {}, {child}); }
  /// The same, but it succeeds after so many times.
  Node Repeat(int times, Node child) { return Add(Kind::Repeat, {}, {.count = times > 0 ? times : -1}, {child}); }
  /// Swaps success and failure.
  Node Invert(Node child) { return Add(Kind::Invert, {}, {}, {child}); }

 private:
  friend class BehaviourTree<Owner>;
  using Kind = bt::NodeKind;

  Node Add(Kind kind, std::string_view name, bt::detail::Body body, const Children& children = {}) {
    std::vector<bt::detail::DraftHandle> handles;
    handles.reserve(children.size());
    for (const Node& child : children) handles.push_back(child.handle_);
    return Node(draft_.Add(kind, name, std::move(body), handles));
  }
  template <class F>
  bt::detail::Callback<bt::Result> EraseTask(F task) {
    return bt::detail::Erase<Owner, bt::Result, float>(draft_, std::move(task));
  }
  template <class F>
  bt::detail::Callback<bool> EraseTest(F condition) {
    return bt::detail::Erase<Owner, bool>(draft_, std::move(condition));
  }
  template <bt::Result Returned, class F>
  bt::detail::Callback<bt::Result> AlwaysReturning(F action) {
    return EraseTask([action = std::move(action)](Owner& owner, float dt) {
      static_cast<void>(bt::detail::InvokeWithWhatItTakes(action, owner, dt));
      return Returned;
    });
  }
  template <class Seconds>
  bt::detail::Duration DurationOf(Seconds seconds) {
    if constexpr (std::is_arithmetic_v<Seconds>) {
      return {static_cast<float>(seconds)};
    } else {
      return {0, bt::detail::Erase<Owner, float>(draft_, std::move(seconds))};
    }
  }

  bt::detail::TreeDraft draft_;
};

template <class Owner>
template <class Id, class Holder>
bt::Node<Owner> TreeBuilder<Owner>::RunChart(std::string_view name, const StateChart<Owner, Id>& chart,
                                             std::optional<StateMachine<Owner, Id>> Holder::* machine,
                                             std::type_identity_t<std::optional<Id>> done) {
  using bt::detail::CurrentObserver;
  const StateMachine<Owner, Id> unstarted(chart);
  if (done) static_cast<void>(unstarted.IsIn(*done));  // It refuses an unknown state.
  const Node node = Do(name, [=](Owner& owner, float dt) {
    auto& running = owner.*machine;
    const bool isFirst = !running;
    if (isFirst) running.emplace(unstarted).Start(owner, CurrentObserver());
    if (running->IsRunning()) running->Update(owner, isFirst ? 0 : dt, CurrentObserver());
    return !running->IsRunning() || (done && running->IsIn(*done)) ? bt::Result::Succeeded : bt::Result::Running;
  });
  bt::detail::Body& body = node.GetBody();
  body.outcomes.fails = false;
  body.findChart = bt::detail::Erase<Owner, fsm::detail::Decision>(draft_, [=](Owner& owner) {
    return fsm::detail::Decision{owner.*machine ? &*(owner.*machine) : nullptr, nullptr, std::addressof(owner)};
  });
  using fsm::detail::ErasedEvent;
  body.forward = bt::detail::Erase<Owner, void, ErasedEvent, ErasedEvent>(draft_, [=](Owner& owner, ErasedEvent event) {
    if (owner.*machine) (owner.*machine)->Forward(owner, event.type, event.value, CurrentObserver());
  });
  const auto start = [=, task = std::string(name)](Owner& owner) {
    if (owner.*machine && (owner.*machine)->IsRunning())
      ReportMisuse("The machine of the task \"" + task + "\" is running already. Give that task a member of its own.");
    (owner.*machine).reset();
  };
  return node.OnStart(start).OnEnd([=](Owner& owner) {
    if (owner.*machine) (owner.*machine)->Stop(owner, CurrentObserver());
  });
}

}  // namespace butai
