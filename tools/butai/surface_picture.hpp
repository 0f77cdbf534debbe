// A walkable surface and its links, from above.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "butai/collision/triangle_mesh.hpp"
#include "picture.hpp"
#include "walkable_surface.hpp"

namespace butai::tool {

/// How closely a route must follow the ground for a plan to tell which floor it is on.
inline constexpr float kDrawnGroundTolerance = 0.1f;

/// Floors are coloured by height. Where they lie above each other, each has its own stripes.
class SurfacePlan {
 public:
  /// It refers to the mesh and the surface, which must outlive it.
  /// With `below`, it shows only the highest floor of each cell that is at or below that height.
  SurfacePlan(const collision::TriangleMesh& mesh, const WalkableSurface& walkable, std::optional<float> below);

  /// Gives the floors that can't be reached from this point a colour of their own.
  void MarkReachFrom(Vec3 start);

  /// False for a point that is above the cut, or under a floor that is shown.
  [[nodiscard]] bool Shows(Vec3 point) const;
  [[nodiscard]] bool ShowsAnEnd(Vec3 from, Vec3 to) const { return Shows(from) || Shows(to); }
  /// The lines of a route that are shown.
  [[nodiscard]] std::vector<std::pair<Vec2, Vec2>> ShownParts(std::span<const Vec3> route) const;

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

  [[nodiscard]] std::span<const Floor> FloorsAt(const std::vector<Floor>& floors, Vec2 point) const;
  [[nodiscard]] Vec3 CenterOf(const Floor& floor) const;
  /// The greatest height that is drawn.
  [[nodiscard]] float Top() const;
  void LeaveOutCeilings();
  void KeepHighestFloors(const std::vector<Floor>& cramped);
  void FindHeightRange();

  const collision::TriangleMesh& mesh_;
  const WalkableSurface& walkable_;
  std::optional<float> below_;
  float cellSize_;
  Vec2 origin_{};
  int width_ = 0;
  int depth_ = 0;
  std::vector<Floor> floors_;  // By column, and then by height.
  std::vector<Floor> tops_;    // With a cut, the highest floor of each column, even if the agent has no room on it.
  float lowest_ = 0;
  float highest_ = 0;
  bool showsReach_ = false;
  std::vector<nav::LinkStep> links_;
};

/// A line in the colour of its kind, with a dot where it ends.
void DrawLink(Picture& picture, const nav::LinkStep& link, float width);

}  // namespace butai::tool
