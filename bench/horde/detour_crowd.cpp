#include "detour_crowd.hpp"

#include <DetourNavMeshBuilder.h>

#include <array>
#include <chrono>
#include <stdexcept>

namespace bench {
namespace {

constexpr float kRadius = 0.4f;

// One polygon, which is the cheapest mesh that Detour could be given.
void MakeSquare(dtNavMesh& mesh, float side) {
  constexpr unsigned short kBorder = 0x800F;
  const auto end = static_cast<unsigned short>(side);
  const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, end, end, 0, end, end, 0, 0};
  const std::array<unsigned short, 8> polygon{0, 1, 2, 3, kBorder, kBorder, kBorder, kBorder};
  const unsigned short flags = 1;
  const unsigned char area = 1;
  dtNavMeshCreateParams params{};
  params.verts = corners.data();
  params.vertCount = 4;
  params.polys = polygon.data();
  params.polyFlags = &flags;
  params.polyAreas = &area;
  params.polyCount = 1;
  params.nvp = 4;
  params.bmax[0] = params.bmax[2] = side;
  params.bmax[1] = params.cs = params.ch = params.walkableHeight = 1;
  params.walkableRadius = kRadius;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA))) {
    throw std::runtime_error("Detour could not make its mesh");
  }
}

// The ranges are those of Recast's own demo.
dtCrowdAgentParams AgentParams() {
  dtCrowdAgentParams params{};
  params.radius = kRadius;
  params.height = 2 * kRadius;
  params.maxAcceleration = 30;
  params.maxSpeed = 4;
  params.collisionQueryRange = 12 * kRadius;
  params.pathOptimizationRange = 30 * kRadius;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
  return params;
}

}  // namespace

DetourScene::DetourScene(float side, const std::vector<butai::Vec3>& starts, butai::Vec3 goal) {
  MakeSquare(mesh_, side);
  if (!crowd_.init(static_cast<int>(starts.size()), kRadius, &mesh_)) throw std::runtime_error("DetourCrowd failed");
  const dtCrowdAgentParams params = AgentParams();
  const dtPolyRef square = mesh_.getPolyRefBase(mesh_.getTileAt(0, 0, 0));
  for (const butai::Vec3 start : starts) {
    const butai::Vec3 floor = butai::Flatten(start);
    crowd_.requestMoveTarget(crowd_.addAgent(&floor.x, &params), square, &goal.x);
  }
}

double DetourScene::Step() {
  const auto begin = std::chrono::steady_clock::now();
  crowd_.update(1.0f / 60, nullptr);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begin).count();
}

std::vector<butai::Vec3> DetourScene::Positions() {
  std::vector<butai::Vec3> positions;
  for (int index = 0; index < crowd_.getAgentCount(); ++index) {
    const float* at = crowd_.getAgent(index)->npos;
    positions.emplace_back(at[0], at[1], at[2]);
  }
  return positions;
}

}  // namespace bench
