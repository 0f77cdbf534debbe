#include "path_mesh.hpp"

#include <cmath>
#include <cstdio>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

#include "json.hpp"
#include "path.hpp"
#include "surface_picture.hpp"
#include "text/numbers.hpp"

namespace butai::tool {
namespace {

double ToMillimetre(double metres) { return std::round(metres * 1000) / 1000; }
glm::dvec3 AsPrinted(Vec3 point) { return {ToMillimetre(point.x), ToMillimetre(point.y), ToMillimetre(point.z)}; }

Json FeetJson(Vec3 point) {
  const glm::dvec3 printed = AsPrinted(point);
  return {JsonNumber(printed.x), JsonNumber(printed.y), JsonNumber(printed.z)};
}

std::string FeetText(Vec3 point) {
  const glm::dvec3 printed = AsPrinted(point);
  return text::FormatNumber(printed.x) + "," + text::FormatNumber(printed.y) + "," + text::FormatNumber(printed.z);
}

std::string LengthText(const nav::SurfacePath& path) {
  return text::FormatNumber(std::round(PrintedLength(path) * 100) / 100) + " m";
}

void PrintRouteAsJson(const nav::SurfacePath& path) {
  Json json{{"status", ToString(path.status)},
            {"length", path.points.empty() ? Json() : JsonNumber(PrintedLength(path))},
            {"points", Json::array()}};
  for (const Vec3 point : path.points) json["points"].push_back(FeetJson(point));
  for (const nav::PathLink& link : path.links) {
    json["links"].push_back({{"kind", ToString(link.step.kind)},
                             {"index", link.index},
                             {"from", FeetJson(path.points[link.index])},
                             {"to", FeetJson(path.points[link.index + 1])}});
  }
  PrintJson(json);
}

std::string ExplainOutside(const std::string& which, Vec3 point, const collision::Aabb& box) {
  const bool isOver = point.x >= box.low.x && point.x <= box.high.x && point.z >= box.low.z && point.z <= box.high.z;
  return which + " is outside the level, which is from " + FeetText(box.low) + " to " + FeetText(box.high) +
         (isOver ? "; a point is at the feet, so its Y must be within 1 m of a floor" : "");
}

std::string ExplainRoute(const MeshRun& run, const WalkableSurface& walkable, Vec3 from, Vec3 to,
                         const nav::SurfacePath& path) {
  const std::string noPlace = " has no place within 1 m where the agent can stand";
  const collision::Aabb box = run.level.mesh->Bounds();
  switch (path.status) {
    case nav::PathStatus::Found:
      return LengthText(path);
    case nav::PathStatus::Partial:
      return "the goal can't be reached; " + LengthText(path) + " to the nearest place that can";
    case nav::PathStatus::StartBlocked:
      return "the start" + noPlace + "; give the place of its feet";
    case nav::PathStatus::GoalBlocked:
      return "the goal" + noPlace + "; --partial goes as near as it can";
    case nav::PathStatus::OutOfBounds:
      return walkable.surface.FindNearestFree(from, walkable.agent) ? ExplainOutside("the goal", to, box)
                                                                    : ExplainOutside("the start", from, box);
    default:
      return "no way joins the start to the goal; --step, --drop or --jump may open one, and --partial goes as near "
             "as it can";
  }
}

void PrintRouteForPeople(const nav::SurfacePath& path, const std::string& outcome) {
  std::printf("%s: %s\n", std::string(ToString(path.status)).c_str(), outcome.c_str());
  auto link = path.links.begin();
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const bool endsLink = link != path.links.end() && link->index + 1 == i;
    const std::string how = endsLink ? " (" + std::string(ToString((link++)->step.kind)) + ")" : "";
    std::printf("  %s%s%s\n", i == 0 ? "" : "-> ", FeetText(path.points[i]).c_str(), how.c_str());
  }
}

Picture DrawMeshRoute(const MeshRun& run, const WalkableSurface& walkable, Vec3 from, Vec3 to,
                      const nav::SurfacePath& path) {
  // So that the route shows on a floor of any colour.
  constexpr Paint kOutlinePaint{0xFFFFFF};
  constexpr Paint kNoPaint{0, 0};
  SurfacePlan plan(*run.level.mesh, walkable, run.pngBelow);
  if (path.status == nav::PathStatus::Unreachable || path.status == nav::PathStatus::Partial) plan.MarkReachFrom(from);
  Picture picture = plan.DrawWithMesh();
  nav::SurfacePathFinder spare;
  const auto lines = plan.ShownParts(run.PointsToDraw(spare, walkable.surface, from, to, path));
  for (const auto& [a, b] : lines) picture.DrawLine(a, b, kOutlinePaint, 6);
  for (const auto& [a, b] : lines) picture.DrawLine(a, b, kRoutePaint, 3);
  for (const Vec3 point : path.points) {
    if (plan.Shows(point)) picture.DrawDot(ToGround(point), kRoutePaint, 3);
  }
  for (const nav::PathLink& link : path.links) {
    if (plan.ShowsAnEnd(link.step.from, link.step.to)) DrawLink(picture, link.step, 5);
  }
  const auto drawEnd = [&](Vec3 end, Paint paint) {
    if (!plan.Shows(walkable.surface.FindNearestFree(end, walkable.agent).value_or(end))) return false;
    picture.DrawDot(ToGround(end), kOutlinePaint, 9);
    picture.DrawDot(ToGround(end), paint, 7);
    return true;
  };
  const bool showsStart = drawEnd(from, kStartPaint);
  const bool showsGoal = drawEnd(to, kErrorPaint);
  plan.AddRulersAndKey(picture);
  picture.AddToKey(showsStart ? kStartPaint : kNoPaint, showsStart ? "start" : "the start is on another floor");
  picture.AddToKey(showsGoal ? kErrorPaint : kNoPaint, showsGoal ? "goal" : "the goal is on another floor");
  const std::string status(ToString(path.status));
  if (path.points.empty()) {
    picture.AddToKey(kNoPaint, "no route: " + status);
  } else {
    picture.AddToKey(lines.empty() ? kNoPaint : kRoutePaint, status + ", " + LengthText(path));
  }
  return picture;
}

}  // namespace

