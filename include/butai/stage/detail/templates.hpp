// The bodies of the templates that stage.hpp and game_object.hpp declare.
#pragma once

#include "butai/stage/detail/machine_component.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

template <class T, class... Args>
T& Stage::AddGameObject(Args&&... args) {
  static_assert(std::is_base_of_v<GameObject, T>, "AddGameObject needs a class derived from butai::GameObject.");
  auto construct = [&](void* memory) -> GameObject* { return new (memory) T(std::forward<Args>(args)...); };
  const Construct call = [](void* memory, void* closure) {
    return (*static_cast<decltype(construct)*>(closure))(memory);
  };
  return static_cast<T&>(Create(detail::StoredTypeOf<T>(), call, &construct));
}

template <class T>
T* Stage::Find(Handle<T> handle) const {
  return static_cast<T*>(tables_->Find(handle.Key()));
}

template <class T>
T& Stage::Get(Handle<T> handle) const {
  T* object = Find(handle);
  if (object == nullptr) RefuseHandle(handle.Key(), TypeIdOf<T>());
  return *object;
}

template <class T>
std::vector<Handle<T>> Stage::Select(std::span<const detail::ObjectKey> keys) const {
  std::vector<Handle<T>> handles;
  for (const detail::ObjectKey key : keys) {
    if (dynamic_cast<T*>(tables_->Find(key)) != nullptr) handles.emplace_back(key);
  }
  return handles;
}

template <class T>
std::vector<Handle<T>> Stage::Objects() const {
  return Select<T>(Keys(std::nullopt));
}

template <class T>
std::vector<Handle<T>> Stage::Group(std::string_view tag) const {
  return Select<T>(Keys(tag));
}

template <class T, class Visit>
void Stage::ForEachObject(Visit visit) const {
  VisitObjects(std::nullopt, detail::ObjectCallback<void>([&](GameObject& object) {
                 if (T* typed = dynamic_cast<T*>(&object)) visit(*typed);
               }));
}

template <class T, class Visit>
void Stage::ForEachInGroup(std::string_view tag, Visit visit) const {
  VisitObjects(tag, detail::ObjectCallback<void>([&](GameObject& object) {
                 if (T* typed = dynamic_cast<T*>(&object)) visit(*typed);
               }));
}

template <class Visit>
void Stage::ForEachOverlap(const collision::Shape& shape, const QueryFilter& filter, Visit visit) const {
  VisitOverlaps(shape, filter, detail::ObjectCallback<void>([&](GameObject& object) { visit(object); }));
}

template <class T>
T* Stage::FindNearest(std::string_view tag, Vec3 point, const NearestFilter& filter) const {
  return FindNearest<T>(tag, point, filter, [](const T& /*object*/) { return true; });
}

template <class T, class Accepts>
T* Stage::FindNearest(std::string_view tag, Vec3 point, const NearestFilter& filter, Accepts accepts) const {
  return dynamic_cast<T*>(FindNearestObject(tag, point, filter, detail::ObjectCallback<bool>([&](GameObject& object) {
                                              const T* typed = dynamic_cast<const T*>(&object);
                                              return typed != nullptr && accepts(*typed);
                                            })));
}

template <class T>
T* Stage::FindShared(std::string_view name) const {
  return dynamic_cast<T*>(FindSharedObject(name));
}

template <class T>
T& Stage::GetShared(std::string_view name) const {
  T* object = FindShared<T>(name);
  if (object == nullptr) RefuseSharedName(name, TypeIdOf<T>());
  return *object;
}

template <class T>
T& Stage::GetData() {
  static_assert(!std::is_base_of_v<StageMember, T>, "Data outlasts scenes, so it can't be an object or a behaviour.");
  void* value = FindStoredData(TypeIdOf<T>());
  if (value == nullptr) value = AddStoredData(detail::StoredTypeOf<T>(), [](void* memory) { new (memory) T{}; });
  return *static_cast<T*>(value);
}

template <class T>
const T* Stage::FindData() const {
  return static_cast<const T*>(FindStoredData(TypeIdOf<T>()));
}

template <class T>
void Stage::Send(Handle<> target, const T& event) {
  Deliver(target, Event(TypeIdOf<T>(), std::addressof(event), {}));
}

template <class T>
void Stage::Post(Handle<> target, T event, float delay) {
  Enqueue(target, {}, TypeIdOf<T>(), std::make_shared<const T>(std::move(event)), delay);
}

