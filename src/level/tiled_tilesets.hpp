// Tiled's tilesets, which give tiles their classes and properties.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "layers.hpp"

namespace butai::level {

/// The top four bits of a global tile ID say how the tile is flipped.
inline constexpr std::uint32_t kTileIdMask = 0x0FFFFFFF;

/// The custom properties of a tile or an object.
std::vector<Property> ReadTiledProperties(ReadContext& context, Node owner);
/// Tiled 1.9 says "class" where the others say "type".
std::string_view TiledClass(Node owner);

struct Tile {
  std::string className;
  std::vector<Property> properties;
  /// Zero unless the tile has a picture of its own.
  double width = 0;
  double height = 0;
};

struct Tileset {
  std::string file;
  /// Only the tiles that the file lists, for a class, properties or their own picture.
  std::map<std::uint32_t, Tile> tiles;
  std::optional<std::uint32_t> count;
  /// In pixels.
  double tileWidth = 0;
  double tileHeight = 0;
  double offsetX = 0;
  double offsetY = 0;
  /// The point of a tile object that its x and y give, from (0, 0) at its top left to (1, 1).
  double anchorX = 0;
  double anchorY = 1;
};

/// A tileset's tile. Both are null for an ID that no tileset has.
struct TileRef {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;
};

/// The tilesets of a map or a template, by their first global ID.
using TileIds = std::map<std::uint32_t, const Tileset*>;
TileRef FindTile(const TileIds& ids, std::uint32_t globalId);

/// Owns the tilesets of a map, and reads each file once.
class Tilesets {
 public:
  explicit Tilesets(ReadContext& context) : context_(context) {}

  TileIds Read(const std::vector<Node>& references);

 private:
  const Tileset* ReadFile(Node source);
  const Tileset* ReadTileset(Node node);

  ReadContext& context_;
  std::vector<std::unique_ptr<Tileset>> all_;
  std::map<std::string, const Tileset*> byFile_;
};

}  // namespace butai::level
