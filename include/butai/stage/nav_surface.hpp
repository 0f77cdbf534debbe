#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "butai/nav/surface.hpp"
#include "butai/nav/surface_path_finder.hpp"
#include "butai/stage/cell_area.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

namespace detail {
struct MapAccess;
}

/// How agents cross a link that a game adds to a NavSurface.
struct LinkCrossing {
  /// For a lift: the object with the collider that they ride. It must stop at both ends. It is left out of the bake.
  Handle<> platform{};
  /// The game moves the agent, from Agent::LinkEntered until it calls Agent::FinishLink.
  bool manual = false;
};

/// The floors of a 3D level, baked from the stage's static colliders and meshes. Agents of any size find their way over
/// it. Its own position plays no part.
class NavSurface final : public GameObject {
 public:
  /// It is baked when it is added, and again in the next tick, so colliders may be added before it or after.
  explicit NavSurface(const nav::SurfaceOptions& options = {}, Layers layers = kAllLayers)
      : options_(options), layers_(layers) {}

  /// Bakes again the parts where static colliders have come, gone or moved.
  /// Triggers, and colliders that have a Body or are carried by one, don't count.
  void Bake();
  /// The same, but a failure is returned. The bake of the next tick then doesn't report it again.
  /// @private
  nav::BakeResult TryBake();

  /// Sets the cost of the floor that lies in `area`: 1 to nav::kMaxCost, or nav::kWall. Later calls cover earlier ones.
  void SetCost(const collision::Shape& area, int cost) { surface_.SetCost(area, cost); }

  /// As for a CellMap: the floor is blocked wherever the object's collider is in each tick, for the agents that it
  /// would touch. These two calls act at once.
  void AddObstacle(Handle<> object);
  void RemoveObstacle(Handle<> object);

  nav::LinkId AddLink(const nav::Link& link, const LinkCrossing& crossing = {});
  /// An agent that is on the link already goes on to its end.
  void SetLinkEnabled(nav::LinkId link, bool enabled);
  void RemoveLink(nav::LinkId link);

  /// Searches at once.
  [[nodiscard]] nav::SurfacePath FindPath(Vec3 from, Vec3 to, const nav::SurfacePathOptions& options = {}) const;
  /// For all other queries.
  [[nodiscard]] const nav::Surface& GetSurface() const { return surface_; }

  /// Draws the floors and links that an agent can use, round the camera's target. Empty draws nothing.
  std::optional<nav::AgentProfile> drawFor{};

  void OnCreate() override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;

 private:
  friend struct detail::MapAccess;

  struct Obstacle {
    Handle<> object;
    nav::ObstacleId id = 0;
    std::optional<detail::Blocker> blocker{};
  };
  struct GameLink {
    nav::LinkId id = 0;
    nav::Link link;
    LinkCrossing crossing;
    bool isChecked = false;
    bool isEnabled = true;
    bool lacksPlatform = false;
  };

  nav::BakeResult BakeChanges();
  void Follow(Obstacle& obstacle);
  void MarkChanged(const collision::Aabb& box);
  void ShutLiftsWithoutPlatforms();
  void WarnOfLooseLinks();
  [[nodiscard]] navigation::MapView GetView() const;
  void FollowObstacles(detail::DueObstacles due);
  navigation::MapView Update(detail::DueObstacles due);

  nav::SurfaceOptions options_;
  Layers layers_;
  nav::Surface surface_;
  std::shared_ptr<const std::vector<detail::OwnedBlocker>> baked_;
  std::vector<Obstacle> obstacles_;  // By the object's id.
  std::vector<GameLink> links_;      // By id.
  std::optional<collision::Aabb> changed_;
  bool isBakeDue_ = true;
  bool hasReportedFailure_ = false;
};

}  // namespace butai
