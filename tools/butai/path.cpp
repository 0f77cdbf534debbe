#include "path.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include "json.hpp"
#include "path_mesh.hpp"
#include "picture_flags.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::tool {
namespace {

struct PathFlags {
  std::string level;
  LevelFlags reading;
  SurfaceFlags surface;
  std::string from;
  std::string to;
  std::string scenario;
  std::string pairs;
  std::optional<std::string> groundTolerance;
  PictureFlags png;
  bool partial = false;
  bool smooth = false;
  bool plainAStar = false;

  [[nodiscard]] nav::PathMethod Method() const { return plainAStar ? nav::PathMethod::AStar : nav::PathMethod::Auto; }
};

[[noreturn]] void RefusePathFlags(const std::string& cause) { throw InputError({}, cause + "; see butai path --help"); }

nav::Cell ParseCellFlag(const std::string& flag, const std::string& typed) {
  const std::string value = text::ToHalfWidth(typed);
  const std::size_t comma = std::min(value.find(','), value.size());
  const auto x = text::ParseInteger(value.substr(0, comma));
  const auto y = text::ParseInteger(value.substr(std::min(comma + 1, value.size())));
  if (!x || !y) RefusePathFlags(flag + " is " + text::Quote(typed) + ", but must be a column and a row, such as 3,12");
  // All cells outside the largest grid are alike.
  const auto narrow = [](std::int64_t whole) {
    return static_cast<int>(std::clamp<std::int64_t>(whole, -1, nav::kMaxSide));
  };
  return {narrow(*x), narrow(*y)};
}

Vec3 ParseFeetFlag(const std::string& flag, const std::string& typed) {
  const std::string value = text::ToHalfWidth(typed);
  Vec3 point{};
  std::size_t start = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t end = axis < 2 ? value.find(',', start) : value.size();
    const auto number = end != std::string::npos ? text::ParseNumber(value.substr(start, end - start)) : std::nullopt;
    if (!number)
      RefusePathFlags(flag + " is " + text::Quote(typed) + ", but on a mesh it must be X,Y,Z, such as 3,0,-1.5");
    point[axis] = ToCoordinate(*number);
    start = end + 1;
  }
  return point;
}

float ParseToleranceFlag(const std::optional<std::string>& typed) {
  if (!typed) return kDefaultGroundTolerance;
  const auto metres = text::ParseNumber(*typed);
  if (!metres || *metres < 0)
    RefusePathFlags("--ground-tolerance is " + text::Quote(*typed) + ", but must be a number of metres, 0 or more");
  return ToCoordinate(*metres);
}

float ParseRadiusFlag(const std::string& typed) {
  const auto radius = text::ParseNumber(typed);
  if (!radius || *radius < 0) {
    RefusePathFlags("--radius is " + text::Quote(typed) + ", but must be a number of cells, 0 or more");
  }
  return static_cast<float>(std::min<double>(*radius, nav::kMaxSide));
}

nav::Grid SearchGridOf(const level::Level& level) {
  if (!level.grid) throw InputError({level.file}, "the level has no grid of cells to search, and no mesh");
  return {level.grid->width, level.grid->height, level.grid->Costs()};
}

double Rounded(double value, double scale) { return std::round(value * scale) / scale; }
std::string RoundedText(double value, double scale) { return text::FormatNumber(Rounded(value, scale)); }

// The tool prints the centre of cell (3, 4) as 3,4, not as 3.5,4.5.
double InCells(float coordinate) { return Rounded(coordinate - 0.5, 1e4); }

std::string PointText(Vec2 point) {
  return text::FormatNumber(InCells(point.x)) + "," + text::FormatNumber(InCells(point.y));
}

void PrintPathAsJson(const nav::Path& path) {
  Json points = Json::array();
  for (const Vec2 point : path.points) points.push_back({JsonNumber(InCells(point.x)), JsonNumber(InCells(point.y))});
  PrintJson({{"status", ToString(path.status)},
             {"cost", path.points.empty() ? Json() : JsonNumber(Rounded(path.cost, 1e6))},
             {"points", points}});
}

