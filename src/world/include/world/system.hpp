// What a system is to the kernel. docs/architecture.md shows how to add one.
#pragma once

#include <any>
#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai::detail {

class Engine;
struct UpdateGroup;

// A debug drawing that the inspector offers.
struct Overlay {
  std::string_view name;
  // Draws it for some objects. What is too large to draw whole, such as a map, is drawn round `focus`.
  void (*draw)(std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) = nullptr;
  bool isOnByDefault = false;
};

// Makes an Overlay's function from one that draws a single object.
template <void (*DrawOne)(const GameObject&, DrawList&)>
void ForEachObject(std::span<const GameObject* const> objects, Vec3 /*focus*/, DrawList& list) {
  for (const GameObject* object : objects) DrawOne(*object, list);
}

// Large blocks of memory that snapshots share until they change, each with its rough size in bytes.
using SharedBlocks = std::map<const void*, std::size_t>;

// The kernel calls each function below on every system, in the order of adding. Members of a system are scratch memory:
// they are in no snapshot, so no result may depend on them. State belongs in a StatefulSystem.
class System {
 public:
  // `name` is for the inspector and for the "phase_ms" of a run's summary.
  System(Engine& engine, std::string_view name) : engine_(engine), name_(name) {}
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  [[nodiscard]] std::string_view Name() const { return name_; }

  // The parts of a tick, in order.
  virtual void BeginTick() {}
  virtual void BeforeUpdate(const UpdateGroup& /*group*/) {}
  virtual void AfterUpdate(const UpdateGroup& /*group*/) {}
  // Runs after every OnUpdate and before any OnLateUpdate. It is timed.
  virtual void Step() {}
  // Runs in place of Step during a pause.
  virtual void StepPaused() {}
  // Runs in place of Step during a hit-stop of the whole stage.
  virtual void StepStopped() {}
  // Runs after every OnLateUpdate, in the ticks in which Step has run.
  virtual void AfterLateUpdate() {}

  // Runs before the component's OnCreate. If it throws, the component is not added.
  virtual void OnComponentAdded(Slot /*slot*/, const StoredType& /*type*/) {}
  // Runs before the OnDestroy of a behaviour that leaves a living object. It may call the game's hooks.
  virtual void OnBehaviourRemoved(ObjectKey /*object*/, const StoredType& /*type*/) {}
  // Runs just before a component is erased from an object that stays. It must not call the game's hooks.
  virtual void OnComponentErased(ObjectKey /*object*/, const StoredType& /*type*/) {}
  // The object's Transform, parent, components or enabled flag may have changed, or a type given to WatchWrites.
  virtual void OnObjectChanged(Slot /*slot*/) {}
  // A system has moved any number of objects, without a MarkChanged for each.
  virtual void OnManyMoved() {}
  // The object has joined that group, or left it while it lives.
  virtual void OnTagChanged(Slot /*slot*/, std::string_view /*tag*/) {}
  virtual void OnTeleported(Slot /*slot*/) {}
  // Runs before the OnDestroy of objects that are marked destroyed. It may call the game's hooks.
  virtual void OnObjectsDestroyed() {}
  // A snapshot has been restored, so any slot may hold another object or none.
  virtual void OnRestored() {}
  // Runs when the scene's last object is gone.
  virtual void OnSceneEnded() {}
  virtual void OnSceneBuilt() {}

  // Adds to a frame's picture, before any OnDraw.
  virtual void Draw(DrawList& /*list*/) const {}
  [[nodiscard]] virtual std::vector<Overlay> Overlays() const { return {}; }
  // Names its state for the hash and the snapshot check.
  virtual void Describe(Fields& /*fields*/) const {}

  // Names what it knows of one object, for the inspector alone.
  virtual void DescribeObject(const GameObject& /*object*/, Fields& /*fields*/) const {}

  // StatefulSystem writes these two. Save returns the rough size of the copy.
  virtual std::size_t Save(std::any& /*copy*/) const { return 0; }
  virtual void Restore(const std::any& /*copy*/) {}
  // True if a transaction that fails inside a hook should restore its state. The system must not be running the hook
  // from a loop over that state.
  [[nodiscard]] virtual bool IsRestoredInHooks() const { return false; }
  virtual void ListSharedBlocks(SharedBlocks& /*blocks*/) const {}

 protected:
  [[nodiscard]] Engine& GetEngine() const { return engine_; }

 private:
  Engine& engine_;
  std::string_view name_;
};

// A system with a copyable State, which is in every snapshot. A State that owns much memory has a HeapBytes().
template <class State>
class StatefulSystem : public System {
 public:
  using System::System;

  [[nodiscard]] State& GetState() { return state_; }
  [[nodiscard]] const State& GetState() const { return state_; }

  std::size_t Save(std::any& copy) const final {
    // Assigning to an earlier copy uses its memory again.
    auto* earlier = std::any_cast<State>(&copy);
    const State& saved = earlier != nullptr ? * earlier = state_ : copy.emplace<State>(state_);
    if constexpr (requires { saved.HeapBytes(); }) return sizeof(saved) + saved.HeapBytes();
    return sizeof(saved);
  }
  void Restore(const std::any& copy) final { state_ = std::any_cast<const State&>(copy); }

 private:
  State state_{};
};

template <class T, class Allocator>
std::size_t HeapBytesOf(const std::vector<T, Allocator>& values) {
  return values.capacity() * sizeof(T);
}

}  // namespace butai::detail
