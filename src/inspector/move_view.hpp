#pragma once

#include <optional>
#include <span>

#include "panels.hpp"

namespace butai::inspector {

/// A close-up of the timeline's last seconds, with a bar for each phase. It shows nothing if there are no phases.
/// Returns the tick that was clicked, if any.
std::optional<std::int64_t> ShowMovePhases(const Timeline& timeline, std::span<const MovePhase> phases);

}  // namespace butai::inspector
