// How a chart is written: states, their bodies, and the guards, timers and events that lead out of them.
#pragma once

#include <string_view>
#include <type_traits>

#include "butai/fsm/chart_draft.hpp"

namespace butai {

template <class Owner, class Id>
class StateMachine;
template <class Owner, class Id>
class ChartBuilder;
template <class Owner, class Id>
class StateChart;

namespace fsm {

/// The base of a state written as a class. All owners share one instance, so changing data belongs in the owner.
template <class Owner>
class State {
 public:
  virtual ~State() = default;
  virtual void Enter(Owner& /*owner*/) const {}
  virtual void Execute(Owner& /*owner*/, float /*dt*/) const {}
  virtual void Exit(Owner& /*owner*/) const {}
  /// Another state was pushed over this one.
  virtual void Suspend(Owner& /*owner*/) const {}
  /// That state is gone, and this one carries on.
  virtual void Resume(Owner& /*owner*/) const {}
};

/// As a transition's target: suspends the present state and enters `state`, until a Pop.
template <class Id>
struct Push {
  explicit Push(Id to) : state(to) {}
  Id state;
};

/// As a transition's target: leaves the pushed state and resumes the one that it interrupted.
struct Pop {};

/// Where a transition leads: a state's id, `fsm::Push(id)` or `fsm::Pop()`.
template <class Id>
struct Target : detail::Destination {
  Target(Id state) : Destination{Effect::Change, static_cast<std::int64_t>(state)} {}
  Target(Push<Id> push) : Destination{Effect::Push, static_cast<std::int64_t>(push.state)} {}
  Target(Pop /*pop*/) : Destination{Effect::Pop, 0} {}
};

/// Declares the ways out of a state, or out of any state. Each call returns the builder, so calls chain.
/// A callback is a lambda, a function or a member of the owner. It takes the owner; then, if it wants, the machine;
/// then, if it wants, dt (in Execute) or the event (in On).
template <class Owner, class Id, class Self>
class TransitionBuilder {
 public:
  /// Goes to `target` when `guard` is true. The label shows in diagrams and in the inspector.
  template <class F>
  Self When(std::string_view label, F guard, Target<Id> target) const {
    draft_->AddGuard(state_, label, {&Test<F>, draft_->Keep(std::move(guard))}, true, target);
    return Chain();
  }
  template <class F>
  Self When(F guard, Target<Id> target) const {
    return When({}, std::move(guard), target);
  }

  /// Goes to `target` when `guard` is false.
  template <class F>
  Self Unless(std::string_view label, F guard, Target<Id> target) const {
    draft_->AddGuard(state_, label, {&Test<F>, draft_->Keep(std::move(guard))}, false, target);
    return Chain();
  }
  template <class F>
  Self Unless(F guard, Target<Id> target) const {
    return Unless({}, std::move(guard), target);
  }

  /// Goes to `target` on an event of this type that no state inside has taken.
  template <class Event>
  Self On(Target<Id> target) const {
    return React<Event>([](Owner& /*owner*/) {}, target);
  }
  /// Calls `handler`, which may return false to pass the event on to the parent.
  template <class Event, class F>
    requires(!std::is_convertible_v<F, Target<Id>>)
  Self On(F handler) const {
    return React<Event>(std::move(handler), {});
  }
  /// Calls `handler` and then, unless it returns false, goes to `target`.
  template <class Event, class F>
  Self On(F handler, Target<Id> target) const {
    return React<Event>(std::move(handler), target);
  }

 private:
  friend Self;

  TransitionBuilder(detail::ChartDraft& draft, StateIndex state) : draft_(&draft), state_(state) {}

  [[nodiscard]] detail::ChartDraft& Draft() const { return *draft_; }
  [[nodiscard]] StateIndex Index() const { return state_; }
  [[nodiscard]] Self Chain() const { return static_cast<const Self&>(*this); }

  template <class F, class Argument>
  static decltype(auto) Run(const void* callable, void* owner, Machine& machine, const Argument& argument) {
    return detail::InvokeWithWhatItTakes(*static_cast<const F*>(callable), *static_cast<Owner*>(owner),
                                         static_cast<StateMachine<Owner, Id>&>(machine), argument);
  }

  struct NoArgument {};

  template <class F>
  static bool Test(const void* guard, void* owner, Machine& machine, float /*dt*/) {
    return static_cast<bool>(Run<F>(guard, owner, machine, NoArgument{}));
  }

