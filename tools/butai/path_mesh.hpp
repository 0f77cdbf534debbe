// butai path on a mesh: one search, or one for each line of a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/nav/surface_path_finder.hpp"
#include "command.hpp"
#include "pairs.hpp"
#include "walkable_surface.hpp"

namespace butai::tool {

/// A route gets a point wherever the ground would leave it by more than this. With less, routes over rough hills are
/// measured some 2 to 4% longer than by tools that join only the turns, and lengths can't be compared.
inline constexpr float kDefaultGroundTolerance = 3;

struct MeshRun {
  const level::Level& level;
  SurfaceSettings settings;
  float groundTolerance = kDefaultGroundTolerance;
  bool partial = false;
  std::string png;
  std::optional<float> pngBelow;

  /// Throws InputError if nothing is walkable.
  [[nodiscard]] WalkableSurface Bake() const;
  [[nodiscard]] nav::SurfacePathOptions PathOptions() const;
  /// The points to draw for a route that was found between `from` and `to`.
  [[nodiscard]] std::vector<Vec3> PointsToDraw(nav::SurfacePathFinder& spare, const nav::Surface& surface, Vec3 from,
                                               Vec3 to, const nav::SurfacePath& path) const;
};

/// Of the points as the tool prints them, to the millimetre.
double PrintedLength(const nav::SurfacePath& path);

/// Each prints the outcome, and returns the exit status.
int RunMeshSearch(const MeshRun& run, Vec3 from, Vec3 to, Output output);
int RunPairs(const MeshRun& run, const std::string& file, const std::vector<PointPair>& pairs, Output output);

}  // namespace butai::tool
