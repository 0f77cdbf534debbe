// The kernel's state. A snapshot is a copy of this, and of each system's state.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "butai/stage/stage.hpp"
#include "world/archetype.hpp"
#include "world/data_value.hpp"
#include "world/pool_view.hpp"
#include "world/time_effects.hpp"

namespace butai::detail {

struct PostedEvent {
  std::int64_t dueTick = 0;
  std::uint64_t serial = 0;
  Handle<> target;
  Handle<> sender;
  TypeId type = nullptr;
  std::shared_ptr<const void> value;  // Never changed, so snapshots share it.
};

// How many OnDestroy hooks have run, so that none runs twice if one throws.
struct DestroyProgress {
  std::size_t objects = 0;
  std::size_t hooks = 0;  // Of the next object.
};

struct PendingRemoval {
  ObjectKey object;
  const StoredType* type = nullptr;
};

// The colour over the picture. Its opacity rises while there is a target scene, and then falls.
struct FadeState {
  std::optional<std::string> targetScene;
  Color color = colors::kBlack;
  float opacity = 0;
  float previousOpacity = 0;
  std::int64_t ticksLeft = 0;
  std::int64_t inTicks = 0;
};

template <class Value>
using NameMap = std::map<std::string, Value, std::less<>>;

// For keys in order of creation: where an id is, or would go.
std::vector<ObjectKey>::const_iterator LowerBoundOfId(const std::vector<ObjectKey>& keys, std::uint32_t id);
bool ContainsId(const std::vector<ObjectKey>& keys, std::uint32_t id);

extern const SlotPool kEmptyPool;

struct World : ObjectTables {
  template <class T>
  [[nodiscard]] PoolView<T> Pool() const {
    if constexpr (std::is_same_v<T, Transform>) return PoolView<T>(pools[kTransformIndex]);
    const std::uint32_t index = StoredTypeOf<T>().index;
    return PoolView<T>(index < pools.size() ? pools[index] : kEmptyPool);
  }
  SlotPool& PoolFor(const StoredType& type);

  // Null if the object has no such behaviour any more.
  [[nodiscard]] Behaviour* FindBehaviour(Slot slot, const StoredType& type) const {
    void* stored = pools[type.index].Find(slot);
    return stored != nullptr ? static_cast<Behaviour*>(type.asMember(stored)) : nullptr;
  }
  [[nodiscard]] ObjectKey KeyAt(Slot slot) const { return {records[slot].id, slot}; }
  // Alive, and enabled along with all its ancestors.
  [[nodiscard]] bool IsActive(Slot slot) const {
    const ObjectRecord& record = records[slot];
    return record.enabled && !record.destroyed && (record.parent == kNoSlot || IsActive(record.parent));
  }
  // Alive, and visible along with all its ancestors.
  [[nodiscard]] bool IsShown(Slot slot) const {
    const ObjectRecord& record = records[slot];
    return record.visible && !record.destroyed && (record.parent == kNoSlot || IsShown(record.parent));
  }
  [[nodiscard]] bool IsUnpausable(std::uint32_t id) const { return ContainsId(unpausable, id); }
  [[nodiscard]] Slot RootOf(Slot slot) const {
    while (records[slot].parent != kNoSlot) slot = records[slot].parent;
    return slot;
  }
  // Changes when the object is teleported, alone or with an ancestor.
  [[nodiscard]] std::uint32_t CountTeleports(Slot slot) const {
    std::uint32_t count = 0;
    for (; slot != kNoSlot; slot = records[slot].parent) count += records[slot].teleports;
    return count;
  }
  void SetArchetype(Slot slot, const Archetype& archetype) {
    records[slot].archetype = &archetype;
    records[slot].hooks = archetype.hooks;
  }
  void MarkNew(Slot slot) {
    if (!std::exchange(records[slot].isNew, true)) newSlots.push_back(slot);
  }
  [[nodiscard]] Transform WorldTransform(Slot slot) const;
  [[nodiscard]] Vec3 WorldPosition(Slot slot) const {
    return records[slot].parent == kNoSlot ? Pool<Transform>()[slot].position : WorldTransform(slot).position;
  }
  [[nodiscard]] float TickLength() const { return 1.0f / static_cast<float>(ticksPerSecond); }
  // The game time that passes in this tick: for the stage, and for one object.
  [[nodiscard]] float StepLength() const { return TickLength() * timeScale; }
  [[nodiscard]] float StepLengthOf(Slot slot) const { return TickLength() * TimeScaleOf(slot); }
  [[nodiscard]] float TimeScaleOf(Slot slot) const;
  [[nodiscard]] bool IsAnySlowed() const { return timeScale != 1 || !objectTimeEffects.empty(); }
  // The age in the frame being drawn of an effect that began in a gameTick. It runs in real time, but not in a pause.
  [[nodiscard]] float DrawnTicksSince(std::int64_t start, float blend) const {
    return static_cast<float>(gameTick - start) - (isPaused || blend >= 1 ? 0 : 1 - blend);
  }
  // The game time so far.
  [[nodiscard]] double GameTicks() const { return static_cast<double>(gameTick) - lostTicks; }
  [[nodiscard]] std::int64_t WholeGameTicks() const { return static_cast<std::int64_t>(GameTicks()); }
  [[nodiscard]] double GameSeconds() const { return GameTicks() / ticksPerSecond; }

  std::vector<Transform> previousTransforms;  // By slot, as the tick began.
  std::vector<ObjectKey> order;               // Of creation.
  std::vector<Slot> freeSlots;
  std::vector<Slot> newSlots;        // Those whose records may have `isNew`.
  std::vector<ObjectKey> destroyed;  // Marked, and not yet freed.
  DestroyProgress destroyProgress;
  std::deque<PendingRemoval> removals;
  std::uint32_t lastId = 0;

  std::map<std::uint32_t, std::string> names;
  NameMap<Handle<>> shared;
  NameMap<std::vector<ObjectKey>> groups;     // Each in order of creation.
  std::vector<ObjectKey> unpausable;          // Those that update while paused, in order of creation.
  std::vector<PostedEvent> events;            // A heap, the soonest on top, by WholeGameTicks.
  std::vector<PostedEvent> unpausableEvents;  // The same, by tick.
  std::uint64_t eventSerial = 0;

  std::shared_ptr<const NameMap<Scene>> scenes = std::make_shared<const NameMap<Scene>>();
  std::string scene;
  std::uint64_t sceneSerial = 0;  // Rises as each scene is built.
  std::optional<std::string> nextScene;
  FadeState fade;
  std::vector<DataValue> data;  // In order of first use, which drawing may change, so nothing may be ordered by it.
  bool isPaused = false;
  bool hasQuit = false;

  std::uint64_t seed = 0;
  int ticksPerSecond = 60;
  std::int64_t tick = 0;
  std::int64_t gameTick = 0;  // Counts the ticks that were not paused.
  double lostTicks = 0;       // To the stage's hit-stop and slow motion.
  double previousGameTicks = 0;
  float timeScale = 1;  // Of the stage, in the latest tick.
  TimeEffects timeEffects;
  std::vector<ObjectTimeEffects> objectTimeEffects;  // In order of creation.
  Random random;
};

// `child` is relative to `parent`. The result is in the same space as `parent`.
inline Transform Compose(const Transform& parent, const Transform& child) {
  return {parent.Apply(child.position), parent.rotation * child.rotation, parent.scale * child.scale};
}

}  // namespace butai::detail
