#pragma once

#include <concepts>
#include <cstdint>

namespace butai {

class GameObject;

namespace detail {

using Slot = std::uint32_t;
inline constexpr Slot kNoSlot = 0xFFFFFFFF;

// Slots are used again, but ids never are, so an old key can't find a new object.
struct ObjectKey {
  std::uint32_t id = 0;
  Slot slot = kNoSlot;

  bool operator==(const ObjectKey&) const = default;
};

ObjectKey KeyOf(const GameObject& object);

}  // namespace detail

/// Names an object for as long as it lives; null by default. Keep handles in members and references in locals,
/// and resolve a handle with Find or Get.
template <class T = GameObject>
class Handle {
 public:
  Handle() = default;
  template <std::derived_from<T> Object>
  Handle(const Object& object) : key_(detail::KeyOf(object)) {}
  template <std::derived_from<T> Object>
  Handle(Handle<Object> other) : key_(other.Key()) {}
  /// @private
  explicit Handle(detail::ObjectKey key) : key_(key) {}

  /// The object's id, as in a trace; 0 for a null handle.
  [[nodiscard]] std::uint32_t Id() const { return key_.id; }
  /// True if it never named an object. Only Find can tell whether the object still lives.
  [[nodiscard]] bool IsNull() const { return key_.id == 0; }
  /// @private
  [[nodiscard]] detail::ObjectKey Key() const { return key_; }

  template <class Other>
  bool operator==(const Handle<Other>& other) const {
    return key_ == other.Key();
  }

 private:
  detail::ObjectKey key_;
};

}  // namespace butai
