// The contents of the inspector's windows. Each draws into the current ImGui window.
// A game's text never reaches ImGui as a format or a label, where "%s" and "##" have meanings.
#pragma once

#include <optional>
#include <span>

#include "host/host.hpp"
#include "stage_view.hpp"

namespace butai::inspector {

/// The ticks that Seek can go to, and the one that is shown.
struct Timeline {
  std::int64_t oldest, present, newest;
  double tickSeconds;
};

/// Returns the object that was clicked, if any.
std::optional<ObjectId> ShowObjectList(std::span<const ObjectSummary* const> objects, std::optional<ObjectId> selected,
                                       float height);
void ShowPhaseTimes(std::span<const PhaseTime> phases);
/// Returns the tick of the transition that was clicked, if any.
std::optional<std::int64_t> ShowObject(const ObjectSummary& object, const ObjectDetails& details);
/// Returns the tick that was asked for, if any. `marked` has its transitions marked on the bar.
std::optional<std::int64_t> ShowTimeline(const Timeline& timeline, host::TimeControl& time,
                                         const ObjectDetails& marked);

}  // namespace butai::inspector
