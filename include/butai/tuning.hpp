// Numbers that are changed while the game runs: by a slider in the inspector, or in a TOML file.
// No other header includes this one, so its names can't collide with a game's own.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "butai/stage/stage.hpp"

namespace butai {
namespace detail {

enum class TunableKind : std::uint8_t { Float, Int, Switch };

template <class T>
struct TunableLimits {
  T low;
  T high;
};

std::uint32_t DeclareTunable(std::string_view name, TunableKind kind, double value, double low, double high);
double ReadTunable(const Stage& stage, std::uint32_t id);
void WriteTunable(Stage& stage, std::uint32_t id, double value);

}  // namespace detail

/// A float, an int or a bool. Declare it outside any function, so that it is known when the file is read:
///
///     const Tunable kRollSpeed{"Player/Roll speed", 9.0f, {2, 20}};
///
/// Its value belongs to a stage, so it is in snapshots and replays. A slash in the name begins a group.
template <class T>
class Tunable {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, int> || std::is_same_v<T, bool>,
                "A Tunable is a float, an int or a bool.");

 public:
  /// Takes the value that it has until it is changed, and the least and the most that it may be.
  Tunable(std::string_view name, T value, detail::TunableLimits<std::type_identity_t<T>> limits)
    requires(!std::is_same_v<T, bool>)
      : id_(detail::DeclareTunable(name, std::is_same_v<T, int> ? detail::TunableKind::Int : detail::TunableKind::Float,
                                   value, limits.low, limits.high)) {}
  Tunable(std::string_view name, T value)
    requires std::is_same_v<T, bool>
      : id_(detail::DeclareTunable(name, detail::TunableKind::Switch, value ? 1 : 0, 0, 1)) {}

  /// Its value now: `kRollSpeed(*this)`. So it can also be given wherever a chart or a tree takes a callback.
  [[nodiscard]] T operator()(const StageMember& member) const { return (*this)(member.GetStage()); }
  [[nodiscard]] T operator()(const Stage& stage) const { return static_cast<T>(detail::ReadTunable(stage, id_)); }
  /// Changes it from code, as a test may. The value must be within its limits. The file stays as it is.
  void Set(Stage& stage, T value) const { detail::WriteTunable(stage, id_, static_cast<double>(value)); }

 private:
  std::uint32_t id_;
};

template <std::same_as<double> Number>
Tunable(std::string_view, Number, detail::TunableLimits<float>) -> Tunable<float>;

}  // namespace butai
