#pragma once

#include "butai/draw/material.hpp"
#include "butai/stage/game_object.hpp"

namespace butai::detail {

// A component that changes the colour and glow in which its object's Model is drawn. The Model stays as the game set
// it.
struct ModelTint {
  Material (*apply)(const GameObject& object, Material material) = nullptr;
};

}  // namespace butai::detail
