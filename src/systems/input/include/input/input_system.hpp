#pragma once

#include <array>

#include "butai/stage/actions.hpp"
#include "world/system.hpp"

namespace butai::detail {

inline constexpr int kTiltCount = 8;
// Sticks as buttons, for the actions that are bound to them.
using Tilts = std::array<Switches<Tilt, kTiltCount>, kMaxPlayers>;

// How far the stick is pushed in that direction, from 0 to 1.
float TiltOf(const Pad& pad, Tilt tilt);

struct InputState {
  Input input;
  Input consumed;  // What is held in it stays hidden from ordinary objects.
  Tilts tilts{};
  // IsHeld: ordinary objects saw the press. WasReleased: they have yet to see its release.
  Input unreleased;
  Tilts unreleasedTilts{};
  Input shownReleases;  // Those that were taken from `unreleased` in this tick.
};

// Holds the tick's input, and calls OnButtonPressed and OnKeyPressed.
class InputSystem final : public StatefulSystem<InputState> {
 public:
  explicit InputSystem(Engine& engine) : StatefulSystem(engine, "input") {}

  void SetNextInput(const Input& input) { next_ = input; }
  void Consume();

  void BeginTick() override;
  void BeforeUpdate(const UpdateGroup& group) override;
  void AfterUpdate(const UpdateGroup& group) override;
  void OnSceneEnded() override;

 private:
  Input next_;
  bool isUpdatingOrdinary_ = false;
};

/// For the scene that is built before the first tick.
void SetKeyboardLayout(Stage& stage, const detail::KeyboardLayout& layout);

}  // namespace butai::detail
