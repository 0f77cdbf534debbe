// Calls into the game's code.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "bt/call.hpp"
#include "butai/core/misuse.hpp"
#include "world/engine.hpp"

namespace butai::detail {

// Gives a variable a value until the scope ends, also by an exception.
template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = std::move(before_); }

 private:
  T& variable_;
  T before_;
};

// Surrounds every call into a game's code. The references that the code took end with it, and a misuse within it is
// reported with its object, hook and state.
class HookScope final : private MisuseContext {
 public:
  explicit HookScope(Engine& engine)
      : engine_(engine), isInHook_(engine.isInHook, true), references_(engine.referencedByHooks.Slots().size()) {
    misuseContext = this;
  }
  HookScope(const HookScope&) = delete;
  HookScope& operator=(const HookScope&) = delete;
  ~HookScope() {
    if (engine_.thrownAt != nullptr) [[unlikely]]
      NoteThrow();
    misuseContext = outer_;
    EndCalls();
  }

  // For a scope that serves one object after another: the references of the last one end here.
  void EndCalls() {
    if (engine_.referencedByHooks.Slots().size() > references_) [[unlikely]]
      EndReferences();
  }

  // Says which hook is called next, and returns the object or behaviour: `scope.Call("OnEvent", member).OnEvent(...)`.
  template <class Member>
  Member& Call(const char* hook, Member& member) {
    hook_ = hook;
    member_ = &member;
    slot_ = Access::SlotOf(member);
    return member;  // NOLINT(bugprone-return-const-ref-from-parameter): members are in pools, never temporaries.
  }
  // Says that the function of the present scene is called next.
  void CallScene() { hook_ = "the scene"; }

  // For tools that say where a game has failed. Every MisuseContext is one of these.
  static const HookScope* Of(const MisuseContext* context) { return static_cast<const HookScope*>(context); }
  // That of the innermost scope that has called a hook. It allocates nothing, so a crash handler may call it.
  [[nodiscard]] HookSite Site() const;
  [[nodiscard]] const Engine& GetEngine() const { return engine_; }

 private:
  void NoteThrow() const;
  [[nodiscard]] std::string Describe() const override;
  void EndReferences();

  Engine& engine_;
  ScopedValue<bool> isInHook_;
  std::size_t references_;
  const MisuseContext* outer_ = misuseContext;
  const fsm::detail::Call* outerMachineCall_ = fsm::detail::Call::Current();
  const bt::detail::Call* outerTreeCall_ = bt::detail::Call::Current();
  const char* hook_ = nullptr;
  const StageMember* member_ = nullptr;
  Slot slot_ = kNoSlot;
};

// The objects that one part of the tick runs: the first `count` of `keys`, which leaves out those added in this tick.
struct UpdateGroup {
  const std::vector<ObjectKey>& keys;
  std::size_t count;
  std::span<const ObjectKey> except{};  // In order of creation, as `keys` are.
  bool isUnpausable = false;            // These update first, and during a pause too.
};

// For an object that is not in the order of its slot, as after many have come and gone.
void PrefetchObject(const World& world, Slot slot, Hooks which);

// Calls `hook` on each active object of a group and then on its enabled behaviours, skipping classes that don't
// override it.
template <class Hook>
void CallHook(Engine& engine, const UpdateGroup& group, Hooks which, const char* name, const Hook& hook) {
  if (group.count == 0 || (engine.HooksInUse() & which) == 0) return;
  const World& world = engine.world;
  HookScope scope(engine);
  auto excepted = group.except.begin();
  for (std::size_t index = 0, count = group.count; index < count; ++index) {
    const Slot slot = group.keys[index].slot;
    if (excepted != group.except.end() && excepted->slot == slot) [[unlikely]] {
      ++excepted;
      continue;
    }
    const ObjectRecord& record = world.records[slot];
    if (index + 2 * kObjectsAhead < count) {
      Prefetch(&world.records[group.keys[index + 2 * kObjectsAhead].slot].hooks);
      const Slot ahead = group.keys[index + kObjectsAhead / 2].slot;
      if (ahead != slot + kObjectsAhead / 2) [[unlikely]]
        PrefetchObject(world, ahead, which);
    }
    if ((record.hooks & which) == 0 || !world.IsActive(slot)) continue;
    const Archetype& archetype = *record.archetype;
    Prefetch(record.object, kObjectsAhead * archetype.objectType->size);
    bool hasRunAny = (archetype.objectType->hooks & which) != 0;
    if (hasRunAny) hook(scope.Call(name, *record.object));
    for (const StoredType* type : archetype.behaviours) {
      if ((type->hooks & which) == 0) continue;
      if (std::exchange(hasRunAny, true) && !world.IsActive(slot)) break;
      Behaviour* behaviour = world.FindBehaviour(slot, *type);
      Prefetch(behaviour, kObjectsAhead * type->size);
      Prefetch(behaviour, kObjectsAhead * type->size + kCacheLine - 1);
      if (behaviour != nullptr && behaviour->enabled) [[likely]]
        hook(scope.Call(name, *behaviour));
    }
    scope.EndCalls();
  }
}

}  // namespace butai::detail
