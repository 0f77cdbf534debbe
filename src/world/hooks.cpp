#include "world/hooks.hpp"

#include "world/inspect.hpp"

namespace butai::detail {

std::string HookScope::Describe() const {
  if (member_ == nullptr) return outer_ != nullptr ? outer_->Describe() : "";
  const World& world = engine_.world;
  const GameObject& object = *world.records[slot_].object;
  const std::string start = "\nThis happened in ";

  const fsm::detail::Call* call = fsm::detail::Call::Current();
  if (call != outerMachineCall_ && call->callback != nullptr) {
    const fsm::Machine& machine = call->GetMachine();
    const std::string state(call->callbackState != fsm::kNoState ? machine.GetChart().States()[call->callbackState].path
                                                                 : machine.Path());
    return start + call->callback + " of the state \"" + state + "\" of " + LabelOf(object) + ".";
  }
  std::string text = start + hook_ + " of ";
  for (const ComponentView& component : ComponentsOf(object)) {
    const bool isRunning =
        component.type->asMember != nullptr && world.FindBehaviour(slot_, *component.type) == member_;
    if (isRunning) text.append("the ").append(component.name).append(" of ");
  }
  text += LabelOf(object);
  if (!object.StatePath().empty()) text.append(", in the state \"").append(object.StatePath()).append("\"");
  return text + ".";
}

void HookScope::EndReferences() {
  for (const Slot slot : std::span(engine_.referencedByHooks.Slots()).subspan(references_)) {
    if (slot < engine_.world.records.size()) engine_.MarkChanged(slot);  // Else it is of an earlier scene.
  }
  engine_.referencedByHooks.KeepFirst(references_);
}

}  // namespace butai::detail
