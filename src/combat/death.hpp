#pragma once

namespace butai::combat {

inline constexpr float kFallTime = 1.571f;
inline constexpr float kRiseTime = 0.785f;

}  // namespace butai::combat
