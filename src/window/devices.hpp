#pragma once

#include <SDL.h>

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include "butai/stage/input.hpp"
#include "host/host.hpp"

namespace butai::window {

/// Zero inside a round dead zone, then rising smoothly to a length of 1.
Vec2 ApplyDeadZone(Vec2 stick);

/// Turns the events of the keyboard, the mouse and up to four gamepads into each tick's Input.
class Devices final : public host::InputDevice {
 public:
  /// Gamepads that can't be used are no error.
  Devices();
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices() override;

  void Handle(const SDL_Event& event);
  /// The input for the next tick. A second tap of one button waits for the tick after, so that each one counts.
  Input TakeInput() override;
  /// Forgets taps and drags that no tick has taken. What is held stays held.
  void DropPending() override;
  /// Whether pause was pressed an odd number of times since the last call.
  bool TakePause() override { return std::exchange(pausePressed_, false); }
  /// Whether the last thing that player 0 touched was a gamepad.
  [[nodiscard]] bool UsingPad() const { return usingPad_; }
  [[nodiscard]] const detail::KeyboardLayout& Layout() const { return input_.layout; }

  /// In the units of mouse events.
  Vec2 windowSize{1280, 720};
  /// While it is set, Esc and Start are input like any other, and TakePause knows nothing of them.
  bool gameHandlesPause = false;

 private:
  using PadButton = std::pair<int, Button>;  // of one player's pad alone
  using Switch = std::variant<Button, Key, MouseButton, PadButton>;
  struct Change {
    Switch which;
    bool down;
  };
  struct PadSlot {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> pad{nullptr, SDL_GameControllerClose};
    SDL_JoystickID id = -1;
    std::string identity{};  // Of the last pad here, so that it can come back.
  };
  static constexpr int kKeyboard = -1, kMouse = -2;  // gamepads have their players' numbers

  void ReadLayout();
  void Set(Switch which, int device, bool down);
  void SetPadButton(int player, Button button, bool down);
  bool HandlePauseButton(bool down);
  void ReleaseAll(int device);
  void HandleKey(const SDL_KeyboardEvent& key);
  void HandleMouse(const SDL_Event& event);
  void HandlePad(const SDL_Event& event);
  void OpenNewPads();
  void ClosePad(int player);
  /// -1 for a pad that has no slot.
  [[nodiscard]] int PlayerOf(SDL_JoystickID id) const;
  void SetFocus(bool focused);
  bool Apply(const Change& change);
  [[nodiscard]] Vec2 KeyStick(Key left, Key right, Key down, Key up) const;
  void ReadAxes(const PadSlot& slot, Pad& pad) const;

  bool padsWork_;
  std::array<PadSlot, kMaxPlayers> padSlots_;
  /// A switch is down while any device holds it.
  std::map<Switch, std::set<int>> holders_;
  std::deque<Change> waiting_;
  Input input_;
  bool focused_ = true, pausePressed_ = false, usingPad_ = false;
};

}  // namespace butai::window
