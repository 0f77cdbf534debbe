#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "world/system.hpp"

namespace butai::detail {

// Two colliders that touch, of which at least one has a collision hook. `first` is the older.
struct ContactPair {
  ObjectKey first;
  ObjectKey second;
  Vec3 point{};
  Vec3 normal{};  // Toward `first`.
  bool trigger = false;

  [[nodiscard]] std::uint64_t Order() const { return std::uint64_t{first.id} << 32 | second.id; }
};

// A bit for an object, then one for each of its behaviours that has collision hooks.
using ListenerSet = std::uint64_t;
inline constexpr std::size_t kMaxListeners = 63;

// A contact for which a hook may have been called.
struct OpenContact : ContactPair {
  std::array<ListenerSet, 2> entered{};  // On each side, those that have had an Enter and still need an Exit.
  bool hasEnded = false;
};

struct ContactState {
  std::vector<OpenContact> contacts;  // Sorted by Order.

  [[nodiscard]] std::size_t HeapBytes() const { return HeapBytesOf(contacts); }
};

// Finds which colliders touch after physics has moved them, and calls OnCollisionEnter, Stay and Exit.
class ContactSystem final : public StatefulSystem<ContactState> {
 public:
  explicit ContactSystem(Engine& engine) : StatefulSystem(engine, "contacts") {}

  void Step() override;
  void OnComponentAdded(Slot slot, const StoredType& type) override;
  void OnBehaviourRemoved(ObjectKey object, const StoredType& type) override;
  void OnComponentErased(ObjectKey object, const StoredType& type) override;
  void OnObjectsDestroyed() override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;
  void Describe(Fields& fields) const override;

 private:
  std::vector<OpenContact> previous_;
};

}  // namespace butai::detail
