// What `butai check` prints.
#pragma once

#include "butai/level/level.hpp"

namespace butai::tool {

void PrintLevelAsJson(const level::Level& level);
void PrintLevelForPeople(const level::Level& level);

}  // namespace butai::tool
