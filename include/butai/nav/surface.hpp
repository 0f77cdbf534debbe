// Everything here is in metres, with Y up. A point on a surface is where an agent's feet are.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/collision/triangle.hpp"
#include "butai/math/scalar.hpp"
#include "butai/nav/grid.hpp"
#include "butai/nav/link.hpp"

namespace butai::nav {

/// The most cells that a surface may cover, seen from above. No side may have more than kMaxSide.
/// @private
inline constexpr std::int64_t kMaxSurfaceCells = std::int64_t{1} << 23;

struct SurfaceOptions {
  /// Smaller cells find narrower gaps, and take more time and memory.
  float cellSize = 0.25f;
  /// The most that any agent can climb.
  float stepHeight = 0.3f;
  /// It must be no more than that of the bodies that walk there.
  float maxSlope = Radians(50);
  /// Agents drop from ledges up to this high.
  float dropHeight = 0;
  /// They jump over gaps up to this wide.
  float jumpDistance = 0;
  /// They jump onto ledges up to this high.
  float jumpHeight = 0;
  /// What each such drop or jump costs beyond its distance and height, in metres of walking.
  float linkCost = 1;
};

/// What a surface or an obstacle is made from.
struct Geometry {
  /// Both sides of a triangle are alike.
  std::vector<collision::Triangle> triangles{};
  /// These are solid inside.
  std::vector<collision::Shape> shapes{};
};

/// What a route depends on. The radius is rounded up in steps of a fifth of a cell, and the height of two fifths.
struct AgentProfile {
  float radius = 0.4f;
  float height = 1.8f;
  LinkKinds links = kAllLinks;
  /// It takes steps up to the least of this, the surface's own limit, and half of its height if it has any.
  float stepHeight = std::numeric_limits<float>::infinity();
};

/// Why a bake failed.
enum class BakeProblem : std::uint8_t { NoProblem, BadOption, BadGeometry, TooLarge, NothingWalkable };

/// True if the bake worked.
struct [[nodiscard]] BakeResult {
  BakeProblem problem = BakeProblem::NoProblem;
  /// What is wrong, and what to change.
  std::string message{};

  explicit operator bool() const { return problem == BakeProblem::NoProblem; }
};

/// One cell of one floor, as one agent sees it.
struct SurfaceCell {
  Vec3 center{};
  /// kWall where the agent has no room.
  int cost = kWall;
  /// Equal for the cells between which it can walk with no link. Meaningless where it has no room.
  std::uint32_t region = 0;
};

/// Names an obstacle of a surface. It is never 0.
using ObstacleId = std::uint32_t;

namespace detail {
class SurfaceData;
}

/// The floors of a 3D level, for agents of any radius and height. Answers depend only on what it holds now.
/// Copies share all that neither has changed. Any number of threads may use a surface that none is editing.
class Surface {
 public:
  /// It has no floor until it is baked.
  Surface();
  Surface(const Surface& other) = default;
  Surface& operator=(const Surface& other) = default;
  ~Surface() = default;

  /// Finds all the floors again, and keeps the costs, obstacles and links. A bake that fails changes nothing.
  BakeResult Bake(const Geometry& geometry, const SurfaceOptions& options = {});
  /// Bakes again only where `changed` lies, seen from above. That box must hold both the old and the new place of all
  /// that has changed. If it is within Bounds, `geometry` needs only what lies within RebakeMargin of it. Otherwise
  /// the whole surface is baked again, and `geometry` must be whole.
  BakeResult Rebake(const Geometry& geometry, const collision::Aabb& changed);
  [[nodiscard]] float RebakeMargin() const;

  [[nodiscard]] const SurfaceOptions& Options() const;
  /// The box that the cells cover. It is a little wider than the geometry.
  [[nodiscard]] collision::Aabb Bounds() const;
  /// Rises with each edit that may change an answer.
  [[nodiscard]] std::uint64_t Revision() const;
  /// A digest of the floors, costs, obstacles and links, the same on every machine.
  /// @private
  [[nodiscard]] std::uint64_t Hash() const;

  /// Sets the cost of the floor that lies in `area`: 1 to kMaxCost, or kWall. Later calls cover earlier ones.
  void SetCost(const collision::Shape& area, int cost);

  /// An obstacle blocks the floor for the agents that it would touch. It is never walked on.
  ObstacleId AddObstacle(Geometry geometry);
  void MoveObstacle(ObstacleId obstacle, Geometry geometry);
  void RemoveObstacle(ObstacleId obstacle);

  LinkId AddLink(const Link& link);
  void SetLinkEnabled(LinkId link, bool enabled);
  void RemoveLink(LinkId link);

  /// The nearest place within `range` where the agent can stand. It prefers the floor that is under the point.
  [[nodiscard]] std::optional<Vec3> FindNearestFree(Vec3 point, const AgentProfile& agent = {}, float range = 1) const;
  /// True if a search would answer Found. Does no search.
  [[nodiscard]] bool IsReachable(Vec3 from, Vec3 to, const AgentProfile& agent = {}) const;
  /// True if the agent can walk from one point to the other in a line that is straight when seen from above.
  [[nodiscard]] bool IsClear(Vec3 from, Vec3 to, const AgentProfile& agent = {}) const;

  /// The square metres in which the agent's centre can be.
  [[nodiscard]] float WalkableArea(const AgentProfile& agent = {}) const;
  /// The cells whose centres lie in `box`.
  [[nodiscard]] std::vector<SurfaceCell> Cells(const collision::Aabb& box, const AgentProfile& agent = {}) const;
  /// The links that the agent can use now, once for each direction.
  [[nodiscard]] std::vector<LinkStep> Links(const AgentProfile& agent = {}) const;

  /// Builds or updates the tables for a profile now, which its next query would otherwise do.
  void Prepare(const AgentProfile& agent = {}) const;

 private:
  friend class detail::SurfaceData;

  detail::SurfaceData& Edit();

  std::shared_ptr<detail::SurfaceData> data_;
};

}  // namespace butai::nav
