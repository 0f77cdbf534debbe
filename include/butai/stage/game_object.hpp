// The two things that a game derives from: objects, and behaviours that objects of any class can share.
// Their templates are defined in stage.hpp, which is the header to include.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/fsm/callback.hpp"
#include "butai/math/random.hpp"
#include "butai/stage/collider.hpp"
#include "butai/stage/event.hpp"
#include "butai/stage/fields.hpp"
#include "butai/stage/handle.hpp"
#include "butai/stage/input.hpp"
#include "butai/stage/transform.hpp"

namespace butai {

class DrawList;
class Stage;
template <class Owner, class Id>
class StateChart;
template <class Owner, class Id>
class StateMachine;

namespace detail {
struct Access;
struct ObjectTables;
struct StoredType;
}  // namespace detail

/// The hooks and helpers that objects and behaviours have alike. In a behaviour, "the object" is its owner.
/// Snapshots copy them, so members must be values and handles. The helpers work from OnCreate on.
class StageMember {
 public:
  virtual ~StageMember() = default;

  /// Runs as soon as it is added.
  virtual void OnCreate() {}
  /// Runs once a tick, from the tick after the object was added.
  virtual void OnUpdate(float /*dt*/) {}
  /// Runs once a tick, after everything has moved.
  virtual void OnLateUpdate(float /*dt*/) {}
  /// Runs at the end of the tick in which it was destroyed, unless its OnCreate threw.
  virtual void OnDestroy() {}
  virtual void OnEvent(const Event& /*event*/) {}
  virtual void OnButtonPressed(Button /*button*/) {}
  virtual void OnKeyPressed(Key /*key*/) {}
  virtual void OnCollisionEnter(const Contact& /*contact*/) {}
  virtual void OnCollisionStay(const Contact& /*contact*/) {}
  /// Follows every OnCollisionEnter exactly once, whatever ends the contact.
  virtual void OnCollisionExit(const Contact& /*contact*/) {}
  /// Adds to a frame's picture. It runs any number of times a tick, so it must change nothing.
  virtual void OnDraw(DrawList& /*list*/) const {}
  /// Names its own fields for the trace, the inspector and the hash.
  virtual void Describe(Fields& /*fields*/) const {}

  [[nodiscard]] Stage& GetStage() const;
  [[nodiscard]] const Input& GetInput() const;
  /// The object's own stream, which no other object's draws disturb.
  [[nodiscard]] Random& GetRandom();

  /// The object, or null if it is gone.
  template <class T>
  [[nodiscard]] T* Find(Handle<T> handle) const;
  /// The object, which must be alive.
  template <class T>
  [[nodiscard]] T& Get(Handle<T> handle) const;

  /// Adds a component or a behaviour: any copyable value, one of each type.
  template <class T>
  T& AddComponent(T component);
  template <class T>
  [[nodiscard]] T* FindComponent();
  template <class T>
  [[nodiscard]] const T* FindComponent() const;
  template <class T>
  [[nodiscard]] T& GetComponent();
  template <class T>
  [[nodiscard]] const T& GetComponent() const;
  /// A behaviour is switched off at once, and goes at the end of the tick. Anything else goes at once.
  template <class T>
  void RemoveComponent();

  /// Adds a machine and starts it. The chart's owner is the object's class, a base of it, or one of its components.
  /// Find it again with `GetComponent<StateMachine<Owner, Id>>()`.
  template <class Owner, class Id>
  StateMachine<Owner, Id>& AddStateMachine(const StateChart<Owner, Id>& chart);
  /// While it is off, the machine of that chart keeps its states, and neither updates nor gets events.
  template <class Owner, class Id>
  void SetStateMachineEnabled(const StateChart<Owner, Id>& chart, bool enabled);

  /// Adds a runner for a BehaviourTree of butai/bt.hpp, which starts in the next tick. The tree's owner is as for a
  /// chart. Find the runner again with `GetComponent<TreeRunner<Owner>>()`.
  template <class Tree>
  typename Tree::RunnerType& AddBehaviourTree(const Tree& tree);
  /// Switching it off aborts what is running. Switched on again, the tree starts from its root.
  template <class Tree>
  void SetBehaviourTreeEnabled(const Tree& tree, bool enabled);

  /// In the world.
  [[nodiscard]] Vec3 Position() const;
  [[nodiscard]] Quat Rotation() const;
  [[nodiscard]] Vec3 Forward() const { return Rotation() * Vec3(0, 0, 1); }
  /// Moves it in the world, through anything that is in the way. A collider with no Body pushes bodies on its way.
  void SetPosition(Vec3 position);
  void SetRotation(Quat rotation);
  /// SetPosition, but it stops the body, pushes and carries nobody, and neither the picture nor the camera glides.
  void Teleport(Vec3 position);
  /// Its place in the world in the frame being drawn, which lies between two ticks. For OnDraw.
  [[nodiscard]] Transform DrawnTransform() const;
  /// Its collider in the world, if it has one that is switched on.
  [[nodiscard]] std::optional<collision::Shape> WorldShape() const;
  /// Whether its collider could change to this one, with its lowest point staying where it is: to stand up, say.
  /// A wider one may shift a little, to clear a wall or a slope.
  [[nodiscard]] bool HasRoomFor(const Collider& collider) const;
  /// Makes that change if there is room, and returns whether it did. It takes only the kind and the size.
  bool TryResizeCollider(const Collider& collider);

