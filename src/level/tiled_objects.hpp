#pragma once

#include <span>

#include "tiled_tilesets.hpp"

namespace butai::level {

/// What turns a map's pixels into metres, and its tile IDs into tiles.
struct TiledMap {
  Tilesets& tilesets;
  TileIds ids;
  double tileWidth = 1;
  double tileHeight = 1;
};

void ReadTiledObjects(ReadContext& context, const TiledMap& map, std::span<const Layer> objectLayers);

}  // namespace butai::level
