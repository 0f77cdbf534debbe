#pragma once

#include "butai/stage/detail/compiled_machines.hpp"
#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// Tells the inspector of each change of a member's machine or tree. Pass it straight to Start, Update or Send.
class MachineObserverOf final : public fsm::Observer {
 public:
  explicit MachineObserverOf(const StageMember& member) : member_(member) {}
  operator fsm::Observer*() && { return this; }
  void OnChange(const fsm::Machine& machine, const fsm::Change& change) override;
  void OnTreeReport(const TreeReport& report) override;

 private:
  const StageMember& member_;
};

[[noreturn]] void RefuseOwner(const GameObject& object, TypeId owner, const std::string& what);

// The owner of a chart or a tree is the object, or one of its components.
template <class Subject>
void CheckSubject(const Behaviour& behaviour, const char* what) {
  if constexpr (std::is_base_of_v<GameObject, Subject>) {
    if (dynamic_cast<Subject*>(&behaviour.Owner()) == nullptr)
      RefuseOwner(behaviour.Owner(), TypeIdOf<Subject>(), what);
  }
}

template <class Subject>
Subject& SubjectOf(Behaviour& behaviour) {
  if constexpr (std::is_base_of_v<GameObject, Subject>) {
    return static_cast<Subject&>(behaviour.Owner());
  } else {
    return behaviour.GetComponent<Subject>();
  }
}

// For tools, which only read it. Null if it was a component and has been removed.
template <class Subject>
void* FindSubject(const Behaviour& behaviour) {
  if constexpr (std::is_base_of_v<GameObject, Subject>) {
    return static_cast<Subject*>(&behaviour.Owner());
  } else {
    return const_cast<Subject*>(behaviour.FindComponent<Subject>());
  }
}

// A state machine as a behaviour.
template <class ChartOwner, class Id>
class MachineComponent final : public Behaviour {
 public:
  explicit MachineComponent(const StateChart<ChartOwner, Id>& chart) : machine(chart) {}

  void OnCreate() override {
    CheckSubject<ChartOwner>(*this, "chart");
    isSubjectChecked = true;
    machine.Start(Subject(), MachineObserverOf(*this));
  }
  void OnUpdate(float dt) override {
    if (machine.IsRunning()) machine.Update(Subject(), dt, MachineObserverOf(*this));
  }
  void OnEvent(const Event& event) override {
    machine.Forward(Subject(), event.Type(), event.Value(), MachineObserverOf(*this));
  }
  void OnDestroy() override {
    if (machine.IsRunning()) machine.Stop(Subject());
  }
  // The object's OnDestroy comes later, and may still ask which state it was in.
  void ExitStatesAsSceneEnds() {
    if (machine.IsRunning()) machine.ExitKeepingState(Subject());
  }
  [[nodiscard]] const fsm::Machine* ShownMachine() const override { return &machine; }
  [[nodiscard]] fsm::detail::Decision ShownDecision() const override {
    return {&machine, nullptr, isSubjectChecked ? FindSubject<ChartOwner>(*this) : nullptr};
  }

  bool isSubjectChecked = false;
  StateMachine<ChartOwner, Id> machine;

 private:
  ChartOwner& Subject() { return SubjectOf<ChartOwner>(*this); }
};

// A tree's runner as a behaviour. `Runner` is a TreeRunner, which this header doesn't name.
template <class Runner>
class TreeComponent final : public Behaviour {
 public:
  explicit TreeComponent(const Runner& unstarted) : runner(unstarted) {}

  void OnCreate() override {
    CheckSubject<TreeOwner>(*this, "tree");
    isSubjectChecked = true;
    runner.Seed(Owner().Id());
  }
  void OnUpdate(float dt) override { runner.Update(Subject(), dt, MachineObserverOf(*this)); }
  void OnEvent(const Event& event) override {
    runner.Forward(Subject(), event.Type(), event.Value(), MachineObserverOf(*this));
  }
  void OnDestroy() override {
    if (runner.IsRunning()) runner.Stop(Subject(), MachineObserverOf(*this));
  }
  void ExitStatesAsSceneEnds() {
    OnDestroy();
    enabled = false;
  }
  [[nodiscard]] fsm::detail::Decision ShownDecision() const override {
    return {nullptr, &runner, isSubjectChecked ? FindSubject<TreeOwner>(*this) : nullptr};
  }

  bool isSubjectChecked = false;
  Runner runner;

 private:
  using TreeOwner = typename Runner::OwnerType;

  TreeOwner& Subject() { return SubjectOf<TreeOwner>(*this); }
};

// What is stored for a component that a game asks for as a T.
template <class T>
struct Storage {
  using Type = T;
  static T* Open(void* stored) { return static_cast<T*>(stored); }
};

template <class T>
struct Storage<const T> : Storage<T> {};

template <class ChartOwner, class Id>
struct Storage<StateMachine<ChartOwner, Id>> {
  using Type = MachineComponent<ChartOwner, Id>;
  static StateMachine<ChartOwner, Id>* Open(void* stored) {
    return stored != nullptr ? &static_cast<Type*>(stored)->machine : nullptr;
  }
};

template <class Runner>
  requires(std::is_base_of_v<RunnerBase, Runner> && !std::is_const_v<Runner>)
struct Storage<Runner> {
  using Type = TreeComponent<Runner>;
  static Runner* Open(void* stored) { return stored != nullptr ? &static_cast<Type*>(stored)->runner : nullptr; }
};

}  // namespace butai::detail