  template <class F, class Event>
  static bool Handle(const void* handler, void* owner, Machine& machine, const void* erased) {
    const Event& event = *static_cast<const Event*>(erased);
    if constexpr (std::is_void_v<decltype(Run<F>(handler, owner, machine, event))>) {
      Run<F>(handler, owner, machine, event);
      return true;
    } else {
      return static_cast<bool>(Run<F>(handler, owner, machine, event));
    }
  }

  template <class Event>
  static std::shared_ptr<const void> Copy(const void* event) {
    return {new Event(*static_cast<const Event*>(event)), &detail::ChartDraft::Delete<Event>};
  }

  template <class Event, class F>
  Self React(F handler, detail::Destination to) const {
    const detail::Handler erased{&Handle<F, Event>, draft_->Keep(std::move(handler))};
    draft_->AddReaction(state_, {TypeIdOf<Event>(), erased, &Copy<Event>}, to);
    return Chain();
  }

  detail::ChartDraft* draft_;
  StateIndex state_;
};

/// What ChartBuilder::AnyState returns.
template <class Owner, class Id>
class AnyStateBuilder : public TransitionBuilder<Owner, Id, AnyStateBuilder<Owner, Id>> {
  friend class ChartBuilder<Owner, Id>;
  explicit AnyStateBuilder(detail::ChartDraft& draft) : AnyStateBuilder::TransitionBuilder(draft, kNoState) {}
};

/// What ChartBuilder::Add returns. Several callbacks of one kind run in the order given.
template <class Owner, class Id>
class StateBuilder : public TransitionBuilder<Owner, Id, StateBuilder<Owner, Id>> {
 public:
  /// Nests this state. A parent starts in the first child that was added.
  StateBuilder In(Id parent) const {
    this->Draft().SetParent(this->Index(), static_cast<std::int64_t>(parent));
    return *this;
  }
  /// Puts this state in a parallel region of its parent, or of the top. Each region has an active state of its own.
  StateBuilder Region(std::string_view name) const {
    this->Draft().SetRegion(this->Index(), name);
    return *this;
  }
  /// Makes this parent start in the child that it was last in; with History::Deep, in the innermost state.
  StateBuilder Remember(History history = History::Shallow) const {
    this->Draft().SetHistory(this->Index(), history);
    return *this;
  }

  template <class F>
  StateBuilder Enter(F action) const {
    return Hook<detail::Enter>(std::move(action));
  }
  /// Runs in every update, after the parent's.
  template <class F>
  StateBuilder Execute(F action) const {
    return Hook<detail::Execute>(std::move(action));
  }
  template <class F>
  StateBuilder Exit(F action) const {
    return Hook<detail::Exit>(std::move(action));
  }
  /// Runs when another state is pushed over this one.
  template <class F>
  StateBuilder Suspend(F action) const {
    return Hook<detail::Suspend>(std::move(action));
  }
  /// Runs when this state carries on after being suspended.
  template <class F>
  StateBuilder Resume(F action) const {
    return Hook<detail::Resume>(std::move(action));
  }

  /// Takes the state's body from a class derived from State.
  template <class Class>
  StateBuilder Use(Class state) const {
    const Class* kept = KeepBody(std::move(state));
    return Enter([kept](Owner& owner) { kept->Enter(owner); })
        .Execute([kept](Owner& owner, float dt) { kept->Execute(owner, dt); })
        .Exit([kept](Owner& owner) { kept->Exit(owner); })
        .Suspend([kept](Owner& owner) { kept->Suspend(owner); })
        .Resume([kept](Owner& owner) { kept->Resume(owner); });
  }

  /// Makes a BehaviourTree the state's body. `runner` points to a TreeRunner member of the owner. The tree updates
  /// with the state, stands still while that is suspended, and is stopped by its exit.
  template <class Tree, class Member>
  StateBuilder RunTree(const Tree& tree, Member runner) const {
    const auto* body = KeepBody(tree.AsStateBody(runner));
    using Body = std::remove_cvref_t<decltype(*body)>;
    this->Draft().AddTree(this->Index(), {&Body::template Find<Owner>, {&Body::template Forward<Owner>, body}});
    return Enter([body](Owner& owner) { body->Enter(owner); })
        .Execute([body](Owner& owner, float dt) { body->Execute(owner, dt); })
        .Exit([body](Owner& owner) { body->Exit(owner); });
  }

