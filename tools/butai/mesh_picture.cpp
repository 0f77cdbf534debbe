#include "mesh_picture.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "text/numbers.hpp"

namespace butai::tool {
namespace {

constexpr Paint kSteepPaint{0x2F3542};
// The cosine of 50 degrees, the steepest slope that counts as a floor.
constexpr float kMinFloorNormalY = 0.64f;

// From blue at the lowest, at 0, to cream at the highest, at 1.
Paint PaintForHeight(float part) {
  const auto mix = [&](float low, float high) {
    return static_cast<std::uint32_t>(Lerp(low, high, std::clamp(part, 0.0f, 1.0f)));
  };
  return {mix(96, 245) << 16 | mix(140, 232) << 8 | mix(190, 190)};
}

// Zero for a triangle with no area.
Vec3 NormalOf(const collision::Triangle& triangle) {
  return Normalize(Cross(triangle.b - triangle.a, triangle.c - triangle.a));
}

float MeanHeight(const collision::Triangle& triangle) { return (triangle.a.y + triangle.b.y + triangle.c.y) / 3; }

// A mesh in which nothing faces up is wound the other way.
float UpwardSign(const collision::TriangleMesh& mesh) {
  const auto facesUp = [](const collision::Triangle& triangle) { return NormalOf(triangle).y >= kMinFloorNormalY; };
  return std::ranges::any_of(mesh.Triangles(), facesUp) ? 1 : -1;
}

// The corners of the part that is no higher than `top`, seen from above.
std::vector<Vec2> CornersBelow(const collision::Triangle& triangle, float top) {
  std::vector<Vec2> corners;
  Vec3 last = triangle.c;
  for (const Vec3 next : {triangle.a, triangle.b, triangle.c}) {
    if ((last.y <= top) != (next.y <= top))
      corners.push_back(ToGround(last + (next - last) * ((top - last.y) / (next.y - last.y))));
    if (next.y <= top) corners.push_back(ToGround(next));
    last = next;
  }
  return corners;
}

collision::Aabb BoundsBelow(const collision::TriangleMesh& mesh, float top) {
  collision::Aabb box = mesh.Bounds();
  box.high.y = std::min(box.high.y, top);
  return box;
}

}  // namespace

Ceilings::Ceilings(const collision::TriangleMesh& mesh) : mesh_(mesh), up_(UpwardSign(mesh)) {}

bool Ceilings::IsAt(Vec3 point, float range) const {
  std::vector<std::uint32_t> near;
  mesh_.Query({point - kUp * range, point + kUp * range}, near);
  const auto faces = [&](float sign) {
    return std::ranges::any_of(
        near, [&](std::uint32_t index) { return NormalOf(mesh_.Triangles()[index]).y * sign >= kMinFloorNormalY; });
  };
  return faces(-up_) && !faces(up_);
}

void DrawMesh(Picture& picture, const collision::TriangleMesh& mesh, float top) {
  const auto triangles = mesh.Triangles();
  const float up = UpwardSign(mesh);
  std::vector<std::pair<float, std::size_t>> lowestFirst;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const Vec3 normal = NormalOf(triangles[i]);
    if (normal != Vec3(0) && normal.y * up > -kMinFloorNormalY) lowestFirst.emplace_back(MeanHeight(triangles[i]), i);
  }
  std::sort(lowestFirst.begin(), lowestFirst.end());

  const collision::Aabb box = BoundsBelow(mesh, top);
  for (const auto& [height, index] : lowestFirst) {
    const collision::Triangle& triangle = triangles[index];
    const std::vector<Vec2> corners = CornersBelow(triangle, top);
    const bool isFloor = NormalOf(triangle).y * up >= kMinFloorNormalY;
    picture.DrawPolygon(
        corners, isFloor ? PaintForHeight((height - box.low.y) / std::max(box.high.y - box.low.y, 1.0f)) : kSteepPaint);
    for (std::size_t i = 0; i < corners.size() && !isFloor; ++i)
      picture.DrawLine(corners[i], corners[(i + 1) % corners.size()], kSteepPaint, 2);
  }
}

void AddMeshToKey(Picture& picture, const collision::TriangleMesh& mesh, float top) {
  const collision::Aabb box = BoundsBelow(mesh, top);
  const auto label = [](float height) { return "floor at y = " + text::FormatNumber(std::round(height * 10) / 10); };
  picture.AddToKey(PaintForHeight(0), label(box.low.y));
  if (box.high.y - box.low.y >= 1) picture.AddToKey(PaintForHeight(1), label(box.high.y));
  picture.AddToKey(kSteepPaint, "too steep to walk on");
}

}  // namespace butai::tool
