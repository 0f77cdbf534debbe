#pragma once

#include <SDL.h>

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <variant>

#include "butai/stage/input.hpp"

namespace butai::window {

/// Zero inside a round dead zone, then rising smoothly to a length of 1.
Vec2 ApplyDeadZone(Vec2 stick);

/// Turns the events of the keyboard, the mouse and every gamepad into each tick's Input.
class Devices {
 public:
  /// Gamepads that can't be used are no error.
  Devices();
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices();

  void Handle(const SDL_Event& event);
  /// The input for the next tick. A second tap of one button waits for the tick after, so that each one counts.
  Input Take();
  /// Forgets taps and drags that no tick has taken. What is held stays held.
  void DropPending();
  /// Whether pause was pressed an odd number of times since the last call.
  bool TakePause() { return std::exchange(pausePressed_, false); }
  /// Whether the last thing touched was a gamepad.
  [[nodiscard]] bool UsingPad() const { return usingPad_; }

  /// In the units of mouse events.
  Vec2 windowSize{1280, 720};

 private:
  using Switch = std::variant<Button, Key, MouseButton>;
  struct Change {
    Switch which;
    bool down;
  };
  using Pad = std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)>;
  static constexpr int kKeyboard = -1, kMouse = -2;  // gamepads have their instance ids, from 0

  void Set(Switch which, int device, bool down);
  void ReleaseAll(int device);
  void HandleKey(const SDL_KeyboardEvent& key);
  void HandleMouse(const SDL_Event& event);
  void HandlePad(const SDL_Event& event);
  void OpenPad(int index);
  void SetFocus(bool focused);
  bool Apply(const Change& change);
  [[nodiscard]] Vec2 KeyStick(Key left, Key right, Key down, Key up) const;
  [[nodiscard]] Vec2 PadStick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const;

  bool padsWork_;
  std::map<SDL_JoystickID, Pad> pads_;
  /// A switch is down while any device holds it.
  std::map<Switch, std::set<int>> holders_;
  std::deque<Change> waiting_;
  Input input_;
  bool focused_ = true, pausePressed_ = false, usingPad_ = false;
};

}  // namespace butai::window
