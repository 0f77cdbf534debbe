// Turns scenes into a program: a window, the command line, traces and replays.
#pragma once

#include "butai/app/run_options.hpp"

namespace butai {

/// Plays a game as its command line says, and returns the exit status for `main`.
/// A scene refuses a file, or flags that don't go together, by throwing InputError.
int Run(int argc, const char* const* argv, const RunOptions& options);
/// The same for a game of one scene, called "main".
int Run(int argc, const char* const* argv, Scene scene);

}  // namespace butai
