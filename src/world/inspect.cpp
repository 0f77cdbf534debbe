#include "world/inspect.hpp"

#include <algorithm>

#include "world/engine.hpp"

namespace butai::detail {

std::vector<ComponentView> ComponentsOf(const GameObject& object) {
  const World& world = Access::EngineOf(object).world;
  const Slot slot = Access::SlotOf(object);
  std::vector<ComponentView> views;
  for (const StoredType* type : world.records[slot].archetype->components) {
    ComponentView& view = views.emplace_back();
    view.name = type->id->name == "MachineComponent" ? "StateMachine"
                : type->id->name == "TreeComponent"  ? "TreeRunner"
                                                     : type->id->name;
    view.type = type;
    view.value = world.pools[type->index].At(slot);
    if (type->asMember != nullptr) view.decision = DecisionView::Of(*world.FindBehaviour(slot, *type));
  }
  return views;
}

std::vector<ComponentView> DataOf(const Stage& stage) {
  std::vector<ComponentView> views;
  for (const DataValue& value : Access::EngineOf(stage).world.data) {
    if (value.HashDelta() != 0) views.push_back({value.Type().id->name, &value.Type(), value.Value()});
  }
  std::sort(views.begin(), views.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return views;
}

bool HasOwnPause(const Stage& stage) { return !Access::EngineOf(stage).world.unpausable.empty(); }

std::vector<Overlay> OverlaysOf(const Stage& stage) {
  std::vector<Overlay> overlays;
  for (const auto& system : Access::EngineOf(stage).Systems()) {
    for (const Overlay& overlay : system->Overlays()) overlays.push_back(overlay);
  }
  return overlays;
}

}  // namespace butai::detail
