// What the kernel's files need of each other.
#pragma once

#include <string>
#include <vector>

#include "world/hooks.hpp"

namespace butai::detail {

// Destroys a component at once, with no hook run.
void EraseComponent(Engine& engine, Slot slot, const StoredType& type);
// Takes a child out of its parent's list.
void DetachFromParent(World& world, Slot child);
// Marks an object and its children as destroyed.
void MarkDestroyed(Engine& engine, Slot slot);
// Calls OnDestroy on what was destroyed or removed, and frees it.
void FlushDestroyed(Engine& engine);

void BuildNextScene(Engine& engine);
// Advances the fade by a tick, and asks for its scene once the picture is covered.
// Begins a tick that is not paused.
void AdvanceGameTime(World& world);
void AdvanceFade(World& world);
// The colour to draw over the whole picture.
Color DrawnFade(const World& world, float blend);

// Delivers the events of a heap that are due at `now`.
void DeliverDueEvents(Engine& engine, std::vector<PostedEvent>& events, std::int64_t now);

// "\"a\", \"b\"", for messages.
template <class Value>
std::string ListNames(const NameMap<Value>& known) {
  constexpr int kMaxListed = 12;
  std::string list;
  int count = 0;
  for (const auto& entry : known) {
    if (count++ == kMaxListed) return list + " and more";
    list += (list.empty() ? "\"" : ", \"") + entry.first + "\"";
  }
  return list.empty() ? "none" : list;
}

}  // namespace butai::detail
