#pragma once

namespace butai::window {

/// How time runs. The pause button and the inspector set it.
struct Transport {
  bool paused = false;
  /// Below 1 for slow motion.
  float speed = 1;
  /// Asks for one tick while paused.
  bool stepOnce = false;
};

}  // namespace butai::window
