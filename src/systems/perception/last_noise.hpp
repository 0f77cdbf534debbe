#pragma once

#include <cstdint>

#include "butai/math/vector.hpp"

namespace butai::detail {

// A component that MakeNoise leaves on its source, so that the inspector can show noises that nobody heard.
struct LastNoise {
  Vec3 position{};
  float range = 0;
  std::int64_t tick = 0;

  template <class Fields>
  void Describe(Fields& fields) const {
    fields.Add("noiseRange", range);
    fields.Add("noiseTick", tick);
  }
};

}  // namespace butai::detail
