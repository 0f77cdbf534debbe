// How objects come and go.
#include <algorithm>
#include <limits>

#include "butai/core/misuse.hpp"
#include "stage/engine.hpp"
#include "stage/physics/physics.hpp"

namespace butai {
namespace detail {
namespace {

Slot ClaimSlot(World& world) {
  if (world.freeSlots.empty()) {
    world.records.emplace_back();
    world.earlierTransforms.emplace_back();
    return static_cast<Slot>(world.records.size() - 1);
  }
  const Slot slot = world.freeSlots.back();
  world.freeSlots.pop_back();
  return slot;
}

void Doom(Engine& engine, Slot slot) {
  World& world = engine.world;
  if (std::exchange(world.records[slot].destroyed, true)) return;
  world.doomed.push_back(world.KeyAt(slot));
  engine.colliders.Touch(world, slot);
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    Doom(engine, child);
  }
}

void SayFarewell(const World& world, Slot slot) {
  world.records[slot].object->OnDestroy();
  const Layout& layout = *world.records[slot].layout;
  for (const StoredType* type : layout.behaviours) {
    if (Behaviour* behaviour = FindBehaviour(world, slot, *type)) behaviour->OnDestroy();
  }
}

void FreeDoomed(Engine& engine) {
  World& world = engine.world;
  for (const ObjectKey key : world.doomed) {
    const Slot parent = world.records[key.slot].parent;
    if (parent != kNoSlot && !world.records[parent].destroyed) Unlink(world, key.slot);
  }
  const auto isDoomed = [&](ObjectKey key) { return world.records[key.slot].destroyed; };
  std::erase_if(world.order, isDoomed);
  for (auto& group : world.groups) std::erase_if(group.second, isDoomed);
  for (const ObjectKey key : world.doomed) {
    for (SlotPool& pool : world.pools) pool.Erase(key.slot);
    world.names.erase(key.id);
    world.records[key.slot] = {};
    world.freeSlots.push_back(key.slot);
  }
  world.doomed.clear();
  engine.rosters.isStale = true;
  engine.colliders.Invalidate();
}

void FinishRemoval(Engine& engine, PendingRemoval removal) {
  World& world = engine.world;
  const Slot slot = removal.object.slot;
  if (world.Find(removal.object) == nullptr) return;
  Behaviour* behaviour = FindBehaviour(world, slot, *removal.type);
  if (behaviour == nullptr) return;
  behaviour->OnDestroy();
  world.pools[removal.type->index].Erase(slot);
  world.records[slot].layout = &LayoutWithout(*world.records[slot].layout, *removal.type);
  engine.rosters.isStale = true;
}

}  // namespace

void BuryDestroyed(Engine& engine) {
  World& world = engine.world;
  // Each of these hooks may destroy or remove more.
  std::size_t told = 0;
  while (told < world.doomed.size() || !world.removals.empty()) {
    for (const PendingRemoval& removal : std::exchange(world.removals, {})) FinishRemoval(engine, removal);
    const std::size_t known = world.doomed.size();
    EndContactsOfDestroyed(engine);
    for (; told < known; ++told) SayFarewell(world, world.doomed[told].slot);
  }
  if (!world.doomed.empty()) FreeDoomed(engine);
}

void BuildNextScene(Engine& engine) {
  constexpr int kMaxRounds = 32;
  World& world = engine.world;
  for (int change = 0; world.nextScene; ++change) {
    if (change == kMaxRounds) {
      ReportMisuse("Scenes keep changing as they are built, now to \"" + *std::exchange(world.nextScene, {}) +
                   "\". Call ChangeScene from an object's update instead.");
    }
    const std::string name = *std::exchange(world.nextScene, {});
    for (int round = 0; !world.order.empty(); ++round) {
      if (round == kMaxRounds) {
        ReportMisuse(
            "The scene can't end, because each OnDestroy adds an object whose OnDestroy adds another, such as " +
            Mention(*world.records[world.order[0].slot].object) + ". Add them where you call Destroy.");
      }
      for (const ObjectKey key : world.order) Doom(engine, key.slot);
      BuryDestroyed(engine);
    }
    // What the old scene asked for as it ended goes with it.
    world.nextScene.reset();
    world.records.clear();
    world.earlierTransforms.clear();
    world.freeSlots.clear();
    world.shared.clear();
    world.groups.clear();
    world.events.clear();
    world.navigation = {};
    world.rig = {};
    world.camera = {};
    world.environment = {};
    world.scene = name;
    const auto scenes = world.scenes;  // The scene may add others.
    scenes->find(name)->second(engine.stage);
    AimCamera(engine);
    world.earlierCamera = world.camera;
  }
}

}  // namespace detail

GameObject& Stage::Create(const detail::StoredType& type, Construct construct, void* arguments) {
  detail::World& world = engine_->world;
  if (world.lastId == std::numeric_limits<std::uint32_t>::max()) {
    ReportMisuse(
        "This stage has made 4,294,967,295 objects and has no more ids. Switch objects off and use them again.");
  }
  const detail::Slot slot = detail::ClaimSlot(world);
  GameObject* object = nullptr;
  try {
    object = construct(world.PoolFor(type).Reserve(slot), arguments);
  } catch (...) {
    world.freeSlots.push_back(slot);
    throw;
  }
  world.PoolFor(type).Commit(slot);
  world.records[slot] = {.object = object, .layout = &detail::LayoutOf(type), .id = ++world.lastId};
  world.order.push_back(world.KeyAt(slot));
  engine_->rosters.isStale = true;
  detail::Access::Attach(*object, *this, slot);
  detail::Access::RandomOf(*object) = Random(world.seed, world.lastId);
  object->AddComponent(Transform{});
  const detail::ScopedValue busy(engine_->isBusy, true);
  try {
    object->OnCreate();
  } catch (...) {
    object->Destroy();
    throw;
  }
  return *object;
}

void GameObject::Destroy() { detail::Doom(detail::Access::EngineOf(*this), detail::Access::SlotOf(*this)); }

bool GameObject::IsDestroyed() const { return detail::Access::RecordOf(*this).destroyed; }

}  // namespace butai