template <class T>
void StageMember::Send(Handle<> target, const T& event) {
  GetStage().Deliver(target, Event(TypeIdOf<T>(), std::addressof(event), ObjectHandle()));
}

template <class T>
void StageMember::Post(Handle<> target, T event, float delay) {
  GetStage().Enqueue(target, ObjectHandle(), TypeIdOf<T>(), std::make_shared<const T>(std::move(event)), delay);
}

template <class T>
T* StageMember::Find(Handle<T> handle) const {
  return static_cast<T*>(OwnStageTables().Find(handle.Key()));
}

template <class T>
T& StageMember::Get(Handle<T> handle) const {
  T* object = Find(handle);
  if (object == nullptr) Stage::RefuseHandle(handle.Key(), TypeIdOf<T>());
  return *object;
}

template <class T>
T& StageMember::AddComponent(T component) {
  static_assert(!std::is_base_of_v<GameObject, T>, "An object can't be a component. Use SetParent, or a Behaviour.");
  static_assert(std::is_same_v<T, typename detail::Storage<T>::Type>,
                "Add a state machine with AddStateMachine, and a tree with AddBehaviourTree.");
  return *static_cast<T*>(AddStored(detail::StoredTypeOf<T>(), std::addressof(component)));
}

template <class Owner, class Id>
StateMachine<Owner, Id>& StageMember::AddStateMachine(const StateChart<Owner, Id>& chart) {
  return AddComponent(detail::MachineComponent<Owner, Id>(chart)).machine;
}

template <class Owner, class Id>
void StageMember::SetStateMachineEnabled(const StateChart<Owner, Id>& /*chart*/, bool enabled) {
  GetComponent<detail::MachineComponent<Owner, Id>>().enabled = enabled;
}

template <class Tree>
typename Tree::RunnerType& StageMember::AddBehaviourTree(const Tree& tree) {
  return AddComponent(detail::TreeComponent<typename Tree::RunnerType>(tree)).runner;
}

template <class Tree>
void StageMember::SetBehaviourTreeEnabled(const Tree& /*tree*/, bool enabled) {
  auto& component = GetComponent<detail::TreeComponent<typename Tree::RunnerType>>();
  component.enabled = enabled;
  if (!enabled) component.OnDestroy();
}

inline Stage& StageMember::GetStage() const { return *OwnStageTables().stage; }

inline Vec3 StageMember::Position() const {
  const detail::ObjectTables& tables = OwnStageTables();
  if (tables.records[slot_].parent != detail::kNoSlot) [[unlikely]]
    return ComputeOwnWorldTransform().position;
  return tables.pools[detail::kTransformIndex].AtAs<Transform>(slot_).position;
}

inline Quat StageMember::Rotation() const {
  const detail::ObjectTables& tables = OwnStageTables();
  if (tables.records[slot_].parent != detail::kNoSlot) [[unlikely]]
    return ComputeOwnWorldTransform().rotation;
  return tables.pools[detail::kTransformIndex].AtAs<Transform>(slot_).rotation;
}

inline GameObject& Behaviour::Owner() const { return *OwnStageTables().records[slot_].object; }

template <class T>
T* StageMember::FindStored(bool toChange) const {
  const std::vector<detail::SlotPool>& pools = OwnStageTables().pools;
  const std::uint32_t index = detail::StoredTypeOf<T>().index;
  if (index >= pools.size()) return nullptr;
  if (toChange && pools[index].isWatched) NoteReference();
  return pools[index].FindAs<T>(slot_);
}

template <class T>
T* StageMember::GetStored(bool toChange) const {
  T* stored = FindStored<T>(toChange);
  if (stored == nullptr) RefuseMissing(detail::StoredTypeOf<T>());
  return stored;
}

template <class T>
T* StageMember::FindComponent() {
  return detail::Storage<T>::Open(FindStored<typename detail::Storage<T>::Type>(true));
}

template <class T>
const T* StageMember::FindComponent() const {
  return detail::Storage<T>::Open(FindStored<typename detail::Storage<T>::Type>(false));
}

template <class T>
T& StageMember::GetComponent() {
  return *detail::Storage<T>::Open(GetStored<typename detail::Storage<T>::Type>(true));
}

template <class T>
const T& StageMember::GetComponent() const {
  return *detail::Storage<T>::Open(GetStored<typename detail::Storage<T>::Type>(false));
}

template <class T>
void StageMember::RemoveComponent() {
  RemoveStored(detail::StoredTypeOf<typename detail::Storage<T>::Type>());
}

}  // namespace butai
