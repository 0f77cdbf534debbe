// A reader for each format. Each fills `reading.level` from the text of the level's main file.
#pragma once

#include <string>
#include <string_view>

#include "level/reading.hpp"

namespace butai::level {

bool LooksLikeMovingAi(std::string_view text);
void ReadMovingAi(Reading& reading, std::string text);

/// A grid or a table of objects, whichever the file holds.
void ReadCsv(Reading& reading, std::string text);

}  // namespace butai::level
