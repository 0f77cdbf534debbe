#include "level_report.hpp"

#include <algorithm>
#include <cstdio>
#include <map>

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

std::string Triple(Vec3 v, const char* comma) {
  return text::FormatNumber(v.x) + comma + text::FormatNumber(v.y) + comma + text::FormatNumber(v.z);
}

std::string VectorJson(Vec3 v) { return '[' + Triple(v, ",") + ']'; }

std::string ValueJson(const level::Property& property) {
  if (const bool* truth = std::get_if<bool>(&property.value)) return *truth ? "true" : "false";
  if (const Vec3* point = std::get_if<Vec3>(&property.value)) return VectorJson(*point);
  const double* number = std::get_if<double>(&property.value);
  const bool isCode = property.text.size() > 1 && property.text[0] == '0' && text::IsDigit(property.text[1]);
  return number != nullptr && !isCode ? text::FormatNumber(*number) : text::JsonString(property.text);
}

// Properties of one name make a list.
std::string PropertiesJson(const std::vector<level::Property>& properties) {
  std::map<std::string_view, std::vector<const level::Property*>> byName;
  for (const level::Property& property : properties) byName[property.name].push_back(&property);
  std::string json;
  for (const auto& [name, items] : byName) {
    json += (json.empty() ? "{" : ",") + text::JsonString(name) + (items.size() > 1 ? ":[" : ":");
    for (const level::Property* item : items) json += (item == items.front() ? "" : ",") + ValueJson(*item);
    if (items.size() > 1) json += ']';
  }
  return json + '}';
}

std::string ObjectJson(const level::Object& object) {
  std::string json = "{\"kind\":" + text::JsonString(object.kind) + ",\"size\":" + VectorJson(object.size) +
                     ",\"rotation\":" + VectorJson(object.degrees) + ",\"position\":" + VectorJson(object.position);
  if (!object.name.empty()) json += ",\"name\":" + text::JsonString(object.name);
  for (const Vec3& point : object.points)
    json += (&point == object.points.data() ? ",\"points\":[" : ",") + VectorJson(point);
  if (!object.points.empty()) json += ']';
  if (!object.properties.empty()) json += ",\"properties\":" + PropertiesJson(object.properties);
  return json + '}';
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
    std::printf("  line %d: %s\n", object.where.line, line.c_str());
  }
  PrintRest(objects.size());
}

}  // namespace

void PrintLevelAsJson(const level::Level& level) {
  if (const auto& grid = level.grid) {
    std::printf(R"({"grid":{"width":%d,"height":%d,"walls":%zu)", grid->width, grid->height, CountWalls(*grid));
    if (grid->origin != Vec2{}) std::printf(R"(,"origin":%s)", VectorJson(FromGround(grid->origin)).c_str());
    std::printf(R"(},"objects":[)");
  } else {
    std::printf(R"({"grid":null,"objects":[)");
  }
  for (const level::Object& object : level.objects) {
    std::printf("%s%s", &object == level.objects.data() ? "" : ",", ObjectJson(object).c_str());
  }
  std::printf("]}\n");
}

void PrintLevelForPeople(const level::Level& level) {
  std::printf("%s: %s\n", level.file.c_str(), level.format.c_str());
  if (level.grid) PrintGrid(*level.grid);
  if (!level.grid || !level.objects.empty()) PrintObjects(level.objects);
}

}  // namespace butai::tool
