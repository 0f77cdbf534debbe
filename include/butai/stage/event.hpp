#pragma once

#include "butai/core/type_id.hpp"
#include "butai/stage/handle.hpp"

namespace butai {

/// An event as OnEvent gets it. Any copyable struct can be one: `if (auto* hit = event.As<Hit>()) ...`.
class Event {
 public:
  /// @private
  Event(TypeId type, const void* value, Handle<> sender) : type_(type), value_(value), sender_(sender) {}

  /// The event's value if it is a T, else null.
  template <class T>
  [[nodiscard]] const T* As() const {
    return type_ == TypeIdOf<T>() ? static_cast<const T*>(value_) : nullptr;
  }
  /// Null if it was sent through the stage rather than by an object.
  [[nodiscard]] Handle<> Sender() const { return sender_; }
  /// @private
  [[nodiscard]] TypeId Type() const { return type_; }
  /// @private
  [[nodiscard]] const void* Value() const { return value_; }

 private:
  TypeId type_;
  const void* value_;
  Handle<> sender_;
};

}  // namespace butai
