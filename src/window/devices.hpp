#pragma once

#include <SDL.h>

#include <array>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "window/game.hpp"

namespace butai::window {

/// Zero inside a round dead zone, then rising smoothly to a length of 1.
Vec2 ApplyDeadZone(Vec2 stick);

/// Turns the events of the keyboard, the mouse and every gamepad into each tick's Controls.
class Devices {
 public:
  /// Gamepads that can't be used are no error.
  Devices();
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices();

  void Handle(const SDL_Event& event);
  /// The controls for the next tick.
  Controls Take();
  /// Forgets taps and drags that no tick has taken. What is held stays held.
  void DropPending();
  /// Whether pause was pressed an odd number of times since the last call.
  bool TakePause() { return std::exchange(pausePressed_, false); }
  /// Whether the last thing touched was a gamepad.
  [[nodiscard]] bool UsingPad() const { return usingPad_; }

 private:
  enum Action {
    Forward,
    Back,
    Left,
    Right,
    LookUp,
    LookDown,
    LookLeft,
    LookRight,
    ZoomIn,
    ZoomOut,
    A,
    B,
    X,
    Orbit,
    Pause
  };
  static constexpr int kKeyboard = -1, kMouse = -2;  // gamepads have their instance ids, from 0

  // Follows whether any device holds an action, one change a tick, so that no change is missed between ticks.
  struct Latch {
    std::set<int> holders;
    int changesWaiting = 0;

    void Set(int device, bool down);
    bool Take();
  };
  using Pad = std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)>;

  void Set(Action action, int device, bool down);
  void HandleKey(const SDL_KeyboardEvent& key);
  void HandleMouse(const SDL_Event& event);
  void HandlePad(const SDL_Event& event);
  void OpenPad(int index);
  void SetFocus(bool focused);
  float TakeAxis(Action negative, Action positive);
  [[nodiscard]] Vec2 Stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const;

  bool padsWork_;
  std::map<SDL_JoystickID, Pad> pads_;
  std::array<Latch, Pause> latches_;
  Vec2 drag_{};
  float wheel_ = 0;
  bool focused_ = true, pausePressed_ = false, usingPad_ = false;
};

}  // namespace butai::window
