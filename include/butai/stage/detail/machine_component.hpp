#pragma once

#include "butai/stage/detail/compiled_machines.hpp"
#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// Tells the inspector of each change of a member's machine. Pass it straight to Start, Update or Send.
class MachineObserverOf final : public fsm::Observer {
 public:
  explicit MachineObserverOf(const StageMember& member) : member_(member) {}
  operator fsm::Observer*() && { return this; }
  void OnChange(const fsm::Machine& machine, const fsm::Change& change) override;

 private:
  const StageMember& member_;
};

[[noreturn]] void RefuseChartOwner(const GameObject& object, TypeId owner);

// A state machine as a behaviour.
template <class ChartOwner, class Id>
class MachineComponent final : public Behaviour {
 public:
  explicit MachineComponent(const StateChart<ChartOwner, Id>& chart) : machine(chart) {}

  void OnCreate() override {
    if constexpr (std::is_base_of_v<GameObject, ChartOwner>) {
      if (dynamic_cast<ChartOwner*>(&Owner()) == nullptr) RefuseChartOwner(Owner(), TypeIdOf<ChartOwner>());
    }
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

  StateMachine<ChartOwner, Id> machine;

 private:
  ChartOwner& Subject() {
    if constexpr (std::is_base_of_v<GameObject, ChartOwner>) {
      return static_cast<ChartOwner&>(Owner());
    } else {
      return GetComponent<ChartOwner>();
    }
  }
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

}  // namespace butai::detail
