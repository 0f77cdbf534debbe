#pragma once

#include "layers.hpp"

namespace butai::level {

/// Puts the tiles of a layer or a chunk into the filler's block. `format` has "encoding" and "compression".
void PutTiles(GridFiller& filler, Node format, Node data);

}  // namespace butai::level
