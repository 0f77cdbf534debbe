// All that a game asks of the window module, which a build may leave out.
#pragma once

#include <string>

#include "app/session.hpp"

namespace butai::app {

/// Plays until the session is over or the window is closed. Throws InputError if there can be no window.
void PlayInWindow(Session& session, const std::string& title, const std::string& help);
/// Needs no display. Throws InputError.
void SaveScreenshot(const Stage& stage, const std::string& path);

}  // namespace butai::app
