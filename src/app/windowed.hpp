// All that a game asks of the window module, which a build may leave out.
#pragma once

#include <string>

#include "app/session.hpp"

namespace butai::app {

/// Plays until the session is over or the window is closed. Throws InputError if there can be no window.
void PlayInWindow(Session& session, const RunOptions& game, const Settings& settings);
/// Plays at full speed until the session is over, and writes its sound as a WAV file. Throws InputError.
void PlayIntoSoundFile(Session& session, const std::string& path);
/// Needs no display. Throws InputError.
void SaveScreenshot(const Stage& stage, const std::string& path);

}  // namespace butai::app
