#pragma once

#include "world/system.hpp"

namespace butai::detail {

std::vector<Overlay> NavigationOverlays();

}  // namespace butai::detail