std::string ExplainOutcome(const nav::Grid& grid, nav::Cell from, nav::Cell to, const nav::Path& path) {
  const auto whyBlocked = [&](nav::Cell cell) {
    return grid.Cost(cell) == nav::kWall ? " is in a wall" : " has no room for that radius";
  };
  switch (path.status) {
    case nav::PathStatus::Found:
      return "cost " + RoundedText(path.cost, 100);
    case nav::PathStatus::Partial:
      return "the goal can't be reached; cost " + RoundedText(path.cost, 100) + " to the nearest place that can";
    case nav::PathStatus::StartBlocked:
      return std::string("the start") + whyBlocked(from);
    case nav::PathStatus::GoalBlocked:
      return std::string("the goal") + whyBlocked(to) + "; --partial goes as near as it can";
    case nav::PathStatus::OutOfBounds:
      return std::string(grid.Contains(from) ? "the goal" : "the start") + " is outside the grid, whose last cell is " +
             PointText(nav::CenterOf({grid.Width() - 1, grid.Height() - 1}));
    default:
      return grid.IsReachable(nav::CenterOf(from), nav::CenterOf(to))
                 ? "every way is too narrow for that radius"
                 : "walls part the start from the goal; --partial goes as near as it can";
  }
}

void PrintPathForPeople(const nav::Path& path, const std::string& outcome) {
  std::printf("%s: %s\n", std::string(ToString(path.status)).c_str(), outcome.c_str());
  constexpr std::size_t kPointsPerLine = 8;
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const bool endsLine = i + 1 == path.points.size() || (i + 1) % kPointsPerLine == 0;
    std::printf("%s%s%s",
                i == 0                    ? "  "
                : i % kPointsPerLine == 0 ? "  -> "
                                          : " -> ",
                PointText(path.points[i]).c_str(), endsLine ? "\n" : "");
  }
}

Picture DrawPath(const nav::Grid& grid, nav::Cell from, nav::Cell to, const nav::Path& path, float radius) {
  constexpr Paint kBodyPaint{0xB5D3F5};
  Picture picture = DrawMap(grid);
  const float body = 2 * radius * picture.PixelsPerMetre();
  for (std::size_t i = 1; i < path.points.size() && body > 3; ++i) {
    picture.DrawLine(path.points[i - 1], path.points[i], kBodyPaint, body);
  }
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    picture.DrawLine(path.points[i - 1], path.points[i], kRoutePaint, 2.5f);
    picture.DrawDot(path.points[i], kRoutePaint, 3);
  }
  if (grid.Contains(from)) picture.DrawDot(nav::CenterOf(from), kStartPaint, 7);
  if (grid.Contains(to)) picture.DrawDot(nav::CenterOf(to), kErrorPaint, 7);
  picture.AddToKey(kStartPaint, "start");
  picture.AddToKey(kErrorPaint, "goal");
  picture.AddToKey(kRoutePaint, std::string(ToString(path.status)) +
                                    (path.points.empty() ? "" : ", cost " + RoundedText(path.cost, 100)));
  return picture;
}

int RunOneSearch(const PathFlags& flags, const level::Level& level, Output output) {
  if (flags.from.empty() || flags.to.empty()) RefusePathFlags("give both --from X,Y and --to X,Y, or else --scen FILE");
  const nav::Grid grid = SearchGridOf(level);
  const nav::Cell from = ParseCellFlag("--from", flags.from);
  const nav::Cell to = ParseCellFlag("--to", flags.to);
  const nav::PathOptions options{.radius = ParseRadiusFlag(flags.surface.Typed("--radius").value_or("0")),
                                 .smooth = flags.smooth,
                                 .partial = flags.partial,
                                 .method = flags.Method()};
  nav::PathFinder finder;
  const nav::Path& path = finder.FindPath(grid, nav::CenterOf(from), nav::CenterOf(to), options);
  if (!flags.png.File().empty()) DrawPath(grid, from, to, path, options.radius).Save(flags.png.File());
  if (output == Output::Json) {
    PrintPathAsJson(path);
  } else {
    PrintPathForPeople(path, ExplainOutcome(grid, from, to, path));
  }
  return path.status == nav::PathStatus::Found ? kExitSuccess : kExitNegative;
}

