#pragma once

#include <stdexcept>

namespace butai::window {

/// There is no display, or no OpenGL 3.3. The message says which.
class WindowError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace butai::window
