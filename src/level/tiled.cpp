// Tiled's maps, in XML and JSON: https://doc.mapeditor.org/en/stable/reference/tmx-map-format/
#include <algorithm>
#include <cmath>
#include <limits>

#include "formats.hpp"
#include "text/strings.hpp"
#include "tiled_data.hpp"
#include "tiled_objects.hpp"

namespace butai::level {
namespace {

struct TiledLayers {
  std::vector<Layer> tiles;
  std::vector<Layer> objects;
};

void CollectLayers(ReadContext& context, const Layer& group, TiledLayers& layers) {
  for (const Node node : group.node.List("layers")) {
    const std::string_view type = node.IsXml() ? node.Name() : node.Required("type").Text();
    const bool holdsTiles = type == (node.IsXml() ? "layer" : "tilelayer");
    if (!holdsTiles && type != "objectgroup" && type != "group") {
      if (!node.IsXml() && type != "imagelayer") node["type"].Refuse("which is not a kind of layer that is supported");
      continue;
    }
    Layer layer{node, std::string(node["name"].Text()), "", group.offsetX + node["offsetx"].NumberOr(0),
                group.offsetY + node["offsety"].NumberOr(0)};
    layer.path = group.path.empty() ? layer.name : group.path + '/' + layer.name;
    context.CountBytes(layer.path.size(), node.Where());
    if (type == "group") {
      CollectLayers(context, layer, layers);
    } else {
      (holdsTiles ? layers.tiles : layers.objects).push_back(std::move(layer));
    }
  }
}

// A rectangle of tiles: a whole layer, or a chunk of an infinite one.
struct TileBlock {
  Node data{};
  std::int64_t left = 0;
  std::int64_t top = 0;
  int width = 0;
  int height = 0;
};

// The node that has the "encoding" and the chunks: the data element in XML, the layer itself in JSON.
Node DataHolder(Node layer) { return layer.IsXml() ? layer.Required("data") : layer; }

std::vector<TileBlock> ChunksOf(Node layer) {
  constexpr std::int64_t kMaxChunkPosition = 1'000'000'000;
  std::vector<TileBlock> chunks;
  for (const Node chunk : DataHolder(layer).List("chunks", "chunk")) {
    chunks.push_back({chunk.IsXml() ? chunk : chunk.Required("data"),
                      chunk.Required("x").Integer(-kMaxChunkPosition, kMaxChunkPosition),
                      chunk.Required("y").Integer(-kMaxChunkPosition, kMaxChunkPosition),
                      ReadSide(chunk.Required("width")), ReadSide(chunk.Required("height"))});
  }
  return chunks;
}

TileBlock WholeLayer(Node map, Node layer) {
  const auto side = [&](std::string_view name) { return ReadSide(layer[name] ? layer[name] : map.Required(name)); };
  return {.width = side("width"), .height = side("height")};
}

// An infinite map covers the chunks of all layers, because its floor may be larger than its walls.
TileBlock BoundsOfChunks(ReadContext& context, Node map, const std::vector<Layer>& layers) {
  std::int64_t left = std::numeric_limits<std::int64_t>::max();
  std::int64_t top = left;
  std::int64_t right = -left;
  std::int64_t bottom = -left;
  for (const Layer& layer : layers) {
    for (const TileBlock& chunk : ChunksOf(layer.node)) {
      left = std::min(left, chunk.left);
      top = std::min(top, chunk.top);
      right = std::max(right, chunk.left + chunk.width);
      bottom = std::max(bottom, chunk.top + chunk.height);
      if (right - left > kMaxSide || bottom - top > kMaxSide)
        context.MakeGrid(right - left, bottom - top, chunk.data.Where());
    }
  }
  if (right < left) return WholeLayer(map, map);
  return {{}, left, top, static_cast<int>(right - left), static_cast<int>(bottom - top)};
}

GridValue DescribeTile(ReadContext& context, const TileIds& ids, std::uint32_t id, const SourcePosition& where) {
  GridValue value{.text = std::to_string(id), .cost = id == 0 ? 1 : kWall, .where = where};
  if (id == 0) return value;
  const TileRef found = FindTile(ids, id);
  if (found.tile == nullptr) {
    context.Warn(where, "the tile " + text::Quote(value.text) + " is in no tileset");
    return value;
  }
  value.name = found.tile->className;
  for (const Property& property : found.tile->properties) {
    if (text::Fold(property.name) != "cost") continue;
    const double* cost = std::get_if<double>(&property.value);
    if (cost == nullptr || std::abs(*cost) > kMaxCost || std::floor(*cost) != *cost ||
        !IsCost(static_cast<int>(*cost))) {
      throw InputError({found.tileset->file, property.line, property.column},
                       "the tile's cost is " + text::Quote(property.text) + ", but " + kCostRule);
    }
    value.cost = static_cast<int>(*cost);
  }
  return value;
}

void ReadWalls(ReadContext& context, Node root, const TiledMap& map, const std::vector<Layer>& layers) {
  const Layer* walls = ChooseWallLayer(context, layers, root);
  if (walls == nullptr) return;
  const Node layer = walls->node;
  std::vector<TileBlock> blocks = ChunksOf(layer);
  const bool infinite = root["infinite"].Flag() || !blocks.empty();
  TileBlock bounds = infinite ? BoundsOfChunks(context, root, layers) : WholeLayer(root, layer);
  const Node data = layer["data"];
  const bool hasPlainData = data && (!text::Trim(data.Text()).empty() || (data.IsXml() && data["tile"]));
  if (infinite && hasPlainData) data.Fail("the map is infinite, so its tiles must be in chunks");
  if (!infinite) {
    bounds.data = layer.Required("data");
    blocks = {bounds};
  }

  Grid& grid = context.MakeGrid(bounds.width, bounds.height, layer.Where());
  grid.origin = {static_cast<float>(static_cast<double>(bounds.left) + walls->offsetX / map.tileWidth),
                 static_cast<float>(static_cast<double>(bounds.top) + walls->offsetY / map.tileHeight)};
  const auto describe = [&](std::uint32_t id, const SourcePosition& where) {
    return DescribeTile(context, map.ids, id, where);
  };
  GridFiller filler(context, describe, kTileIdMask);
  for (const TileBlock& block : blocks) {
    filler.BeginBlock(block.data, static_cast<int>(block.left - bounds.left), static_cast<int>(block.top - bounds.top),
                      block.width, block.height);
    PutTiles(filler, DataHolder(layer), block.data);
    filler.EndBlock();
  }
  filler.Finish(layer);
}

}  // namespace

void ReadTiled(ReadContext& context, Node root) {
  context.level.format = "Tiled map";
  if (const Node orientation = root["orientation"]; orientation && orientation.Text() != "orthogonal") {
    orientation.Refuse("but such maps are not supported, only orthogonal ones");
  }
  if (!root["infinite"].Flag()) {
    for (const Node side : {root["width"], root["height"]}) {
      if (side) ReadSide(side);
    }
  }
  Tilesets tilesets(context);
  const auto pixels = [&](std::string_view name) {
    return static_cast<double>(root.Required(name).Integer(1, 1'000'000));
  };
  TiledMap map{tilesets, {}, pixels("tilewidth"), pixels("tileheight")};
  map.ids = tilesets.Read(root.List("tilesets", "tileset"));
  TiledLayers layers;
  CollectLayers(context, {root, "", ""}, layers);
  ReadWalls(context, root, map, layers.tiles);
  ReadTiledObjects(context, map, layers.objects);
}

}  // namespace butai::level
