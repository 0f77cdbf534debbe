#pragma once

#include <cstdint>

#include "butai/stage/fields.hpp"

namespace butai::detail {

// The hit-stop and slow motion of the stage or of one object. Their lengths count the ticks that are not paused.
struct TimeEffects {
  float slowScale = 1;
  std::int64_t slowTicks = 0;
  std::int64_t stopTicks = 0;

  // Uses up one tick, and returns the time scale in it.
  float Advance();
  [[nodiscard]] bool IsOver() const { return slowTicks == 0 && stopTicks == 0; }
  void Describe(Fields& fields) const;
};

struct ObjectTimeEffects {
  ObjectKey object;
  TimeEffects effects;
};

}  // namespace butai::detail
