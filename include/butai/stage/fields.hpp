#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <variant>

#include "butai/math/rotation.hpp"
#include "butai/stage/handle.hpp"

namespace butai {

/// Takes the fields that a Describe hook names, for the trace, the inspector and the hash.
class Fields {
 public:
  /// @private
  using Value = std::variant<bool, std::int64_t, float, double, std::string_view, Vec2, Vec3, Quat, Handle<>>;

  virtual ~Fields() = default;

  /// Takes a number, an enum, a bool, text, a vector, a rotation or a handle.
  template <class T>
  void Add(std::string_view name, const T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
      Take(name, Value(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Take(name, Value(static_cast<std::int64_t>(value)));
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      Take(name, Value(std::string_view(value)));
    } else {
      static_assert(std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3> || std::is_same_v<T, Quat>,
                    "Fields::Add takes numbers, enums, text, vectors, rotations and handles. Add this value's parts.");
      Take(name, Value(std::in_place_type<T>, value));
    }
  }
  template <class T>
  void Add(std::string_view name, Handle<T> handle) {
    Take(name, Value(std::in_place_type<Handle<>>, handle.Key()));
  }

  /// True for the hash and the snapshot check, which also want the settings that would clutter a trace.
  /// @private
  [[nodiscard]] virtual bool WantsAllState() const { return false; }

 protected:
  /// The name and any text last only for the call.
  virtual void Take(std::string_view name, const Value& value) = 0;
};

}  // namespace butai
