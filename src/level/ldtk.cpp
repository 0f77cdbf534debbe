// LDtk's projects and level files: https://ldtk.io/json/
#include <algorithm>
#include <utility>

#include "formats.hpp"
#include "layers.hpp"
#include "level/paths.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

Node ChooseLevel(const ReadContext& context, Node project) {
  std::vector<Node> levels = project.List("levels");
  for (const Node world : project.List("worlds")) {
    for (const Node level : world.List("levels")) levels.push_back(level);
  }
  if (project["layerInstances"]) levels = {project};  // a level's own file
  if (levels.empty()) project.Fail("the project has no levels");

  const std::string& wanted = context.options.name;
  std::vector<std::string> names;
  for (const Node level : levels) {
    names.emplace_back(level.Required("identifier").Text());
    if (wanted.empty() || names.back() == wanted) return level;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (text::EqualsIgnoringCase(names[i], wanted)) return levels[i];
  }
  project.Fail("there is no level " + text::Quote(wanted) + text::DidYouMean(wanted, names) + "; the levels are " +
               text::QuoteList(names));
}

double CellPixels(Node size) { return static_cast<double>(size.Integer(1, 1'000'000)); }

std::pair<double, double> ReadPair(Node pair) {
  const std::vector<Node> items = pair.Children();
  if (items.size() != 2) pair.Refuse("but must hold two numbers");
  return {items[0].Number(), items[1].Number()};
}

std::map<std::uint32_t, std::string> ValueNames(Node project, const Layer& layer) {
  std::map<std::uint32_t, std::string> names;
  for (const Node definition : project["defs"].List("layers")) {
    if (definition["identifier"].Text() != layer.name) continue;
    for (const Node value : definition.List("intGridValues")) {
      if (value["value"])
        names[static_cast<std::uint32_t>(value["value"].Integer(0, 0xFFFFFFFF))] = value["identifier"].Text();
    }
  }
  return names;
}

void ReadIntGrid(ReadContext& context, Node project, const Layer& layer, double pixelsPerMetre) {
  const Node node = layer.node;
  if (!node["intGridCsv"] && node["intGrid"])
    node.Fail("files from before LDtk 0.8 are not supported: save the project in a newer LDtk");
  const int width = ReadSide(node.Required("__cWid"));
  const int height = ReadSide(node.Required("__cHei"));
  Grid& grid = context.MakeGrid(width, height, node.Where());
  grid.origin = {static_cast<float>(layer.offsetX / pixelsPerMetre),
                 static_cast<float>(layer.offsetY / pixelsPerMetre)};

  std::map<std::uint32_t, std::string> names = ValueNames(project, layer);
  GridFiller filler(context, [&](std::uint32_t value, const SourcePosition& where) {
    return GridValue{std::to_string(value), names[value], value == 0 ? 1 : kWall, where};
  });
  filler.BeginBlock(node.Required("intGridCsv"), 0, 0, width, height);
  filler.PutList();
  filler.EndBlock();
}

class EntityReader {
 public:
  EntityReader(ReadContext& context, const Layer& layer, double pixelsPerMetre)
      : context_(context),
        layer_(layer),
        pixelsPerMetre_(pixelsPerMetre),
        pixelsPerCell_(CellPixels(layer.node.Required("__gridSize"))) {}

  void Read(Node entity) {
    Object object{.kind = std::string(entity.Required("__identifier").Text()),
                  .id = std::string(entity["iid"].Text()),
                  .where = entity.Where()};
    if (object.kind.empty()) entity["__identifier"].Refuse("but an entity needs a name");
    const double width = entity["width"].NumberOr(pixelsPerCell_);
    const double height = entity["height"].NumberOr(pixelsPerCell_);
    const auto [x, y] = ReadPair(entity.Required("px"));
    const auto [pivotX, pivotY] = entity["__pivot"] ? ReadPair(entity["__pivot"]) : std::pair(0.0, 0.0);
    object.size = {static_cast<float>(width / pixelsPerMetre_), 1, static_cast<float>(height / pixelsPerMetre_)};
    object.position = ToWorld(x + (0.5 - pivotX) * width, y + (0.5 - pivotY) * height, 0.5f);
    for (const Node field : entity.List("fieldInstances")) {
      AddField(object, std::string(field.Required("__identifier").Text()), field["__value"]);
    }
    if (const Property* name = object.FindProperty("name")) object.name = name->text;
    context_.AddObject(std::move(object));
  }

 private:
  [[nodiscard]] Vec3 ToWorld(double x, double y, float height) const {
    return {static_cast<float>((x + layer_.offsetX) / pixelsPerMetre_), height,
            static_cast<float>((y + layer_.offsetY) / pixelsPerMetre_)};
  }

  void AddField(Object& object, const std::string& name, Node value) {
    const bool compound = value.Type() == NodeType::Object;
    if (value.Type() == NodeType::Array) {
      for (const Node item : value.Children()) AddField(object, name, item);
    } else if (compound && value["cx"]) {
      const Node x = value["cx"];
      const Node y = value.Required("cy");
      const Vec3 point = ToWorld((x.Number() + 0.5) * pixelsPerCell_, (y.Number() + 0.5) * pixelsPerCell_, 0);
      AddProperty(context_, object.properties, value,
                  {name, std::string(x.Text()) + ',' + std::string(y.Text()), point});
    } else {
      AddJsonProperty(context_, object.properties, name, compound && value["entityIid"] ? value["entityIid"] : value);
    }
  }

  ReadContext& context_;
  const Layer& layer_;
  double pixelsPerMetre_;
  double pixelsPerCell_;
};

void ReadLdtkLayers(ReadContext& context, Node project, Node level) {
  std::vector<Layer> grids;
  std::vector<Layer> entities;
  for (const Node node : level.Required("layerInstances").Children()) {
    const std::string_view type = node.Required("__type").Text();
    if (type == "Tiles" || type == "AutoLayer") continue;  // only pictures
    if (type != "IntGrid" && type != "Entities")
      node["__type"].Refuse("which is not a kind of layer that is supported");
    const std::string name(node.Required("__identifier").Text());
    (type == "IntGrid" ? grids : entities)
        .push_back({node, name, name, node["__pxTotalOffsetX"].NumberOr(0), node["__pxTotalOffsetY"].NumberOr(0)});
  }

  // Layers may have different cell sizes. One cell of the wall layer is a metre, so that entities line up with walls.
  const Layer* walls = ChooseWallLayer(context, grids, level);
  if (walls == nullptr && entities.empty()) return;
  const double pixelsPerMetre = CellPixels((walls != nullptr ? *walls : entities[0]).node.Required("__gridSize"));
  if (walls != nullptr) ReadIntGrid(context, project, *walls, pixelsPerMetre);

  std::size_t count = 0;
  for (const Layer& layer : entities) count += layer.node.List("entityInstances").size();
  context.level.objects.reserve(std::min(count, kMaxObjects));
  for (const Layer& layer : entities) {
    EntityReader reader(context, layer, pixelsPerMetre);
    for (const Node entity : layer.node.List("entityInstances")) reader.Read(entity);
  }
}

}  // namespace

void ReadLdtk(ReadContext& context, Node project) {
  context.level.format = "LDtk level";
  const Node level = ChooseLevel(context, project);
  const Node external = level["externalRelPath"];
  if (level["layerInstances"] || !external) return ReadLdtkLayers(context, project, level);

  const std::string path = PathBeside(context.level.file, external.Text());
  const auto document = ParseJson(context.Decode(context.Open(path, "level file", external.Where()), path), path);
  ReadLdtkLayers(context, project, document->Root());
}

}  // namespace butai::level
