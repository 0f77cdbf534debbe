#include "level_report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "json.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::tool {
namespace {

constexpr std::size_t kMaxListed = 30;

std::vector<std::size_t> CountCells(const level::Grid& grid) {
  std::vector<std::size_t> counts(grid.values.size());
  for (const std::uint16_t value : grid.cells) ++counts[value];
  return counts;
}

std::size_t CountWalls(const level::Grid& grid) {
  return std::count_if(grid.cells.begin(), grid.cells.end(),
                       [&](std::uint16_t value) { return grid.values[value].cost == level::kWall; });
}

std::string Triple(Vec3 v, const char* separator) {
  return text::FormatNumber(v.x) + separator + text::FormatNumber(v.y) + separator + text::FormatNumber(v.z);
}

Json VectorJson(Vec3 v) { return {JsonNumber(v.x), JsonNumber(v.y), JsonNumber(v.z)}; }

Json ValueJson(const level::Property& property) {
  if (const bool* truth = std::get_if<bool>(&property.value)) return *truth;
  if (const Vec3* point = std::get_if<Vec3>(&property.value)) return VectorJson(*point);
  const double* number = std::get_if<double>(&property.value);
  const bool hasLeadingZero = property.text.size() > 1 && property.text[0] == '0' && text::IsDigit(property.text[1]);
  return number != nullptr && !hasLeadingZero ? JsonNumber(*number) : Json(property.text);
}

// Sorted by name. Properties of one name make a list.
Json PropertiesJson(const std::vector<level::Property>& properties) {
  std::map<std::string, Json> byName;
  for (const level::Property& property : properties) byName[property.name].push_back(ValueJson(property));
  for (auto& [name, items] : byName) {
    if (items.size() == 1) items = Json(std::move(items[0]));
  }
  return byName;
}

Json ObjectJson(const level::Object& object) {
  Json json;
  json["kind"] = object.kind;
  json["size"] = VectorJson(object.size);
  json["rotation"] = VectorJson(object.degrees);
  json["position"] = VectorJson(object.position);
  if (!object.name.empty()) json["name"] = object.name;
  for (const Vec3& point : object.points) json["points"].push_back(VectorJson(point));
  if (!object.properties.empty()) json["properties"] = PropertiesJson(object.properties);
  return json;
}

Json GridJson(const level::Grid& grid) {
  Json json{{"width", grid.width}, {"height", grid.height}, {"walls", CountWalls(grid)}};
  if (grid.origin != Vec2{}) json["origin"] = VectorJson(FromGround(grid.origin));
  return json;
}

void PrintRest(std::size_t count) {
  if (count > kMaxListed) std::printf("  and %zu more\n", count - kMaxListed);
}

void PrintGrid(const level::Grid& grid) {
  std::printf("Grid: %d x %d cells, %zu walls", grid.width, grid.height, CountWalls(grid));
  if (grid.origin != Vec2{}) std::printf(", from (%s)", Triple(FromGround(grid.origin), ", ").c_str());
  std::printf("\n");
  const std::vector<std::size_t> counts = CountCells(grid);
  for (std::size_t i = 0; i < std::min(counts.size(), kMaxListed); ++i) {
    const level::GridValue& value = grid.values[i];
    const std::string name = value.name.empty() ? "" : " (" + text::Quote(value.name) + ")";
    const std::string cost = value.cost == level::kWall ? "wall" : "cost " + std::to_string(value.cost);
    std::printf("  %8zu  %s%s: %s\n", counts[i], text::Quote(value.text).c_str(), name.c_str(), cost.c_str());
  }
  PrintRest(counts.size());
}

void PrintMesh(const collision::TriangleMesh& mesh) {
  const collision::Aabb box = mesh.Bounds();
  const Vec3 size = box.high - box.low;
  std::printf("Mesh: %zu triangles that collide, %.2f x %.2f x %.2f m, from (%.2f, %.2f, %.2f)\n",
              mesh.Triangles().size(), size.x, size.y, size.z, box.low.x, box.low.y, box.low.z);
}

double AreaOf(const WalkableSurface& walkable) {
  return std::round(static_cast<double>(walkable.surface.WalkableArea(walkable.agent)) * 100) / 100;
}

void PrintWalkable(const WalkableSurface& walkable) {
  std::printf("Walkable: %s square metres, for a radius of %s and a height of %s\n",
              text::FormatNumber(AreaOf(walkable)).c_str(), text::FormatNumber(walkable.agent.radius).c_str(),
              text::FormatNumber(walkable.agent.height).c_str());
  const std::vector<nav::LinkStep> links = walkable.surface.Links(walkable.agent);
  for (const nav::LinkKind kind : {nav::LinkKind::Drop, nav::LinkKind::Jump}) {
    if (const auto count = std::ranges::count(links, kind, &nav::LinkStep::kind); count > 0)
      std::printf("  %8td  %s links\n", count, std::string(ToString(kind)).c_str());
  }
}

void PrintObjects(const std::vector<level::Object>& objects) {
  std::printf("Objects: %zu\n", objects.size());
  for (std::size_t i = 0; i < std::min(objects.size(), kMaxListed); ++i) {
    const level::Object& object = objects[i];
    std::string line =
        text::Quote(object.kind) + " at (" + Triple(object.position, ", ") + "), size " + Triple(object.size, " x ");
    if (object.degrees != Vec3{}) line += ", turned (" + Triple(object.degrees, ", ") + ") degrees";
    for (const level::Property& property : object.properties) {
      line += ", " + text::Quote(property.name) + " = " + text::Quote(property.text);
    }
    const std::string place =
        object.where.line > 0 ? "line " + std::to_string(object.where.line) : text::Quote(object.name);
    std::printf("  %s: %s\n", place.c_str(), line.c_str());
  }
  PrintRest(objects.size());
}

}  // namespace

// The objects are printed one at a time, because a JSON tree of a million would take most of a gigabyte.
void PrintLevelAsJson(const level::Level& level, const WalkableSurface* walkable) {
  std::printf(R"({"grid":%s,)", JsonText(level.grid ? GridJson(*level.grid) : Json()).c_str());
  if (walkable != nullptr) {
    const Json mesh{{"triangles", level.mesh->Triangles().size()}, {"walkable_area", JsonNumber(AreaOf(*walkable))}};
    std::printf(R"("mesh":%s,)", JsonText(mesh).c_str());
  }
  std::printf(R"("objects":[)");
  for (const level::Object& object : level.objects) {
    std::printf("%s%s", &object == level.objects.data() ? "" : ",", JsonText(ObjectJson(object)).c_str());
  }
  std::printf("]}\n");
}

void PrintLevelForPeople(const level::Level& level, const WalkableSurface* walkable) {
  std::printf("%s: %s\n", level.file.c_str(), level.format.c_str());
  if (level.grid) PrintGrid(*level.grid);
  if (level.mesh) PrintMesh(*level.mesh);
  if (walkable != nullptr) PrintWalkable(*walkable);
  if (!level.grid || !level.objects.empty()) PrintObjects(level.objects);
}

}  // namespace butai::tool
