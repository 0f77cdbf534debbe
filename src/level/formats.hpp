// A reader for each format. Each fills `reading.level` from the level's main file.
#pragma once

#include <string>
#include <string_view>

#include "document.hpp"
#include "level/reading.hpp"

namespace butai::level {

bool LooksLikeMovingAi(std::string_view text);
void ReadMovingAi(Reading& reading, std::string text);

/// A grid or a table of objects, whichever the file holds.
void ReadCsv(Reading& reading, std::string text);

void ReadTiled(Reading& reading, Node root);
void ReadLdtk(Reading& reading, Node project);

}  // namespace butai::level
