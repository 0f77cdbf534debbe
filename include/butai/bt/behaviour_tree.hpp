#pragma once

#include <memory>
#include <type_traits>

#include "butai/bt/tree_builder.hpp"

namespace butai {

namespace bt::detail {
template <class TreeOwner, class Member>
struct StateBody;
}

/// One owner's place in a tree: a small value with no heap and no pointer to the owner, so it can be a member of the
/// owner and be copied with it. Path, LastResult and IsRunning come from bt::Runner.
template <class Owner>
class TreeRunner : public bt::Runner {
 public:
  /// @private
  using OwnerType = Owner;

  /// With no tree yet, as a member for a state's RunTree.
  TreeRunner() = default;
  TreeRunner(const BehaviourTree<Owner>& tree) : Runner(tree) {}
  /// A runner points to its tree, so give the tree a name.
  TreeRunner(const BehaviourTree<Owner>&& tree) = delete;

  /// Lets `dt` seconds pass, tests the watched conditions, and runs tasks until one is Running or the root ends.
  /// After that end, the next update starts the root again.
  bt::Result Update(Owner& owner, float dt, fsm::Observer* observer = nullptr) {
    return UpdateAs(std::addressof(owner), dt, observer);
  }
  /// Aborts all that is running, and keeps the cooldowns. Inside a callback, it waits until that has returned.
  void Stop(Owner& owner, fsm::Observer* observer = nullptr) { StopAs(std::addressof(owner), observer); }
  /// Gives an event to each chart that is running as a task.
  template <class Event>
  void Send(Owner& owner, const Event& event, fsm::Observer* observer = nullptr) {
    Forward(owner, TypeIdOf<Event>(), std::addressof(event), observer);
  }
  /// Send, for code that forwards events of any type. `event` points to a value of that type.
  /// @private
  void Forward(Owner& owner, TypeId type, const void* event, fsm::Observer* observer = nullptr) {
    SendAs(std::addressof(owner), {type, event}, observer);
  }

 private:
  template <class TreeOwner, class Member>
  friend struct bt::detail::StateBody;
};

namespace bt::detail {

// What a state's RunTree calls. Its functions run inside a callback of the state's machine.
template <class TreeOwner, class Member>
struct StateBody {
  static fsm::Observer* ObserverOfMachine() { return fsm::detail::Call::Current()->observer; }

  template <class Owner>
  void Enter(Owner& owner) const {
    (owner.*runner).Bind(*tree);
  }
  template <class Owner>
  void Execute(Owner& owner, float dt) const {
    (owner.*runner).Update(owner, dt, ObserverOfMachine());
  }
  template <class Owner>
  void Exit(Owner& owner) const {
    (owner.*runner).Unbind();
    (owner.*runner).Stop(owner, ObserverOfMachine());
  }
  template <class Owner>
  static fsm::detail::Decision Find(const void* body, void* erased) {
    Owner* owner = static_cast<Owner*>(erased);
    return {nullptr, &(owner->*static_cast<const StateBody*>(body)->runner), static_cast<TreeOwner*>(owner)};
  }
  template <class Owner>
  static void Forward(const void* body, void* erased, fsm::Machine& machine, fsm::detail::ErasedEvent event) {
    Owner& owner = *static_cast<Owner*>(erased);
    (owner.*static_cast<const StateBody*>(body)->runner)
        .Forward(owner, event.type, event.value, fsm::detail::Call::Of(machine)->observer);
  }

  const Tree* tree;
  Member runner;
};

[[noreturn]] void RefuseUnbuiltTree();

}  // namespace bt::detail

/// The nodes that many runners share. It never changes once built.
///
///     const BehaviourTree kArcher([](TreeBuilder<Archer>& tree) { tree.Wait("Aim", 1); });
///
/// A lambda without captures is run only once, and its tree lasts as long as the program, so such a BehaviourTree may
/// even be a local variable. Any other must outlive its runners.
template <class Owner>
class BehaviourTree {
 public:
  /// @private
  using RunnerType = TreeRunner<Owner>;

  template <class Write>
    requires std::is_invocable_v<Write&, TreeBuilder<Owner>&>
  explicit BehaviourTree(Write write) {
    if constexpr (std::is_empty_v<Write>) {
      // Never destroyed, so that runners still work in the destructors of other statics.
      static const bt::Tree* const kShared = new bt::Tree(Build(write));
      tree_ = kShared;
    } else {
      owned_ = std::make_unique<const bt::Tree>(Build(write));
      tree_ = owned_.get();
    }
  }

  /// The tree without its owner's type, as diagrams and tools take it.
  operator const bt::Tree&() const {
    if (tree_ == nullptr) bt::detail::RefuseUnbuiltTree();
    return *tree_;
  }
  /// @private
  template <class Holder>
  [[nodiscard]] auto AsStateBody(TreeRunner<Owner> Holder::* runner) const {
    return bt::detail::StateBody<Owner, decltype(runner)>{&static_cast<const bt::Tree&>(*this), runner};
  }

 private:
  template <class Other>
  friend class TreeBuilder;

  template <class Write>
  static bt::Tree Build(Write& write) {
    TreeBuilder<Owner> builder;
    write(builder);
    bt::detail::Callback<float> drawRandom;
    if constexpr (requires(Owner& owner) { owner.GetRandom().Float(); })
      drawRandom =
          bt::detail::Erase<Owner, float>(builder.draft_, [](Owner& owner) { return owner.GetRandom().Float(); });
    return builder.draft_.Finish(drawRandom);
  }

  const bt::Tree* tree_ = nullptr;
  std::unique_ptr<const bt::Tree> owned_;
};

namespace bt::detail {
template <class Returned, class Class, class Owner>
Owner* OwnerOf(Returned (Class::*)(TreeBuilder<Owner>&) const);
}

template <class Write>
BehaviourTree(Write) -> BehaviourTree<std::remove_pointer_t<decltype(bt::detail::OwnerOf(&Write::operator()))>>;
template <class Returned, class Owner>
BehaviourTree(Returned (*)(TreeBuilder<Owner>&)) -> BehaviourTree<Owner>;

}  // namespace butai
