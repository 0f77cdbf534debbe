// The file of `butai path --pairs`: a start and a goal on each line.
#pragma once

#include <string>
#include <vector>

#include "butai/math/vector.hpp"

namespace butai::tool {

struct PointPair {
  Vec3 from{};
  Vec3 to{};
  int line = 0;
};

/// Each line starts with six numbers, and the rest of it is ignored. Throws InputError.
std::vector<PointPair> ReadPairs(const std::string& path, const std::string& encoding);

/// A coordinate that was typed. All that lie far outside every surface are alike.
float ToCoordinate(double value);

}  // namespace butai::tool
