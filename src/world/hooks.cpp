#include "world/hooks.hpp"

#include <algorithm>
#include <exception>

#include "world/inspect.hpp"

namespace butai::detail {
namespace {

const GameObject* FindOwner(const World& world, const fsm::Machine& machine) {
  for (const ObjectKey key : world.order) {
    for (const StoredType* type : world.records[key.slot].archetype->behaviours) {
      if (world.FindBehaviour(key.slot, *type)->ShownMachine() == &machine) return world.records[key.slot].object;
    }
  }
  return nullptr;
}

}  // namespace

std::string HookScope::Describe() const {
  if (hook_ == nullptr) return outer_ != nullptr ? outer_->Describe() : "";
  const World& world = engine_.world;
  const auto quoted = [](std::string_view name) { return std::string("\"").append(name).append("\""); };
  std::string text = "\nThis happened in ";

  const fsm::detail::Call* call = fsm::detail::Call::Current();
  const fsm::Machine* machine = call != outerMachineCall_ && call->callback != nullptr ? &call->GetMachine() : nullptr;
  const bt::detail::Call* treeCall = bt::detail::Call::Current();
  if (treeCall != outerTreeCall_ && treeCall->IsInnermostDecision() && treeCall->node != bt::kNoNode) {
    text.append(bt::detail::LabelOf(treeCall->GetRunner().GetTree(), treeCall->node));
    text += " in a behaviour tree, called from ";
  } else if (machine != nullptr) {
    const fsm::StateIndex state = call->callbackState != fsm::kNoState ? call->callbackState : machine->Innermost();
    text.append(call->callback).append(" of the state ").append(quoted(machine->GetChart().States()[state].path));
    // The hook may have called the machine of another object, or one that is a plain member.
    if (const GameObject* owner = FindOwner(world, *machine)) return text + " of " + LabelOf(*owner) + ".";
    text += ", called from ";
  }
  if (member_ == nullptr) return text + hook_ + " " + quoted(world.scene) + ".";

  const GameObject& object = *world.records[slot_].object;
  text.append(hook_).append(" of ");
  for (const ComponentView& component : ComponentsOf(object)) {
    const bool isRunning =
        component.type->asMember != nullptr && world.FindBehaviour(slot_, *component.type) == member_;
    if (isRunning) text.append("the ").append(component.name).append(" of ");
  }
  text += LabelOf(object);
  if (!object.StatePath().empty()) text.append(", in the state ").append(quoted(object.StatePath()));
  return text + ".";
}

HookSite HookScope::Site() const {
  if (hook_ == nullptr) return outer_ != nullptr ? Of(outer_)->Site() : HookSite{};
  return {hook_, slot_ < engine_.world.records.size() ? engine_.world.KeyAt(slot_) : ObjectKey{}};
}

void HookScope::NoteThrow() const {
  if (engine_.thrownAt->hook == nullptr && std::uncaught_exceptions() > 0) *engine_.thrownAt = Site();
}

void HookScope::EndReferences() {
  for (const Slot slot : std::span(engine_.referencedByHooks.Slots()).subspan(references_)) {
    if (slot < engine_.world.records.size()) engine_.MarkChanged(slot);  // Else it is of an earlier scene.
  }
  engine_.referencedByHooks.KeepFirst(references_);
}

void PrefetchObject(const World& world, Slot slot, Hooks which) {
  const ObjectRecord& record = world.records[slot];
  if ((record.hooks & which) == 0) return;
  const auto prefetch = [](const void* value, std::size_t bytes) {
    for (std::size_t at = 0; at < bytes; at += kCacheLine) Prefetch(value, at);
  };
  prefetch(record.object, std::min(record.archetype->objectType->size, 2 * kCacheLine));
  for (const StoredType* type : record.archetype->components) {
    // A behaviour that runs reads much of itself. Of the others, hooks read a few fields at most.
    prefetch(world.pools[type->index].At(slot),
             std::min(type->size, ((type->hooks & which) != 0 ? 6 : 1) * kCacheLine));
  }
}

}  // namespace butai::detail
