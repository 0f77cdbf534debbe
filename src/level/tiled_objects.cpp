// Tiled's objects. A field that an object lacks comes from its template, or else from its tile.
#include "tiled_objects.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "butai/math/scalar.hpp"
#include "level/paths.hpp"
#include "platform/files.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

// Tiled's Y runs down the screen, as the world's Z does in a view from above.
struct Pixel {
  double x = 0;
  double y = 0;
};

struct Template {
  std::unique_ptr<Document> document;
  Node object;  // missing if the file is
  TileIds ids;
  std::vector<Property> properties;
};

// Exact for quarter turns, so that a rotated wall stays on the grid.
Pixel RotateClockwise(Pixel point, double degrees) {
  const double turn = std::fmod(degrees, 360);
  double sine = Sin(Radians(static_cast<float>(turn)));
  double cosine = Cos(Radians(static_cast<float>(turn)));
  if (std::fmod(turn, 90) == 0) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

std::vector<Pixel> ReadCorners(Node shape) {
  std::vector<Pixel> corners;
  if (!shape.IsXml()) {
    for (const Node corner : shape.Children())
      corners.push_back({corner.Required("x").Number(), corner.Required("y").Number()});
    return corners;
  }
  const Node points = shape.Required("points");
  for (std::string_view rest = text::Trim(points.Text()); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(' '));
    rest = text::Trim(rest.substr(pair.size()));
    const std::size_t comma = pair.find(',');
    const std::optional<double> x = text::ParseNumber(pair.substr(0, comma));
    const std::optional<double> y = comma < pair.size() ? text::ParseNumber(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || std::abs(*x) > kMaxCoordinate || std::abs(*y) > kMaxCoordinate) {
      points.Fail("the point " + text::Quote(pair) + " is not two numbers, as x,y");
    }
    corners.push_back({*x, *y});
  }
  return corners;
}

class TiledObjectReader {
 public:
  TiledObjectReader(ReadContext& context, const TiledMap& map) : context_(context), map_(map) {}

  void Read(Node node, const Layer& layer) {
    node_ = node;
    template_ = &TemplateOf(node["template"]);
    Object object{
        .name = std::string(Field("name").Text()), .id = std::string(node["id"].Text()), .where = node.Where()};
    const TileRef tile = TileOf();
    object.kind = KindOf(object.name, tile);
    Place(object, layer, tile);

    object.properties = ReadTiledProperties(context_, node);
    Inherit(object, template_->properties);
    if (tile.tile != nullptr) Inherit(object, tile.tile->properties);
    if (const Node label = Field("text")) {
      const Property labelText{.name = "text", .text = std::string((label.IsXml() ? label : label["text"]).Text())};
      Inherit(object, {labelText});
    }
    context_.AddObject(std::move(object));
  }

 private:
  [[nodiscard]] Node Field(std::string_view name) const {
    const Node own = node_[name];
    return own ? own : template_->object[name];
  }

  const Template& TemplateOf(Node source) {
    if (!source) return noTemplate_;
    const std::string path = PathBeside(source.Owner().File(), source.Text());
    const auto [entry, isNew] = templates_.try_emplace(path);
    Template& found = entry->second;
    if (!isNew) return found;
    std::optional<std::string> bytes = context_.TryOpen(path, source.Where());
    if (!bytes) {
      // Tiled opens such a map too, and the objects' places are still known.
      context_.Warn(source.Where(), "objects lack the class, size and properties of their template " +
                                        text::QuotePath(path) + ", as " + context_.WhyMissing(path));
      return found;
    }
    found.document = ParseDocument(context_.Decode(*std::move(bytes), path), path);
    const Node root = found.document->Root();
    if (!root) source.Refuse("which is not a Tiled template");
    found.object = root.Required("object");
    if (const Node tileset = root["tileset"]) found.ids = map_.tilesets.Read({tileset});
    found.properties = ReadTiledProperties(context_, found.object);
    return found;
  }

  TileRef TileOf() {
    const Node id = Field("gid");
    if (!id) return {};
    const auto globalId = static_cast<std::uint32_t>(id.Integer(0, 0xFFFFFFFF)) & kTileIdMask;
    const TileRef tile = FindTile(node_["gid"] ? map_.ids : template_->ids, globalId);
    if (tile.tile == nullptr) context_.Warn(id.Where(), "the tile " + text::Quote(id.Text()) + " is in no tileset");
    return tile;
  }

  // An object's own shape replaces its template's.
  [[nodiscard]] Node Shape() const {
    for (const Node owner : {node_, template_->object}) {
      for (const std::string_view name : {"polygon", "polyline", "ellipse", "capsule", "point", "text"}) {
        const Node shape = owner[name];
        if (shape && (shape.Type() != NodeType::Bool || shape.Flag())) return shape;
      }
    }
    return {};
  }

