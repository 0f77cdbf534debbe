#include "tiled_tilesets.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "level/paths.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

void AddTiledProperty(ReadContext& context, std::vector<Property>& properties, const std::string& name, Node node) {
  const std::string_view type = node["type"].Text();
  const Node value = node.IsXml() && !node["value"] ? node : node["value"];
  if (type == "list") {
    for (const Node item : node.List("value", "item")) AddTiledProperty(context, properties, name, item);
    return;
  }
  if (type == "class" && node.IsXml()) {
    for (const Node member : node["properties"].Children()) {
      AddTiledProperty(context, properties, name + '.' + std::string(member.Required("name").Text()), member);
    }
    return;
  }
  if (!value || type == "class") return AddJsonProperty(context, properties, name, value);

  Property property{.name = name, .text = std::string(value.Text())};
  const std::optional<double> number = text::ParseNumber(property.text);
  if (type == "bool" || value.Type() == NodeType::Bool) {
    property.value = value.Flag();
  } else if (number) {
    property.value = *number;
  } else if (type == "int" || type == "float" || type == "object") {
    value.Fail("the property " + text::Quote(name) + " is " + text::Quote(property.text) + ", which is not a number");
  }
  AddProperty(context, properties, value, std::move(property));
}

// Before Tiled 1.2, JSON had properties as a plain object.
void AddPlainProperties(ReadContext& context, std::vector<Property>& properties, Node object) {
  for (const Node member : object.Children()) AddJsonProperty(context, properties, std::string(member.Name()), member);
}

// Before Tiled 1.2, JSON had a tile's ID as its key.
std::uint32_t LocalTileId(Node tile) {
  if (tile.IsXml() || tile.Name().empty())
    return static_cast<std::uint32_t>(tile.Required("id").Integer(0, kTileIdMask));
  const std::optional<std::int64_t> id = text::ParseInteger(tile.Name());
  if (!id || *id < 0 || *id > kTileIdMask) tile.Fail(text::Quote(tile.Name()) + " is not a tile's ID");
  return static_cast<std::uint32_t>(*id);
}

void ReadAnchor(Tileset& tileset, Node alignment) {
  if (!alignment || alignment.Text() == "unspecified") return;
  constexpr std::array<std::string_view, 9> kAnchors{"topleft", "top",        "topright", "left",       "center",
                                                     "right",   "bottomleft", "bottom",   "bottomright"};
  const auto index = std::find(kAnchors.begin(), kAnchors.end(), alignment.Text()) - kAnchors.begin();
  if (index == 9) alignment.Refuse("which is not one of Tiled's alignments");
  const auto row = index / 3;
  tileset.anchorX = 0.5 * static_cast<double>(index % 3);
  tileset.anchorY = 0.5 * static_cast<double>(row);
}

}  // namespace

std::vector<Property> ReadTiledProperties(ReadContext& context, Node owner) {
  std::vector<Property> properties;
  const Node list = owner["properties"];
  if (list.Type() == NodeType::Object && !list.IsXml()) {
    AddPlainProperties(context, properties, list);
  } else {
    for (const Node node : list.Children())
      AddTiledProperty(context, properties, std::string(node.Required("name").Text()), node);
  }
  return properties;
}

std::string_view TiledClass(Node owner) {
  const std::string_view type = owner["type"].Text();
  return type.empty() ? owner["class"].Text() : type;
}

TileRef FindTile(const TileIds& ids, std::uint32_t globalId) {
  static const Tile kPlainTile;
  auto entry = ids.upper_bound(globalId);
  if (entry == ids.begin()) return {};
  const auto& [first, tileset] = *--entry;
  const auto tile = tileset->tiles.find(globalId - first);
  if (tile != tileset->tiles.end()) return {tileset, &tile->second};
  return tileset->count && globalId - first >= *tileset->count ? TileRef{} : TileRef{tileset, &kPlainTile};
}

TileIds Tilesets::Read(const std::vector<Node>& references) {
  TileIds ids;
  for (const Node reference : references) {
    const Node first = reference.Required("firstgid");
    const Node source = reference["source"];
    if (source.Text().starts_with(":/")) continue;  // built into Tiled, for automapping rules
    const auto id = static_cast<std::uint32_t>(first.Integer(1, kTileIdMask));
    const Tileset* tileset = source ? ReadFile(source) : ReadTileset(reference);
    ids[id] = tileset;  // an empty tileset shares its first ID with the next
  }
  return ids;
}

const Tileset* Tilesets::ReadFile(Node source) {
  const std::string path = PathBeside(source.Owner().File(), source.Text());
  const Tileset*& tileset = byFile_[path];
  if (tileset == nullptr) {
    const auto document = ParseDocument(context_.Decode(context_.Open(path, "tileset", source.Where()), path), path);
    const Node root = document->Root();
    const bool isTileset = root.IsXml() ? root.Name() == "tileset" : root.Type() == NodeType::Object && !root["layers"];
    if (!isTileset) source.Refuse("which is not a Tiled tileset");
    tileset = ReadTileset(root);
  }
  return tileset;
}

const Tileset* Tilesets::ReadTileset(Node node) {
  Tileset& tileset = *all_.emplace_back(std::make_unique<Tileset>());
  tileset.file = node.Owner().File();
  if (const Node count = node["tilecount"]) tileset.count = static_cast<std::uint32_t>(count.Integer(0, kTileIdMask));
  tileset.tileWidth = node["tilewidth"].NumberOr(0);
  tileset.tileHeight = node["tileheight"].NumberOr(0);
  tileset.offsetX = node["tileoffset"]["x"].NumberOr(0);
  tileset.offsetY = node["tileoffset"]["y"].NumberOr(0);
  ReadAnchor(tileset, node["objectalignment"]);
  for (const Node entry : node.List("tiles", "tile")) {
    Tile& tile = tileset.tiles[LocalTileId(entry)];
    tile.className = TiledClass(entry);
    tile.properties = ReadTiledProperties(context_, entry);
    tile.width = entry["width"].NumberOr((entry.IsXml() ? entry["image"]["width"] : entry["imagewidth"]).NumberOr(0));
    tile.height =
        entry["height"].NumberOr((entry.IsXml() ? entry["image"]["height"] : entry["imageheight"]).NumberOr(0));
  }
  for (const Node entry : node["tileproperties"].Children()) {
    AddPlainProperties(context_, tileset.tiles[LocalTileId(entry)].properties, entry);
  }
  return &tileset;
}

}  // namespace butai::level