  /// Calls the target's OnEvent, state machines and behaviours now. An event for an object that is gone is dropped.
  template <class T>
  void Send(Handle<> target, const T& event);
  /// Delivers the event at the start of the tick nearest to `delay` seconds from now, the next at the earliest.
  template <class T>
  void Post(Handle<> target, T event, float delay = 0);

 protected:
  StageMember() = default;
  // A copy is on no stage, which catches `auto enemy = Get(handle)`.
  StageMember(const StageMember& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it keeps its own place, and copies nothing.
  StageMember& operator=(const StageMember& /*other*/) noexcept { return *this; }

 private:
  friend struct detail::Access;
  friend class Behaviour;

  [[nodiscard]] const detail::ObjectTables& OwnStageTables() const {
    if (tables_ == nullptr) RefuseDetached();
    return *tables_;
  }
  template <class T>
  [[nodiscard]] T* FindStored(bool toChange) const;
  template <class T>
  [[nodiscard]] T* GetStored(bool toChange) const;
  void NoteReference() const;
  [[nodiscard]] Transform ComputeOwnWorldTransform() const;
  [[noreturn]] void RefuseMissing(const detail::StoredType& type) const;
  [[noreturn]] static void RefuseDetached();
  void* AddStored(const detail::StoredType& type, void* value);
  void RemoveStored(const detail::StoredType& type);
  [[nodiscard]] Handle<> ObjectHandle() const;

  const detail::ObjectTables* tables_ = nullptr;  // Its stage's.
  detail::Slot slot_ = detail::kNoSlot;
};

/// Anything on a stage. Derive from it, and add it with Stage::AddGameObject.
class GameObject : public StageMember {
 public:
  /// Objects are numbered from 1 in the order of their creation.
  [[nodiscard]] std::uint32_t Id() const;
  /// The name of its class, unless it was given another.
  [[nodiscard]] std::string_view Name() const;
  void SetName(std::string_view name);

  /// The object as a T, or null if it is none: `if (auto* enemy = contact.other.As<Enemy>()) ...`.
  template <std::derived_from<GameObject> T>
  [[nodiscard]] T* As() {
    return dynamic_cast<T*>(this);
  }
  template <std::derived_from<GameObject> T>
  [[nodiscard]] const T* As() const {
    return dynamic_cast<const T*>(this);
  }

  /// Handles to it and its children find nothing from now on. Its memory lasts until the end of the tick.
  void Destroy();
  [[nodiscard]] bool IsDestroyed() const;

  /// While it is off, it and its children don't update, move, collide or get events. They are still drawn.
  void SetEnabled(bool enabled);
  [[nodiscard]] bool IsEnabled() const;
  /// For menus: from the next tick it gets input and updates before all ordinary objects, and during a pause too.
  void SetUpdatesWhilePaused(bool updates);
  /// Shows or hides it and its children.
  void SetVisible(bool visible);
  [[nodiscard]] bool IsVisible() const;

  /// The objects with one tag are a group.
  void AddTag(std::string_view tag);
  void RemoveTag(std::string_view tag);
  [[nodiscard]] bool HasTag(std::string_view tag) const;

  /// Makes it move with `parent` and be destroyed with it, or frees it if `parent` is null. It stays where it is in
  /// the world; its Transform is then within the parent. Colliders of one family never meet.
  void SetParent(Handle<> parent);
  [[nodiscard]] Handle<> Parent() const;
  [[nodiscard]] std::vector<Handle<>> Children() const;

  /// The active states of its first state machine, such as "Found/Chase", and the running branch of its trees.
  /// Parallel ones are joined by " | ". It is empty if the object has neither.
  [[nodiscard]] std::string_view StatePath() const;

 private:
  friend struct detail::Access;
  Random random_;
};

/// A component with hooks: logic and data that a player and an enemy can share.
class Behaviour : public StageMember {
 public:
  [[nodiscard]] GameObject& Owner() const;
  /// A behaviour that runs a state machine of its own returns it, so that the trace and the inspector see it.
  /// @private
  [[nodiscard]] virtual const fsm::Machine* ShownMachine() const { return nullptr; }
  /// @private
  [[nodiscard]] virtual fsm::detail::Decision ShownDecision() const { return {ShownMachine()}; }

  /// While it is off, only OnDraw, OnDestroy and the OnCollisionExit of its open contacts run.
  bool enabled = true;
  /// While it is off, OnDraw doesn't run.
  bool visible = true;
};

}  // namespace butai
