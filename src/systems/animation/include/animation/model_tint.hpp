#pragma once

#include <algorithm>

#include "butai/draw/color.hpp"
#include "butai/math/vector.hpp"

namespace butai::detail {

// A component that changes the colour and glow in which its object's Model is drawn. The Model stays as the game set
// it.
struct ModelTint {
  Color color = colors::kWhite;
  float amount = 0;  // From 0, the model's own colour, to 1, `color`. Its alpha is always its own.
  float minGlow = 0;

  // For a Model or a Material.
  template <class Look>
  [[nodiscard]] Look Applied(Look look) const {
    look.color = Lerp(look.color, color.WithAlpha(look.color.a), amount);
    if (minGlow > 0) look.glow = std::max(look.glow, minGlow);
    return look;
  }
};

}  // namespace butai::detail
