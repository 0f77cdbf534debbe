// Everything that a snapshot holds. Copying a World copies the game.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/stage/stage.hpp"
#include "stage/datum.hpp"
#include "stage/layout.hpp"
#include "stage/navigation/navigation.hpp"
#include "stage/slot_pool.hpp"

namespace butai::detail {

// The engine's side of one object.
struct Record {
  GameObject* object = nullptr;  // Null in a free slot. In a snapshot it points to the stage's, and is not used.
  const Layout* layout = nullptr;
  std::uint32_t id = 0;
  Slot parent = kNoSlot;
  Slot firstChild = kNoSlot;
  Slot nextSibling = kNoSlot;
  std::uint16_t teleports = 0;
  bool enabled = true;
  bool visible = true;
  bool destroyed = false;
  bool failedToCreate = false;
  bool hasImpliedBody = false;  // Which one added later replaces.
  bool isNew = true;            // No tick has begun since it was made or teleported, so it has no earlier place.
};

struct PostedEvent {
  std::int64_t dueTick = 0;
  std::uint64_t serial = 0;
  Handle<> target;
  Handle<> sender;
  TypeId type = nullptr;
  std::shared_ptr<const void> value;  // Never changed, so snapshots share it.
};

// Two colliders that touch, of which at least one listens. `first` is the older.
struct ContactPair {
  ObjectKey first;
  ObjectKey second;
  Vec3 point{};
  Vec3 normal{};  // Toward `first`.
  bool trigger = false;

  [[nodiscard]] std::uint64_t Order() const { return std::uint64_t{first.id} << 32 | second.id; }
};

// A bit for an object, then one for each of its layout's listeners.
using ListenerSet = std::uint64_t;
inline constexpr std::size_t kMostListeners = 63;

// A contact of which somebody may have been told.
struct OpenContact : ContactPair {
  std::array<ListenerSet, 2> entered{};  // On each side, those who have had an Enter and are owed an Exit.
  bool hasEnded = false;
};

// How far the OnDestroy hooks of the doomed have got, so that none runs twice if one throws.
struct FarewellProgress {
  std::size_t objects = 0;
  std::size_t hooks = 0;  // Of the next object.
};

struct PendingRemoval {
  ObjectKey object;
  const StoredType* type = nullptr;
};

// The colour over the picture. It rises while a scene is waited for, and then falls.
struct FadeState {
  std::optional<std::string> awaited;
  Color color = colors::kBlack;
  float cover = 0;
  float earlierCover = 0;
  std::int64_t ticksLeft = 0;
  std::int64_t inTicks = 0;
};

template <class Value>
using NameMap = std::map<std::string, Value, std::less<>>;

struct World {
  template <class T>
  [[nodiscard]] PoolView<T> Pool() const {
    static const SlotPool kEmpty;
    const std::uint32_t index = StoredTypeOf<T>().index;
    return PoolView<T>(index < pools.size() ? pools[index] : kEmpty);
  }
  SlotPool& PoolFor(const StoredType& type);

  [[nodiscard]] GameObject* Find(ObjectKey key) const {
    if (key.slot >= records.size()) return nullptr;
    const Record& record = records[key.slot];
    return record.id == key.id && !record.destroyed ? record.object : nullptr;
  }
  [[nodiscard]] ObjectKey KeyAt(Slot slot) const { return {records[slot].id, slot}; }
  // Alive, and switched on along with all its ancestors.
  [[nodiscard]] bool IsActive(Slot slot) const {
    const Record& record = records[slot];
    return record.enabled && !record.destroyed && (record.parent == kNoSlot || IsActive(record.parent));
  }
  [[nodiscard]] Slot RootOf(Slot slot) const {
    while (records[slot].parent != kNoSlot) slot = records[slot].parent;
    return slot;
  }
  [[nodiscard]] Transform WorldTransform(Slot slot) const;
  // Its collider in the world, if it has one that is switched on and the object is active.
  [[nodiscard]] std::optional<collision::Shape> WorldShape(Slot slot) const;
  // Whether physics moves it.
  [[nodiscard]] bool IsMoving(Slot slot) const;
  [[nodiscard]] float TickLength() const { return 1.0f / static_cast<float>(ticksPerSecond); }

  std::vector<SlotPool> pools;               // By StoredType::index.
  std::vector<Record> records;               // By slot.
  std::vector<Transform> earlierTransforms;  // By slot, as the tick began.
  std::vector<ObjectKey> order;              // Of creation.
  std::vector<Slot> freeSlots;
  std::vector<ObjectKey> doomed;
  FarewellProgress farewells;
  std::deque<PendingRemoval> removals;
  std::uint32_t lastId = 0;

  std::map<std::uint32_t, std::string> names;
  NameMap<Handle<>> shared;
  NameMap<std::vector<ObjectKey>> groups;     // Each in order of creation.
  std::vector<ObjectKey> unpausable;          // Those that update while paused, in order of creation.
  std::vector<PostedEvent> events;            // A heap, the soonest on top, by gameTick.
  std::vector<PostedEvent> unpausableEvents;  // Likewise, by tick.
  std::uint64_t eventSerial = 0;
  std::vector<OpenContact> contacts;  // Sorted by Order.
  NavigationState navigation;

  std::shared_ptr<const NameMap<Scene>> scenes = std::make_shared<const NameMap<Scene>>();
  std::string scene;
  std::uint64_t sceneSerial = 0;  // Rises as each scene is built.
  std::optional<std::string> nextScene;
  FadeState fade;
  std::vector<Datum> data;  // In order of first use, which drawing may change, so nothing may be ordered by it.
  bool isPaused = false;
  bool hasQuit = false;

  std::uint64_t seed = 0;
  int ticksPerSecond = 60;
  std::int64_t tick = 0;
  std::int64_t gameTick = 0;  // Of the ticks that were not paused.
  std::int64_t earlierGameTick = 0;
  Random random;
  Input input;
  Input consumed;  // What is held in it stays hidden from ordinary objects.
  Camera camera;
  Camera earlierCamera;
  Handle<CameraRig> rig;
  Environment environment;
};

// `child` is within `parent`; the result is where `parent` is.
inline Transform Compose(const Transform& parent, const Transform& child) {
  return {parent.Apply(child.position), parent.rotation * child.rotation, parent.scale * child.scale};
}

inline collision::Shape PlaceCollider(const Collider& collider, const Transform& at) {
  const Vec3 size = collider.size * at.scale;
  if (collider.kind == collision::ShapeKind::Sphere) return collision::Shape::Sphere(at.position, size.x / 2);
  if (collider.kind == collision::ShapeKind::Box) return collision::Shape::Box(at.position, size, at.rotation);
  return collision::Shape::Capsule(at.position, size.x / 2, size.y, at.rotation);
}

// The radius of the circle that holds an upright collider from above, whichever way it faces.
inline float GroundRadius(const Collider& collider, float scale) {
  return (collider.kind == collision::ShapeKind::Box ? Length(ToGround(collider.size)) : collider.size.x) * scale / 2;
}

}  // namespace butai::detail
