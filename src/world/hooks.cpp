#include "world/hooks.hpp"

namespace butai::detail {

void HookScope::EndReferences() {
  for (const Slot slot : std::span(engine_.referencedByHooks.Slots()).subspan(references_)) {
    if (slot < engine_.world.records.size()) engine_.MarkChanged(slot);  // Else it is of an earlier scene.
  }
  engine_.referencedByHooks.KeepFirst(references_);
}

}  // namespace butai::detail
