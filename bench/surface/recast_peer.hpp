// Recast and Detour, at the settings of their demo's single mesh, but for the agent that Butai is given.
#pragma once

#include <butai/nav_surface.hpp>
#include <memory>
#include <optional>

class dtNavMesh;       // NOLINT(readability-identifier-naming)
class dtNavMeshQuery;  // NOLINT(readability-identifier-naming)

namespace bench {

class RecastPeer {
 public:
  RecastPeer(const butai::nav::Geometry& geometry, const butai::nav::SurfaceOptions& options,
             const butai::nav::AgentProfile& agent);

  /// The ends of a query, already on their polygons: Detour is not charged for finding those.
  struct Ends {
    butai::Vec3 from{};
    butai::Vec3 to{};
    unsigned fromPolygon = 0;
    unsigned toPolygon = 0;
  };
  [[nodiscard]] Ends Locate(butai::Vec3 from, butai::Vec3 to) const;
  /// By findPath and findStraightPath. Empty if the route doesn't reach the goal.
  [[nodiscard]] std::optional<float> RouteLength(const Ends& ends) const;

 private:
  std::shared_ptr<dtNavMesh> mesh_;
  std::shared_ptr<dtNavMeshQuery> query_;
};

}  // namespace bench
