// The stage's tables of objects and components. They are here so that a game's commonest look-ups are inlined.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "butai/core/prefetch.hpp"
#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

struct Archetype;

// Whatever the hooks of one object read, those of the next objects will most likely read too. So the same is prefetched
// for the object this many slots on. Without that, a horde's updates spend most of their time waiting for memory.
inline constexpr std::size_t kObjectsAhead = 12;

// Values of one type, each at the slot of its object. Pages are made on demand and never move, so neither do values.
// Pages are cut from larger blocks in turn, so the value for a slot a little further on is most likely a little further
// on in memory. A pass prefetches by that rule.
class SlotPool {
 public:
  SlotPool() = default;
  explicit SlotPool(const StoredType& type);
  SlotPool(SlotPool&& other) noexcept { *this = std::move(other); }
  SlotPool& operator=(SlotPool&& other) noexcept;
  SlotPool(const SlotPool& other) { *this = other; }
  // Keeps its own pages, so a snapshot taken again allocates nothing.
  SlotPool& operator=(const SlotPool& other);
  ~SlotPool();

  [[nodiscard]] const StoredType* Type() const { return type_; }
  [[nodiscard]] void* Find(Slot slot) const { return Find(slot, layout_); }
  [[nodiscard]] void* At(Slot slot) const { return At(slot, layout_); }
  // The same, for a type that is known. It prefetches for the objects that come next.
  template <class T>
  [[nodiscard]] T* FindAs(Slot slot) const {
    constexpr Layout kLayout(sizeof(T));
    void* value = Find(slot, kLayout);
    Prefetch(value, kObjectsAhead * sizeof(T));
    if constexpr (sizeof(T) > kCacheLine) Prefetch(value, kObjectsAhead * sizeof(T) + kCacheLine - 1);
    return static_cast<T*>(value);
  }
  template <class T>
  [[nodiscard]] T& AtAs(Slot slot) const {
    constexpr Layout kLayout(sizeof(T));
    return *static_cast<T*>(At(slot, kLayout));
  }
  // Copies each value to its slot in an array. They must be plain bytes, and free slots get any bytes.
  void CopyRange(Slot first, Slot last, void* array) const;
  // Appends the slots that have a value, ascending.
  void ListSlots(std::vector<Slot>& slots) const;

  // Zeroed memory for a value, so that members left uninitialised are at least the same in every run.
  void* Reserve(Slot slot);
  // Says that a value has been constructed in reserved memory.
  void Commit(Slot slot) { pages_[slot >> layout_.shift].used |= std::uint64_t{1} << (slot & layout_.mask); }
  void Erase(Slot slot);
  [[nodiscard]] std::size_t Bytes() const;

  // Whether a writable reference to a value counts as a change of its object.
  bool isWatched = false;

 private:
  template <class T>
  friend class PoolView;

  // How values of one size lie in pages.
  struct Layout {
    static constexpr std::size_t kPageBytes = 32768;

    constexpr explicit Layout(std::size_t valueSize) : size(valueSize) {
      while (shift > 0 && size << shift > kPageBytes) --shift;
      mask = (1U << shift) - 1;
    }

    std::size_t size;
    int shift = 6;
    std::uint32_t mask = 0;
  };
  struct Page {
    std::byte* bytes = nullptr;
    std::uint64_t used = 0;
  };

  [[nodiscard]] void* Find(Slot slot, const Layout& layout) const {
    const std::size_t page = slot >> layout.shift;
    return page < pages_.size() && (pages_[page].used >> (slot & layout.mask) & 1) != 0 ? At(slot, layout) : nullptr;
  }
  [[nodiscard]] void* At(Slot slot, const Layout& layout) const {
    return pages_[slot >> layout.shift].bytes + (slot & layout.mask) * layout.size;
  }
  void Clear();
  void Allocate(Page& page);

  std::vector<Page> pages_;
  std::vector<std::byte*> blocks_;
  std::span<std::byte> unused_;  // Of the last block.
  std::size_t blockBytes_ = 0;   // Of them all.
  const StoredType* type_ = nullptr;
  Layout layout_{1};
};

// The kernel's data on one object.
struct ObjectRecord {
  static constexpr std::uint16_t kNoComponent = 0xFFFF;

  GameObject* object = nullptr;  // Null in a free slot. In a snapshot it points to the stage's, and is not used.
  const Archetype* archetype = nullptr;
  Slot firstChild = kNoSlot;
  Slot nextSibling = kNoSlot;
  std::uint32_t id = 0;
  Slot parent = kNoSlot;
  float timeScale = 1;  // Its own, in the latest tick.
  std::uint16_t teleports = 0;
  std::uint16_t defaultComponent = kNoComponent;  // Its StoredType::index. See AddDefaultComponent.
  Hooks hooks = 0;                                // Its archetype's, kept at hand for the passes over all objects.
  bool enabled = true;
  bool visible = true;
  bool destroyed = false;
  bool failedToCreate = false;
  bool isNew = false;  // No tick has begun since it was made or teleported, so it has no previous transform.
};

struct ObjectTables {
  [[nodiscard]] GameObject* Find(ObjectKey key) const {
    // In bytes, which needs no division.
    if (std::uint64_t{key.slot} * sizeof(ObjectRecord) >= std::span(records).size_bytes()) return nullptr;
    const ObjectRecord& record = records[key.slot];
    return record.id == key.id && !record.destroyed ? record.object : nullptr;
  }

  Stage* stage = nullptr;             // In a snapshot it is not used.
  std::vector<SlotPool> pools{1};     // By StoredType::index.
  std::vector<ObjectRecord> records;  // By slot.
};

}  // namespace butai::detail
