// Creating and destroying objects.
#include <algorithm>
#include <limits>

#include "butai/core/misuse.hpp"
#include "internal.hpp"

namespace butai {
namespace detail {
namespace {

void RefuseWhileDrawing(const Engine& engine, const char* verb) {
  if (!engine.isDrawing) return;
  ReportMisuse(std::string("OnDraw can't ") + verb +
               " an object, or the game would depend on the frame rate. Do it in OnUpdate.");
}

Slot AllocateSlot(World& world) {
  if (world.freeSlots.empty()) {
    // Doubling would leave up to half of a horde's tables unused.
    if (const std::size_t count = world.records.size(); count == world.records.capacity()) {
      constexpr std::size_t kMinGrowth = 64;
      world.records.reserve(count + count / 8 + kMinGrowth);
      world.previousTransforms.reserve(world.records.capacity());
    }
    world.records.emplace_back();
    world.previousTransforms.emplace_back();
    return static_cast<Slot>(world.records.size() - 1);
  }
  const Slot slot = world.freeSlots.back();
  world.freeSlots.pop_back();
  return slot;
}

// Runs the next OnDestroy that is due: an object's own, then those of its behaviours.
void CallNextOnDestroy(Engine& engine) {
  HookScope scope(engine);
  World& world = engine.world;
  const Slot slot = world.destroyed[world.destroyProgress.objects].slot;
  const ObjectRecord& record = world.records[slot];
  const std::size_t hook = world.destroyProgress.hooks++;
  if (hook > record.archetype->behaviours.size()) {
    world.destroyProgress = {world.destroyProgress.objects + 1, 0};
  } else if (hook > 0) {
    scope.Call("OnDestroy", *world.FindBehaviour(slot, *record.archetype->behaviours[hook - 1])).OnDestroy();
  } else if (!record.failedToCreate) {
    scope.Call("OnDestroy", *record.object).OnDestroy();
  }
}

// All in one walk along the list.
void DetachDestroyedChildren(World& world, Slot parent) {
  for (Slot* link = &world.records[parent].firstChild; *link != kNoSlot;) {
    ObjectRecord& child = world.records[*link];
    if (child.destroyed) {
      child.parent = kNoSlot;
      *link = std::exchange(child.nextSibling, kNoSlot);
    } else {
      link = &child.nextSibling;
    }
  }
}

void FreeDestroyed(Engine& engine) {
  World& world = engine.world;
  for (const ObjectKey key : world.destroyed) {
    const Slot parent = world.records[key.slot].parent;
    if (parent != kNoSlot && !world.records[parent].destroyed) DetachDestroyedChildren(world, parent);
  }
  const auto isDestroyed = [&](ObjectKey key) { return world.records[key.slot].destroyed; };
  std::erase_if(world.order, isDestroyed);
  std::erase_if(world.unpausable, isDestroyed);
  for (auto& group : world.groups) std::erase_if(group.second, isDestroyed);
  for (const ObjectKey key : world.destroyed) {
    for (SlotPool& pool : world.pools) pool.Erase(key.slot);
    world.names.erase(key.id);
    world.records[key.slot] = {};
    world.freeSlots.push_back(key.slot);
  }
  world.destroyed.clear();
  world.destroyProgress = {};
  engine.MarkStructureChanged();
}

void FinishNextRemoval(Engine& engine) {
  HookScope scope(engine);
  World& world = engine.world;
  const auto [object, type] = world.removals.front();
  Behaviour* behaviour = world.Find(object) != nullptr ? world.FindBehaviour(object.slot, *type) : nullptr;
  if (behaviour != nullptr) engine.Notify(&System::OnBehaviourRemoved, object, *type);
  world.removals.pop_front();
  if (behaviour == nullptr) return;
  try {
    scope.Call("OnDestroy", *behaviour).OnDestroy();
  } catch (...) {
    EraseComponent(engine, object.slot, *type);
    throw;
  }
  EraseComponent(engine, object.slot, *type);
}

}  // namespace

void MarkDestroyed(Engine& engine, Slot slot) {
  RefuseWhileDrawing(engine, "destroy");
  World& world = engine.world;
  if (std::exchange(world.records[slot].destroyed, true)) return;
  world.destroyed.push_back(world.KeyAt(slot));
  engine.MarkChanged(slot);
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    MarkDestroyed(engine, child);
  }
}

void FlushDestroyed(Engine& engine) {
  World& world = engine.world;
  // Each of these hooks may destroy or remove more.
  while (world.destroyProgress.objects < world.destroyed.size() || !world.removals.empty()) {
    while (!world.removals.empty()) FinishNextRemoval(engine);
    const std::size_t known = world.destroyed.size();
    engine.Notify(&System::OnObjectsDestroyed);
    while (world.destroyProgress.objects < known) CallNextOnDestroy(engine);
  }
  if (!world.destroyed.empty()) FreeDestroyed(engine);
}

}  // namespace detail

GameObject& Stage::Create(const detail::StoredType& type, Construct construct, void* arguments) {
  detail::World& world = engine_->world;
  detail::RefuseWhileDrawing(*engine_, "add");
  if (world.lastId == std::numeric_limits<std::uint32_t>::max()) {
    ReportMisuse(
        "This stage has made 4,294,967,295 objects and has no more ids. Switch objects off and use them again.");
  }
  detail::HookScope scope(*engine_);
  const detail::Slot slot = detail::AllocateSlot(world);
  GameObject* object = nullptr;
  try {
    object = construct(world.PoolFor(type).Reserve(slot), arguments);
  } catch (...) {
    world.freeSlots.push_back(slot);
    throw;
  }
  world.PoolFor(type).Commit(slot);
  world.records[slot] = {.object = object, .id = ++world.lastId};
  world.SetArchetype(slot, detail::ArchetypeOf(type));
  world.MarkNew(slot);
  world.order.push_back(world.KeyAt(slot));
  engine_->MarkStructureChanged();
  detail::Access::Attach(*object, *this, slot);
  detail::Access::RandomOf(*object) = Random(world.seed, world.lastId);
  object->AddComponent(Transform{});
  try {
    scope.Call("OnCreate", *object).OnCreate();
  } catch (...) {
    world.records[slot].failedToCreate = true;
    object->Destroy();
    throw;
  }
  return *object;
}

void GameObject::Destroy() { detail::MarkDestroyed(detail::Access::EngineOf(*this), detail::Access::SlotOf(*this)); }

// An Exit can tell the end of its object from a transition by this, also while its scene is ending.
bool GameObject::IsDestroyed() const {
  return detail::Access::RecordOf(*this).destroyed ||
         detail::Access::EngineOf(*this).exitingSlot == detail::Access::SlotOf(*this);
}

}  // namespace butai