WalkableSurface MeshRun::Bake() const {
  WalkableSurface walkable = BakeWalkableSurface(level, settings);
  if (!walkable.whyEmpty.empty()) throw InputError({level.file}, walkable.whyEmpty);
  return walkable;
}

nav::SurfacePathOptions MeshRun::PathOptions() const {
  return {.agent = settings.agent, .groundTolerance = groundTolerance, .partial = partial};
}

// A line between two turns may pass far above or below the ground, and would be cut at the wrong place.
std::vector<Vec3> MeshRun::PointsToDraw(nav::SurfacePathFinder& spare, const nav::Surface& surface, Vec3 from, Vec3 to,
                                        const nav::SurfacePath& path) const {
  if (!pngBelow) return path.points;
  nav::SurfacePathOptions options = PathOptions();
  options.groundTolerance = kDrawnGroundTolerance;
  return spare.FindPath(surface, from, to, options).points;
}

double PrintedLength(const nav::SurfacePath& path) {
  double length = 0;
  for (std::size_t i = 1; i < path.points.size(); ++i)
    length += glm::distance(AsPrinted(path.points[i - 1]), AsPrinted(path.points[i]));
  return ToMillimetre(length);
}

int RunMeshSearch(const MeshRun& run, Vec3 from, Vec3 to, Output output) {
  const WalkableSurface walkable = run.Bake();
  nav::SurfacePathFinder finder;
  const nav::SurfacePath& path = finder.FindPath(walkable.surface, from, to, run.PathOptions());
  if (!run.png.empty()) DrawMeshRoute(run, walkable, from, to, path).Save(run.png);
  if (output == Output::Json) {
    PrintRouteAsJson(path);
  } else {
    PrintRouteForPeople(path, ExplainRoute(run, walkable, from, to, path));
  }
  return path.status == nav::PathStatus::Found ? kExitSuccess : kExitNegative;
}

}  // namespace butai::tool
