// A reader for each format. Each fills `context.level` from the level's main file.
#pragma once

#include <string>
#include <string_view>

#include "document.hpp"
#include "read_context.hpp"

namespace butai::level {

bool LooksLikeMovingAi(std::string_view text);
void ReadMovingAi(ReadContext& context, std::string text);

/// A grid or a table of objects, whichever the file holds.
void ReadCsv(ReadContext& context, std::string text);

void ReadTiled(ReadContext& context, Node root);
void ReadLdtk(ReadContext& context, Node project);

}  // namespace butai::level
