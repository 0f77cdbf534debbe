// How the stage copies, destroys and describes a type that it knows only by a pointer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "butai/core/type_id.hpp"
#include "butai/stage/game_object.hpp"

namespace butai::detail {

// The hooks that a class overrides. The stage skips the others, and tracks no contacts that nobody would hear of.
using Hooks = std::uint8_t;
inline constexpr Hooks kUpdateHook = 1;
inline constexpr Hooks kLateUpdateHook = 2;
inline constexpr Hooks kContactHooks = 4;
inline constexpr Hooks kPressHooks = 8;
inline constexpr Hooks kDrawHook = 16;

struct StoredType {
  TypeId id = nullptr;
  std::uint32_t index = 0;  // Given out in order of first use, so nothing may be ordered by it.
  std::size_t size = 0;
  std::size_t alignment = 0;
  bool isPlainBytes = false;
  Hooks hooks = 0;
  void (*copy)(void* to, const void* from) = nullptr;
  void (*move)(void* to, void* from) = nullptr;
  void (*destroy)(void* value) = nullptr;
  StageMember* (*asMember)(void* value) = nullptr;                // Null for plain components.
  void (*describe)(const void* value, Fields& fields) = nullptr;  // Null if it has no Describe.
  void (*exitStates)(void* value) = nullptr;                      // Null unless it is a state machine.
};

// Every object has a Transform, so its pool is found with no look-up.
inline constexpr std::uint32_t kTransformIndex = 0;
std::uint32_t NextStoredTypeIndex();

// A private or overloaded hook fails the test too, and so counts as overridden.
#define BUTAI_INHERITS(hook) requires { requires std::is_same_v<decltype(&T::hook), decltype(&StageMember::hook)>; }
template <class T>
constexpr Hooks HooksOf() {
  constexpr bool kNoUpdate = BUTAI_INHERITS(OnUpdate);
  constexpr bool kNoLateUpdate = BUTAI_INHERITS(OnLateUpdate);
  constexpr bool kNoEnter = BUTAI_INHERITS(OnCollisionEnter);
  constexpr bool kNoStay = BUTAI_INHERITS(OnCollisionStay);
  constexpr bool kNoExit = BUTAI_INHERITS(OnCollisionExit);
  constexpr bool kNoButton = BUTAI_INHERITS(OnButtonPressed);
  constexpr bool kNoKey = BUTAI_INHERITS(OnKeyPressed);
  constexpr bool kNoDraw = BUTAI_INHERITS(OnDraw);
  return (kNoUpdate ? 0 : kUpdateHook) | (kNoLateUpdate ? 0 : kLateUpdateHook) |
         (kNoEnter && kNoStay && kNoExit ? 0 : kContactHooks) | (kNoButton && kNoKey ? 0 : kPressHooks) |
         (kNoDraw ? 0 : kDrawHook);
}
#undef BUTAI_INHERITS

// A vector of unique_ptr claims to be copyable and fails only in here, where the compiler's report shows this name.
template <class T>
void SnapshotsCopyThisSoKeepOnlyValuesAndHandlesIn(void* to, const void* from) {
  new (to) T(*static_cast<const T*>(from));
}

template <class T>
StoredType MakeStoredType() {
  static_assert(std::is_copy_constructible_v<T>,
                "Snapshots copy every object and component, and this type can't be copied. Keep values and Handles in "
                "its members, not a unique_ptr, a mutex or a stream, and override every pure virtual function.");
  const std::uint32_t index = std::is_same_v<T, Transform> ? kTransformIndex : NextStoredTypeIndex();
  StoredType type{TypeIdOf<T>(), index, sizeof(T), alignof(T), std::is_trivially_copyable_v<T>};
  if constexpr (std::is_copy_constructible_v<T>) {
    type.copy = &SnapshotsCopyThisSoKeepOnlyValuesAndHandlesIn<T>;
    type.move = [](void* to, void* from) { new (to) T(std::move(*static_cast<T*>(from))); };
  }
  type.destroy = [](void* value) { static_cast<T*>(value)->~T(); };
  if constexpr (std::is_base_of_v<StageMember, T>) {
    type.hooks = HooksOf<T>();
    type.asMember = [](void* value) -> StageMember* { return static_cast<T*>(value); };
    type.describe = [](const void* value, Fields& fields) {
      static_cast<const StageMember*>(static_cast<const T*>(value))->Describe(fields);
    };
  } else if constexpr (requires(const T& value, Fields& fields) { value.Describe(fields); }) {
    type.describe = [](const void* value, Fields& fields) { static_cast<const T*>(value)->Describe(fields); };
  }
  if constexpr (requires(T& value) { value.ExitStatesAsSceneEnds(); }) {
    type.exitStates = [](void* value) { static_cast<T*>(value)->ExitStatesAsSceneEnds(); };
  }
  return type;
}

template <class T>
const StoredType& StoredTypeOf() {
  static const StoredType kType = MakeStoredType<T>();
  return kType;
}

}  // namespace butai::detail
