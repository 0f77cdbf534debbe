#pragma once

#include <cstdint>

namespace butai {

/// `In` curves start slowly, `Out` curves end slowly, and `InOut` curves do both.
enum class Easing : std::uint8_t {
  // clang-format off
  Linear,
  InSine, OutSine, InOutSine,
  InQuad, OutQuad, InOutQuad,
  InCubic, OutCubic, InOutCubic,
  InExpo, OutExpo, InOutExpo,
  InBack, OutBack, InOutBack,
  InElastic, OutElastic, InOutElastic,
  InBounce, OutBounce, InOutBounce
  // clang-format on
};

/// Exactly 0 until `t` is 0, and exactly 1 from 1 on. Between them, Back and Elastic overshoot.
float Ease(Easing curve, float t);

}  // namespace butai
