#include "recast_peer.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace bench {
namespace {

using butai::Vec3;

constexpr float kCellSize = 0.3f;
constexpr float kCellHeight = 0.2f;
constexpr int kMinRegionArea = 8 * 8;
constexpr int kMergeRegionArea = 20 * 20;
constexpr float kMaxEdgeError = 1.3f;
constexpr int kMaxEdgeCells = 40;
constexpr int kMaxCorners = 6;
constexpr int kMaxPolygons = 256;
constexpr int kMaxSearchNodes = 2048;

void Require(bool worked) {
  if (!worked) throw std::runtime_error("Recast could not bake the mesh");
}

template <class T>
std::shared_ptr<T> Owned(T* made, void (*release)(T*)) {
  Require(made != nullptr);
  return {made, release};
}

}  // namespace

RecastPeer::RecastPeer(const butai::nav::Geometry& geometry, const butai::nav::SurfaceOptions& options,
                       const butai::nav::AgentProfile& agent)
    : mesh_(Owned(dtAllocNavMesh(), dtFreeNavMesh)), query_(Owned(dtAllocNavMeshQuery(), dtFreeNavMeshQuery)) {
  const auto triangles = static_cast<int>(geometry.triangles.size());
  const float* vertices = &geometry.triangles.front().a.x;
  std::vector<int> indices(3 * geometry.triangles.size());
  std::iota(indices.begin(), indices.end(), 0);
  const auto height = static_cast<int>(std::ceil(agent.height / kCellHeight));
  const auto climb = static_cast<int>(std::ceil(options.stepHeight / kCellHeight));

  rcContext context(false);
  Vec3 low{};
  Vec3 high{};
  int width = 0;
  int depth = 0;
  rcCalcBounds(vertices, 3 * triangles, &low.x, &high.x);
  rcCalcGridSize(&low.x, &high.x, kCellSize, &width, &depth);
  const auto solid = Owned(rcAllocHeightfield(), rcFreeHeightField);
  Require(rcCreateHeightfield(&context, *solid, width, depth, &low.x, &high.x, kCellSize, kCellHeight));
  std::vector<unsigned char> areas(geometry.triangles.size());
  rcMarkWalkableTriangles(&context, butai::Degrees(options.maxSlope), vertices, 3 * triangles, indices.data(),
                          triangles, areas.data());
  Require(
      rcRasterizeTriangles(&context, vertices, 3 * triangles, indices.data(), areas.data(), triangles, *solid, climb));
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);

  const auto open = Owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  Require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open));
  Require(rcErodeWalkableArea(&context, static_cast<int>(std::ceil(agent.radius / kCellSize)), *open));
  Require(rcBuildDistanceField(&context, *open) &&
          rcBuildRegions(&context, *open, 0, kMinRegionArea, kMergeRegionArea));
  const auto contours = Owned(rcAllocContourSet(), rcFreeContourSet);
  Require(rcBuildContours(&context, *open, kMaxEdgeError, kMaxEdgeCells, *contours));
  const auto polygons = Owned(rcAllocPolyMesh(), rcFreePolyMesh);
  Require(rcBuildPolyMesh(&context, *contours, kMaxCorners, *polygons));
  const auto detail = Owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  Require(rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * kCellSize, kCellHeight, *detail));

  std::fill_n(polygons->flags, polygons->npolys, 1);
  dtNavMeshCreateParams params{};
  params.verts = polygons->verts;
  params.vertCount = polygons->nverts;
  params.polys = polygons->polys;
  params.polyAreas = polygons->areas;
  params.polyFlags = polygons->flags;
  params.polyCount = polygons->npolys;
  params.nvp = polygons->nvp;
  params.detailMeshes = detail->meshes;
  params.detailVerts = detail->verts;
  params.detailVertsCount = detail->nverts;
  params.detailTris = detail->tris;
  params.detailTriCount = detail->ntris;
  params.walkableHeight = agent.height;
  params.walkableRadius = agent.radius;
  params.walkableClimb = options.stepHeight;
  rcVcopy(params.bmin, polygons->bmin);
  rcVcopy(params.bmax, polygons->bmax);
  params.cs = kCellSize;
  params.ch = kCellHeight;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  Require(dtCreateNavMeshData(&params, &data, &size));
  Require(dtStatusSucceed(mesh_->init(data, size, DT_TILE_FREE_DATA)));
  Require(dtStatusSucceed(query_->init(mesh_.get(), kMaxSearchNodes)));
}

RecastPeer::Ends RecastPeer::Locate(Vec3 from, Vec3 to) const {
  const dtQueryFilter filter;
  const Vec3 range(1);
  Ends ends;
  query_->findNearestPoly(&from.x, &range.x, &filter, &ends.fromPolygon, &ends.from.x);
  query_->findNearestPoly(&to.x, &range.x, &filter, &ends.toPolygon, &ends.to.x);
  return ends;
}

std::optional<float> RecastPeer::RouteLength(const Ends& ends) const {
  const dtQueryFilter filter;
  std::array<dtPolyRef, kMaxPolygons> polygons;
  int count = 0;
  query_->findPath(ends.fromPolygon, ends.toPolygon, &ends.from.x, &ends.to.x, &filter, polygons.data(), &count,
                   kMaxPolygons);
  if (count == 0 || polygons[count - 1] != ends.toPolygon) return std::nullopt;
  std::array<Vec3, kMaxPolygons> points;
  query_->findStraightPath(&ends.from.x, &ends.to.x, polygons.data(), count, &points[0].x, nullptr, nullptr, &count,
                           kMaxPolygons);
  float length = 0;
  for (int i = 1; i < count; ++i) length += butai::Distance(points[i - 1], points[i]);
  return length;
}

}  // namespace bench
