#pragma once

#include <cstdint>

#include "butai/math/vector.hpp"

namespace butai {
class Fields;
}

namespace butai::detail {

// What the crowd remembers.
struct AgentProgress {
  Vec2 lastProgressAt{};
  float blockedSeconds = 0;    // Since it last made progress.
  float prioritySeconds = 0;   // Left. After being blocked, it makes idle agents give way.
  float detourSeconds = 0;     // Spent in a jam, or among those who have arrived.
  float packedRemaining = 0;   // How far it had to go when it came to rest.
  std::int8_t detourSide = 0;  // On which it is going round them: 1 for right, -1 for left.
  bool isPacked = false;       // At rest against others that have arrived.
  bool isStuck = false;

  // For the hash.
  void Describe(Fields& fields) const;
};

}  // namespace butai::detail
