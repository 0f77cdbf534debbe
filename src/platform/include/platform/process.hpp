// The running program: its arguments, its display and its main loop.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace butai::platform {

/// The arguments of `main` in UTF-8, the program's name first. Windows' own `argv` is in a legacy code page.
/// There it also makes the console show UTF-8 until the program ends.
std::vector<std::string> Arguments(int argc, const char* const* argv);

/// False where the system certainly has no display.
bool MayHaveDisplay();

/// Calls `frame` until it returns false. It is the only loop over frames, because a browser must run that loop itself.
inline void RunMainLoop(const std::function<bool()>& frame) {
  while (frame()) {
  }
}

}  // namespace butai::platform
