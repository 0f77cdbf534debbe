#pragma once

#include <vector>

#include "butai/app/run_options.hpp"
#include "host/save_format.hpp"
#include "host/settings.hpp"

namespace butai::host {

/// Does all that comes before the first scene is built: the game's flags, its list of scenes, and its save.
/// `typed` are the flags of this command line, which a replay's are not. Throws InputError.
void PrepareStage(Stage& stage, const RunOptions& game, const Setup& setup, const std::vector<GivenFlag>& typed,
                  const SaveContents& save);

}  // namespace butai::host
