#include "up_axis.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double3.hpp>

namespace butai::tool {
namespace {

// A lower mesh may be one wall of a kit.
constexpr float kMinSidewaysHeight = 8;
// An upright level usually has its base about this near to y = 0.
constexpr float kMaxBaseOffset = 2;

// The square metres that face along each axis.
struct FacingAreas {
  glm::dvec3 eitherWay{0};
  // Opposite faces cancel, as walls do, and floors with no underside remain.
  glm::dvec3 net{0};
};

FacingAreas MeasureFacingAreas(const collision::TriangleMesh& mesh) {
  constexpr float kMinCosine = 0.75f;
  FacingAreas areas;
  for (const collision::Triangle& triangle : mesh.Triangles()) {
    const Vec3 area = Cross(triangle.b - triangle.a, triangle.c - triangle.a) / 2.0f;
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(area[axis]) < kMinCosine * Length(area)) continue;
      areas.eitherWay[axis] += std::abs(area[axis]);
      areas.net[axis] += area[axis];
    }
  }
  return areas;
}

}  // namespace

bool LiesOnItsSide(const collision::TriangleMesh& mesh) {
  const collision::Aabb box = mesh.Bounds();
  const Vec3 size = box.high - box.low;
  if (size.y < kMinSidewaysHeight) return false;
  const auto [all, net] = MeasureFacingAreas(mesh);
  const bool standsOnAFloor = std::abs(box.low.y) <= kMaxBaseOffset && all.y > size.x * size.z / 2;
  const bool mostlyFacesZ = all.z > 2 * std::max(all.x, all.y);
  const bool hasFloorsFacingZ = std::abs(net.z) > std::max((all.x + all.y + all.z) / 8, 4 * std::abs(net.y));
  return !standsOnAFloor && (mostlyFacesZ || hasFloorsFacingZ);
}

}  // namespace butai::tool
