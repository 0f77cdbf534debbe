// A walkable surface and its links, from above.
#pragma once

#include <vector>

#include "butai/collision/triangle_mesh.hpp"
#include "picture.hpp"
#include "walkable_surface.hpp"

namespace butai::tool {

/// Floors are coloured by height. Where they lie above each other, each has its own stripes.
class SurfacePlan {
 public:
  /// It refers to the mesh and the surface, which must outlive it.
  SurfacePlan(const collision::TriangleMesh& mesh, const WalkableSurface& walkable);

  /// Gives the floors that can't be reached from this point a colour of their own.
  void MarkReachFrom(Vec3 start);

  /// A new picture of the mesh, with the surface on it.
  [[nodiscard]] Picture DrawWithMesh() const;
  void Draw(Picture& picture) const;
  /// The key gets the lines for both the mesh and the surface.
  void AddRulersAndKey(Picture& picture) const;

 private:
  struct Floor {
    int column = 0;  // Counted row by row.
    float height = 0;
    std::uint32_t region = 0;
    bool isCutOff = false;
  };

  void LeaveOutCeilings();
  void FindHeightRange();

  const collision::TriangleMesh& mesh_;
  const WalkableSurface& walkable_;
  float cellSize_;
  Vec2 origin_{};
  int width_ = 0;
  int depth_ = 0;
  std::vector<Floor> floors_;  // By column, and then by height.
  float lowest_ = 0;
  float highest_ = 0;
  bool showsReach_ = false;
  std::vector<nav::LinkStep> links_;
};

/// A line in the colour of its kind, with a dot where it ends.
void DrawLink(Picture& picture, const nav::LinkStep& link, float width);

}  // namespace butai::tool
