// What the player does in one tick, as a plain value.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "butai/math/vector.hpp"

namespace butai {

/// A gamepad's buttons. The keyboard and mouse press some of them too.
enum class Button : std::uint8_t {
  // clang-format off
  A, B, X, Y, Up, Down, Left, Right, LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, LeftStick, RightStick,
  Back, Start
  // clang-format on
};

/// Keys by their place on a US keyboard, with their USB usage numbers.
enum class Key : std::uint8_t {
  // clang-format off
  A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
  Enter, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
  Semicolon = 51, Apostrophe, Grave, Comma, Period, Slash, CapsLock,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  Insert = 73, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
  Keypad1 = 89, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0,
  LeftControl = 224, LeftShift, LeftAlt, RightControl = 228, RightShift, RightAlt
  // clang-format on
};

enum class MouseButton : std::uint8_t { Left, Right, Middle, Back, Forward };

/// Which buttons or keys are down, and which went down or up since the last tick. A quick tap does both.
/// `Count` may grow, so hold one as `auto`.
template <class Name, std::size_t Count>
class Switches {
 public:
  [[nodiscard]] bool IsHeld(Name name) const { return Test(held_, name); }
  [[nodiscard]] bool WasPressed(Name name) const { return Test(pressed_, name); }
  [[nodiscard]] bool WasReleased(Name name) const { return Test(released_, name); }
  [[nodiscard]] bool AnyPressed() const { return pressed_ != Bits{}; }

  /// Does nothing if it is held already.
  void Press(Name name) {
    if (!IsHeld(name)) Toggle(name, pressed_);
  }
  /// Does nothing unless it is held.
  void Release(Name name) {
    if (IsHeld(name)) Toggle(name, released_);
  }
  /// Makes it as if it had not been touched.
  /// @private
  void Forget(Name name) {
    for (Bits* bits : {&held_, &pressed_, &released_}) (*bits)[Word(name)] &= ~Bit(name);
  }
  /// Reports a release, whether it is held or not.
  /// @private
  void AddRelease(Name name) { released_[Word(name)] |= Bit(name); }
  /// Forgets the presses and releases, and keeps what is held.
  void NextTick() { pressed_ = released_ = {}; }

  bool operator==(const Switches&) const = default;

 private:
  using Bits = std::array<std::uint32_t, (Count + 31) / 32>;

  static std::size_t Word(Name name) { return static_cast<std::size_t>(name) % Count / 32; }
  static std::uint32_t Bit(Name name) { return 1U << (static_cast<unsigned>(name) % 32); }
  static bool Test(const Bits& bits, Name name) { return (bits[Word(name)] & Bit(name)) != 0; }
  void Toggle(Name name, Bits& edge) {
    held_[Word(name)] ^= Bit(name);
    edge[Word(name)] |= Bit(name);
  }

  Bits held_{};
  Bits pressed_{};
  Bits released_{};
};

inline constexpr int kMaxPlayers = 4;

/// One gamepad.
struct Pad {
  /// The left stick: x to the right and y up, no longer than 1.
  Vec2 move{};
  /// The right stick, in the same way.
  Vec2 look{};
  /// How far the left (x) and the right (y) trigger are pulled, from 0 to 1.
  Vec2 triggers{};
  Switches<Button, 16> buttons{};
  bool connected = false;

  bool operator==(const Pad&) const = default;
};

/// What player 0 touched last. Input that a script or a test wrote is `Script`, and there `move`, `look` and `buttons`
/// stand for the first pad.
enum class InputSource : std::uint8_t { Script, Keyboard, Gamepad };

namespace detail {
// What the keys show on the player's keyboard, where that differs from a US one.
struct KeyboardLayout {
  // By Key, with 0 for the same as on a US keyboard.
  std::array<char16_t, static_cast<std::size_t>(Key::Slash) + 1> characters{};

  bool operator==(const KeyboardLayout&) const = default;
};
}  // namespace detail

/// `move`, `look` and `buttons` are those of player 0, who has the first pad, the keyboard and the mouse together.
struct Input {
  /// The left stick or W A S D: x to the right and y up, no longer than 1.
  Vec2 move{};
  /// The right stick or the arrows, in the same way.
  Vec2 look{};
  /// How far the mouse was dragged with its right button in this tick, in window heights; y is up.
  Vec2 drag{};
  /// Notches of the wheel in this tick, positive away from the player.
  float wheel = 0;
  /// The mouse, from the middle of the picture: y runs from -1 at the bottom to 1 at the top, and x has that scale.
  Vec2 pointer{};
  Switches<Button, 16> buttons{};
  Switches<Key, 256> keys{};
  Switches<MouseButton, 5> mouse{};
  /// Each player's gamepad by itself, with nothing from the keyboard.
  std::array<Pad, kMaxPlayers> pads{};
  InputSource source = InputSource::Script;
  /// It changes only the labels of keys.
  /// @private
  detail::KeyboardLayout layout{};

  /// A player's sticks and buttons, from 0 to 3. Those of player 0 take in the keyboard and the mouse.
  [[nodiscard]] Pad OfPlayer(int player) const;

  /// Forgets what happened in one tick only, and keeps the sticks and what is held.
  void NextTick() {
    drag = {};
    wheel = 0;
    buttons.NextTick();
    keys.NextTick();
    mouse.NextTick();
    for (Pad& pad : pads) pad.buttons.NextTick();
  }

  bool operator==(const Input&) const = default;
};

}  // namespace butai
