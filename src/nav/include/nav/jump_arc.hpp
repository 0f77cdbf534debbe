#pragma once

#include <algorithm>

namespace butai::nav::detail {

/// How far above the higher of its ends a jump of this length rises, in metres. A bake leaves room for this arc, and
/// agents fly it.
inline float JumpArcHeight(float length) { return std::max(0.25f, length / 8); }

}  // namespace butai::nav::detail
