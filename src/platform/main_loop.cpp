// Everywhere but in a browser.
#ifndef __EMSCRIPTEN__

#include "platform/process.hpp"

namespace butai::platform {

int RunMainLoop(const FrameFunction& frame) {
  for (;;) {
    if (const std::optional<int> status = frame()) return *status;
  }
}

}  // namespace butai::platform

#endif