  /// Goes to `target` in the update nearest to `seconds` after this state was entered; once for each entry.
  StateBuilder After(float seconds, Target<Id> target) const {
    this->Draft().AddTimer(this->Index(), {}, seconds, {}, target);
    return *this;
  }
  /// A timer whose length differs from owner to owner: `seconds` is a callback, asked in every update.
  template <class F>
  StateBuilder After(std::string_view label, F seconds, Target<Id> target) const {
    this->Draft().AddTimer(this->Index(), label, 0, {&Measure<F>, this->Draft().Keep(std::move(seconds))}, target);
    return *this;
  }

 private:
  friend class ChartBuilder<Owner, Id>;
  using Base = TransitionBuilder<Owner, Id, StateBuilder>;

  StateBuilder(detail::ChartDraft& draft, StateIndex state) : Base(draft, state) {}

  template <class Class>
  const Class* KeepBody(Class body) const {
    return static_cast<const Class*>(this->Draft().Keep(std::move(body)));
  }

  template <class F, detail::Hook Kind>
  static void Act(const void* action, void* owner, Machine& machine, float dt) {
    if constexpr (Kind == detail::Execute) {
      Base::template Run<F>(action, owner, machine, dt);
    } else {
      Base::template Run<F>(action, owner, machine, typename Base::NoArgument{});
    }
  }

  template <class F>
  static float Measure(const void* seconds, void* owner, Machine& machine, float /*dt*/) {
    return static_cast<float>(Base::template Run<F>(seconds, owner, machine, typename Base::NoArgument{}));
  }

  template <detail::Hook Kind, class F>
  StateBuilder Hook(F action) const {
    this->Draft().AddHook(this->Index(), Kind, {&Act<F, Kind>, this->Draft().Keep(std::move(action))});
    return *this;
  }
};

}  // namespace fsm

/// Given to the function that writes a chart. States may be added in any order.
template <class Owner, class Id>
class ChartBuilder {
 public:
  /// Adds a state. A machine starts in the first one that has no parent.
  fsm::StateBuilder<Owner, Id> Add(Id id, std::string_view name) {
    return {draft_, draft_.AddState(static_cast<std::int64_t>(id), name)};
  }
  /// For transitions that apply everywhere, as if from a parent of all states.
  fsm::AnyStateBuilder<Owner, Id> AnyState() { return fsm::AnyStateBuilder<Owner, Id>(draft_); }

 private:
  friend class StateChart<Owner, Id>;
  fsm::detail::ChartDraft draft_;
};

/// The states and transitions that many machines share. `Id` is an enum or an integer. It never changes once built.
///
///     const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) { chart.Add(Mind::Wait, "Wait"); });
///
/// A lambda without captures is run only once, and its chart lasts as long as the program, so such a StateChart may
/// even be a local variable. Any other must outlive its machines.
template <class Owner, class Id>
class StateChart {
  static_assert(std::is_enum_v<Id> || std::is_integral_v<Id>, "A state's id must be an enum or an integer.");

 public:
  template <class Write>
    requires std::is_invocable_v<Write&, ChartBuilder<Owner, Id>&>
  explicit StateChart(Write write) {
    if constexpr (std::is_empty_v<Write>) {
      // Never destroyed, so that machines still work in the destructors of other statics.
      static const fsm::Chart* const kShared = new fsm::Chart(Build(write));
      chart_ = kShared;
    } else {
      owned_ = std::make_unique<const fsm::Chart>(Build(write));
      chart_ = owned_.get();
    }
  }

  /// The chart without its types, as diagrams and tools take it.
  operator const fsm::Chart&() const { return *chart_; }

 private:
  template <class Write>
  static fsm::Chart Build(Write& write) {
    ChartBuilder<Owner, Id> builder;
    write(builder);
    return builder.draft_.Finish();
  }

  const fsm::Chart* chart_ = nullptr;
  std::unique_ptr<const fsm::Chart> owned_;
};

namespace fsm::detail {
template <class Class, class Owner, class Id>
Owner* OwnerOf(void (Class::*)(ChartBuilder<Owner, Id>&) const);
template <class Class, class Owner, class Id>
Id IdOf(void (Class::*)(ChartBuilder<Owner, Id>&) const);
}  // namespace fsm::detail

template <class Write>
StateChart(Write) -> StateChart<std::remove_pointer_t<decltype(fsm::detail::OwnerOf(&Write::operator()))>,
                                decltype(fsm::detail::IdOf(&Write::operator()))>;
template <class Owner, class Id>
StateChart(void (*)(ChartBuilder<Owner, Id>&)) -> StateChart<Owner, Id>;

}  // namespace butai