  [[nodiscard]] std::string KindOf(const std::string& name, TileRef tile) const {
    const std::string_view tileClass = tile.tile != nullptr ? std::string_view(tile.tile->className) : "";
    for (const std::string_view kind :
         {TiledClass(node_), TiledClass(template_->object), tileClass, std::string_view(name)}) {
      if (!text::Trim(kind).empty()) return std::string(text::Trim(kind));
    }
    if (const std::string_view path = node_["template"].Text(); !path.empty() && !template_->object) {
      return std::string(path.substr(path.find_last_of("/\\") + 1));
    }
    std::string shape(Shape().Name());
    if (shape.empty()) return Field("gid") ? "Tile" : "Rectangle";
    shape[0] = static_cast<char>(shape[0] - 'a' + 'A');
    return shape;
  }

  // The object's box before it is rotated, from its x and y: the top left corner, and the size.
  [[nodiscard]] std::pair<Pixel, Pixel> BoxOf(const std::vector<Pixel>& corners, TileRef tile) const {
    if (!corners.empty()) {
      Pixel low = corners[0];
      Pixel high = low;
      for (const Pixel corner : corners) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
      }
      return {low, {high.x - low.x, high.y - low.y}};
    }
    Pixel size{Field("width").NumberOr(0), Field("height").NumberOr(0)};
    if (!Field("gid")) return {{}, Shape().Name() == "point" ? Pixel{} : size};

    static const Tileset kUnknownTileset;
    const Tileset& tileset = tile.tileset != nullptr ? *tile.tileset : kUnknownTileset;
    Pixel natural{tileset.tileWidth, tileset.tileHeight};
    if (tile.tile != nullptr && tile.tile->width > 0) natural = {tile.tile->width, tile.tile->height};
    if (natural.x < 1 || natural.y < 1) natural = {map_.tileWidth, map_.tileHeight};
    size = {size.x != 0 ? size.x : natural.x, size.y != 0 ? size.y : natural.y};
    return {{(tileset.offsetX / natural.x - tileset.anchorX) * size.x,
             (tileset.offsetY / natural.y - tileset.anchorY) * size.y},
            size};
  }

  void Place(Object& object, const Layer& layer, TileRef tile) const {
    const Pixel pivot{node_["x"].NumberOr(0) + layer.offsetX, node_["y"].NumberOr(0) + layer.offsetY};
    const double clockwise = Field("rotation").NumberOr(0);
    const auto toWorld = [&](Pixel local, float height) {
      const Pixel rotated = clockwise != 0 ? RotateClockwise(local, clockwise) : local;
      return Vec3{static_cast<float>((pivot.x + rotated.x) / map_.tileWidth), height,
                  static_cast<float>((pivot.y + rotated.y) / map_.tileHeight)};
    };
    const Node shape = Shape();
    const std::vector<Pixel> corners = shape.Name().starts_with("poly") ? ReadCorners(shape) : std::vector<Pixel>{};
    for (const Pixel corner : corners) object.points.push_back(toWorld(corner, 0));

    const auto [corner, size] = BoxOf(corners, tile);
    object.position = toWorld({corner.x + size.x / 2, corner.y + size.y / 2}, object.size.y / 2);
    object.degrees.y = static_cast<float>(0 - clockwise);  // a turn about Y is anticlockwise from above
    if (size.x == 0 && size.y == 0) return;
    // If tiles aren't square, X and Y have different scales, so each side is rotated before it is scaled.
    const auto metres = [&](Pixel side) {
      const Pixel rotated = map_.tileWidth != map_.tileHeight ? RotateClockwise(side, clockwise) : side;
      const Pixel scaled{rotated.x / map_.tileWidth, rotated.y / map_.tileHeight};
      return static_cast<float>(std::sqrt(scaled.x * scaled.x + scaled.y * scaled.y));
    };
    object.size.x = metres({size.x, 0});
    object.size.z = metres({0, size.y});
  }

  // Inherited properties are reported at the object, since they may come from another file.
  void Inherit(Object& object, const std::vector<Property>& inherited) {
    if (inherited.empty()) return;
    std::set<std::string> own;
    for (const Property& property : object.properties) own.insert(property.name);
    for (const Property& property : inherited) {
      if (!own.contains(property.name)) AddProperty(context_, object.properties, node_, property);
    }
  }

  ReadContext& context_;
  const TiledMap& map_;
  std::map<std::string, Template> templates_;
  Template noTemplate_;
  Node node_;
  const Template* template_ = nullptr;
};

}  // namespace

void ReadTiledObjects(ReadContext& context, const TiledMap& map, std::span<const Layer> objectLayers) {
  std::size_t count = 0;
  for (const Layer& layer : objectLayers) count += layer.node.List("objects", "object").size();
  context.level.objects.reserve(std::min(count, kMaxObjects));
  TiledObjectReader reader(context, map);
  for (const Layer& layer : objectLayers) {
    for (const Node node : layer.node.List("objects", "object")) {
      if (!node) node.Refuse("but must be an object");
      reader.Read(node, layer);
    }
  }
}

}  // namespace butai::level