int RunOnMesh(const PathFlags& flags, const level::Level& level, std::optional<float> pngBelow, Output output) {
  if (!flags.scenario.empty()) throw InputError({level.file}, "--scen is for a grid; on a mesh, give --pairs FILE");
  if (flags.plainAStar) throw InputError({level.file}, "--astar is for a grid, and this is a mesh");
  const MeshRun run{.level = level,
                    .settings = flags.surface.Parse(),
                    .groundTolerance = ParseToleranceFlag(flags.groundTolerance),
                    .partial = flags.partial,
                    .png = flags.png.File(),
                    .pngBelow = pngBelow};
  if (!flags.pairs.empty()) return RunPairs(run, flags.pairs, ReadPairs(flags.pairs, flags.reading.Encoding()), output);
  if (flags.from.empty() || flags.to.empty())
    RefusePathFlags("give both --from X,Y,Z and --to X,Y,Z, or else --pairs FILE");
  const Vec3 from = ParseFeetFlag("--from", flags.from);
  return RunMeshSearch(run, from, ParseFeetFlag("--to", flags.to), output);
}

int RunPath(const PathFlags& flags, Output output) {
  if (flags.level.empty() && flags.scenario.empty()) RefusePathFlags("name a level to search");
  const auto level = flags.level.empty() ? std::nullopt : std::optional(flags.reading.Read(flags.level));
  const std::optional<float> pngBelow = flags.png.Below(level ? &*level : nullptr);
  if (level && level->mesh) return RunOnMesh(flags, *level, pngBelow, output);
  flags.surface.RefuseFor(level ? flags.level : flags.scenario, "--radius");
  if (flags.groundTolerance) throw InputError({flags.level}, "--ground-tolerance is for a mesh, and this is not one");
  if (!flags.pairs.empty()) throw InputError({flags.level}, "--pairs is for a mesh; on a grid, give --scen FILE");
  if (level && flags.scenario.empty()) return RunOneSearch(flags, *level, output);
  return RunScenario({.file = flags.scenario,
                      .encoding = flags.reading.Encoding(),
                      .grid = level ? std::optional(SearchGridOf(*level)) : std::nullopt,
                      .method = flags.Method(),
                      .png = flags.png.File()},
                     output);
}

}  // namespace

Picture DrawMap(const nav::Grid& grid) {
  Picture picture({0, 0}, Vec2(grid.Width(), grid.Height()));
  picture.DrawGrid(grid.Width(), grid.Height(), [&](int x, int y) { return grid.Cost({x, y}); });
  return picture;
}

Action AddPathCommand(CLI::App& command) {
  const auto flags = std::make_shared<PathFlags>();
  command.add_option("LEVEL", flags->level, "A level with a grid, or a mesh; a version 2 scenario needs none")
      ->type_name("");
  CLI::Option* from = command
                          .add_option("--from", flags->from,
                                      "The start: a column and a row from 0 at the top left, or on a mesh the feet")
                          ->type_name("X,Y[,Z]");
  CLI::Option* to = command.add_option("--to", flags->to, "The goal")->type_name("X,Y[,Z]");
  CLI::Option* partial =
      command.add_flag("--partial", flags->partial, "If the goal can't be reached, go as near as possible");
  CLI::Option* smooth = command.add_flag("--smooth", flags->smooth,
                                         "Cut corners at any angle, where that costs no more; always on for a mesh");
  CLI::Option* scenario =
      command.add_option("--scen", flags->scenario, "Check every query of a Moving AI scenario")->type_name("FILE");
  CLI::Option* pairs =
      command.add_option("--pairs", flags->pairs, "On a mesh, search for each line of X Y Z X Y Z")->type_name("FILE");
  command.add_flag("--astar", flags->plainAStar, "On a grid, use plain A*, for comparison");
  flags->png.AddTo(command, "Draw the map and the routes");
  flags->reading.AddTo(command);
  flags->surface.AddTo(command);
  CLI::Option* radius = command.get_option("--radius");
  radius->description("The agent's radius (default: 0.4). On a grid too, in cells (default: 0)");
  command
      .add_option("--ground-tolerance", flags->groundTolerance,
                  "Add points where the ground leaves the route by more; 0 adds none (default: 3)")
      ->type_name("H")
      ->group(radius->get_group());
  for (CLI::Option* option : {from, to, radius, partial, smooth, pairs}) scenario->excludes(option);
  for (CLI::Option* option : {from, to}) pairs->excludes(option);

  return [flags](Output output) { return RunPath(*flags, output); };
}

}  // namespace butai::tool
