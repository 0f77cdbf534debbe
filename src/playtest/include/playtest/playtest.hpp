// --playtest. The program that was started decides what to try, and copies of it, the workers, play the game.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "butai/app/run_options.hpp"
#include "host/settings.hpp"
#include "platform/child_process.hpp"

namespace butai::playtest {

// Writes a PNG file. Throws InputError where it can't draw.
using PictureWriter = std::function<void(const DrawList& list, const std::string& path)>;

// Prints the summary, and returns the exit status. `arguments` are the program's own. Throws InputError.
int RunPlaytest(const RunOptions& game, const host::Settings& settings, const std::vector<std::string>& arguments);

// Does the jobs of the parent's playtest until the parent is gone, and then ends the program.
[[noreturn]] void RunWorker(const RunOptions& game, const platform::Channel& parent, const PictureWriter& writePicture);

}  // namespace butai::playtest
