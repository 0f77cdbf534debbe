#pragma once

#include "world/system.hpp"

namespace butai::detail {

// Draws each Model, posed by its Animator and interpolated between two ticks. All its state is in components.
class AnimationSystem final : public System {
 public:
  explicit AnimationSystem(Engine& engine) : System(engine, "animation") {}

  void Draw(DrawList& list) const override;
};

}  // namespace butai::detail
