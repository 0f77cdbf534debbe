#pragma once

#include "butai/stage/stage.hpp"

namespace butai {

struct PlayerControlOptions {
  /// At full deflection of the stick.
  float speed = 6;
  /// It accelerates by (speed × stick − velocity) / inertia. At 0 it obeys at once.
  float inertia = 0;
  /// With inertia, how fast its speed decays per second once the stick is released. Infinity stops it dead.
  float damping = 3.08f;
  /// Of a jump on actions::kJump; 0 leaves the button to you.
  float jumpSpeed = 4;
  /// Below this height it returns to where it started.
  float fallLimit = -10;
  /// Shows its position and velocity on the screen.
  bool debugText = false;
  /// Whose actions it obeys, from 0 to 3.
  int player = 0;
};

/// Walks the object by actions::kMove, relative to the camera. It adds a Body if there is none.
class PlayerControl : public Behaviour {
 public:
  explicit PlayerControl(const PlayerControlOptions& control = {}) : options(control) {}

  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;

  PlayerControlOptions options;
  /// Where it returns to after a fall: at first, where the object was when this was added.
  Vec3 start{};
  /// Of `options.speed`, as while its Fighter guards.
  /// @private
  float speedShare = 1;
};

}  // namespace butai
