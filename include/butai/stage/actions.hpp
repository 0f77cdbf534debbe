// Input by named action, with bindings that a player can change.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai {

/// One direction of a gamepad's left stick (Move) or right stick (Look).
enum class Tilt : std::uint8_t { MoveLeft, MoveRight, MoveDown, MoveUp, LookLeft, LookRight, LookDown, LookUp };

/// Anything that an action can be bound to. A Button here is the gamepad's alone: no key presses it.
struct InputControl {
  enum class Kind : std::uint8_t { Unbound, PadButton, PadTilt, Keyboard, Mouse };

  constexpr InputControl() = default;
  constexpr InputControl(Button button) : kind(Kind::PadButton), code(static_cast<std::uint8_t>(button)) {}
  constexpr InputControl(Tilt tilt) : kind(Kind::PadTilt), code(static_cast<std::uint8_t>(tilt)) {}
  constexpr InputControl(Key key) : kind(Kind::Keyboard), code(static_cast<std::uint8_t>(key)) {}
  constexpr InputControl(MouseButton button) : kind(Kind::Mouse), code(static_cast<std::uint8_t>(button)) {}

  [[nodiscard]] constexpr bool IsOnPad() const { return kind == Kind::PadButton || kind == Kind::PadTilt; }
  /// To show to a player: "Space", "Left click", "RB", "Left stick up". A key that Actions has given is labelled as on
  /// the player's keyboard, and any other as on a US one.
  [[nodiscard]] std::string Label() const;
  constexpr bool operator==(const InputControl& other) const { return kind == other.kind && code == other.code; }

  Kind kind = Kind::Unbound;
  std::uint8_t code = 0;
  /// @private
  char16_t character = 0;
};

/// Something that a player does: `constexpr InputAction kAttack{"Attack", {Button::X, Key::J, MouseButton::Left}};`.
struct InputAction {
  /// A literal that no other action has. The save keeps changed bindings under it.
  const char* name = "";
  /// Keys and mouse buttons among them are for player 0 only.
  std::array<InputControl, 6> defaults{};
};

/// Four actions that together work like a stick.
struct StickActions {
  InputAction left{};
  InputAction right{};
  InputAction down{};
  InputAction up{};
};

/// The actions that PlayerControl and OrbitCamera obey.
namespace actions {
inline constexpr StickActions kMove{{"Move left", {Tilt::MoveLeft, Key::A}},
                                    {"Move right", {Tilt::MoveRight, Key::D}},
                                    {"Move back", {Tilt::MoveDown, Key::S}},
                                    {"Move forward", {Tilt::MoveUp, Key::W}}};
inline constexpr StickActions kLook{{"Look left", {Tilt::LookLeft, Key::Left}},
                                    {"Look right", {Tilt::LookRight, Key::Right}},
                                    {"Look down", {Tilt::LookDown, Key::Down}},
                                    {"Look up", {Tilt::LookUp, Key::Up}}};
inline constexpr InputAction kJump{"Jump", {Button::A, Key::Space}};
}  // namespace actions

/// One player's actions. Make one where you need it, and don't keep it: `Actions(*this).WasPressed(kAttack)`.
class Actions {
 public:
  explicit Actions(Stage& stage, int player = 0);
  explicit Actions(const StageMember& member, int player = 0) : Actions(member.GetStage(), player) {}

  /// A stick or a trigger counts as held from about half way.
  [[nodiscard]] bool IsHeld(const InputAction& action) const;
  /// Whether any of its controls went down in this tick.
  [[nodiscard]] bool WasPressed(const InputAction& action) const;
  /// Whether the last of its controls came up in this tick.
  [[nodiscard]] bool WasReleased(const InputAction& action) const;
  /// From 0 to 1. Sticks and triggers give the values between.
  [[nodiscard]] float Strength(const InputAction& action) const;
  /// From -1 to 1.
  [[nodiscard]] float Axis(const InputAction& negative, const InputAction& positive) const;
  /// X to the right and y up, no longer than 1.
  [[nodiscard]] Vec2 Stick(const StickActions& stick) const;

  /// What the action is bound to now.
  [[nodiscard]] std::vector<InputControl> Controls(const InputAction& action) const;
  /// The label of its first control on the device that the player touched last; empty if it has none there.
  [[nodiscard]] std::string Label(const InputAction& action) const;
  /// The label of any control, with a key as it is on the player's keyboard.
  [[nodiscard]] std::string LabelOf(InputControl control) const;
  /// A control that this player pressed in this tick, for "Press a key for Attack".
  [[nodiscard]] std::optional<InputControl> PressedControl() const;

  /// Makes `control` the action's only one on the pad, or on the keyboard and mouse, and leaves the other device be.
  /// Any of `rivals` that had the control gets one that the action gave up in its place.
  void Rebind(const InputAction& action, InputControl control, const std::vector<InputAction>& rivals = {});
  /// Sets all of an action's controls. Bindings are part of the save.
  void Bind(const InputAction& action, const std::vector<InputControl>& controls);
  /// Gives all this player's actions their defaults again.
  void ResetBindings();

 private:
  Stage& stage_;
  int player_;
};

}  // namespace butai
