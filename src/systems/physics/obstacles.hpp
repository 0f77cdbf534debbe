// The convex pieces round one body: shapes and single triangles. All positions are relative to where the body began
// its move, so they are as exact far from the world's origin as near it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nearby.hpp"
#include "obstacle.hpp"

namespace butai::detail {

// Working memory, used again for each body.
struct ObstacleScratch {
  struct Candidate {
    const Obstacle* obstacle = nullptr;
    float earliestTime = 0;
  };

  std::vector<const StaticCollider*> colliders;
  std::vector<Obstacle> obstacles;
  std::vector<collision::Shape> shapes;
  std::vector<std::uint32_t> indices;
  std::vector<Candidate> candidates;
};

// Where an ObstacleSet finds its obstacles.
struct ObstacleSources {
  const BroadPhase& broadPhase;
  NearbyCache& nearbyCache;
  TriangleCache* triangleCache = nullptr;      // Null only while there is no mesh.
  const StaticCollider* groundBody = nullptr;  // One more collider, which is not in the broad phase.
  ObstacleScratch& scratch;
};

struct ObstacleHit : ObstacleContact {
  float fraction = 0;  // `distance` is what is left after this part of the motion.
};

// Which solid obstacles a query leaves out.
struct Ignored {
  bool moving = false;
  ObjectKey object{};
  // Obstacles of `crusher` that the shape overlaps by more than kCrushDepth as it starts, and those of other moving
  // colliders that it overlaps deeply.
  ObjectKey crusher{};
  // Every obstacle that the shape overlaps by more than kCrushDepth as it starts.
  bool overlapping = false;
};

// An overlap that can't be undone is left alone up to this depth. Beyond it, the body is crushed or buried.
inline constexpr float kCrushDepth = 0.01f;

class ObstacleSet {
 public:
  // `isSolid` is false for a trigger, which nothing blocks. `motion` only guides the caches.
  ObstacleSet(const ObstacleSources& sources, const ColliderFilter& filter, bool isSolid, bool listens, Vec3 origin,
              Vec3 motion)
      : sources_(sources), filter_(filter), origin_(origin), motion_(motion), isSolid_(isSolid), listens_(listens) {}

  // Makes sure that it also holds all that is in `box`. Each query does this for itself.
  void Cover(const collision::Aabb& box) {
    if (!isFilled_ || !Encloses(box_, box)) Fill(isFilled_ ? collision::Union(box_, box) : box);
  }
  // Puts the moving colliders where they are at this part of their motion. It may then hold no more than `box`.
  void SetTime(float time, const collision::Aabb& box) {
    time_ = time;
    if (hasMoving_) Fill(box);
  }
  void DropGroundBody() {
    sources_.groundBody = nullptr;
    Fill(box_);
  }
  // The colliders that it holds, in order of creation.
  [[nodiscard]] std::span<const StaticCollider* const> Colliders() const { return sources_.scratch.colliders; }
  [[nodiscard]] bool HasMoving() const { return hasMoving_; }

  // The solid obstacle that is nearest or most deeply overlapped, if it is nearer than `maxDistance`.
  // `accepts(collider)` chooses the colliders.
  template <class Accepts>
  std::optional<ObstacleContact> FindNearest(const MovingShape& shape, Vec3 position, float maxDistance,
                                             const Accepts& accepts) {
    std::optional<ObstacleContact> nearest;
    Cover(collision::Expand(shape.BoundsAt(position), std::max(maxDistance, 0.0f)));
    for (const Obstacle& obstacle : sources_.scratch.obstacles) {
      if (!MayBeWithin(obstacle, shape, position, maxDistance) || !obstacle.isSolid || !accepts(*obstacle.collider))
        continue;
      const ObstacleContact contact = Measure(obstacle, shape, position);
      if (contact.distance >= maxDistance) continue;
      nearest = contact;
      maxDistance = contact.distance;
    }
    return nearest;
  }
  // The first solid obstacle in the way. One that the shape would enter by less than a millimetre is not in the way,
  // so seams and the inner edges of a mesh never catch it.
  std::optional<ObstacleHit> Sweep(const MovingShape& shape, Vec3 position, Vec3 motion, const Ignored& ignored);
  // The normal of the first solid surface on a line. A solid in which the line starts doesn't count.
  std::optional<Vec3> Raycast(Vec3 from, Vec3 to, ObjectKey ignored = {});
  [[nodiscard]] bool IsInsideSolid(Vec3 point) const;

  // Both call report(contact) for obstacles where one of the two sides listens: the first for those within `distance`,
  // and the second for the triggers on the way. A mesh may be reported many times.
  template <class Report>
  void ReportTouching(const MovingShape& shape, Vec3 position, float distance, const Report& report) {
    Cover(collision::Expand(shape.BoundsAt(position), distance));
    if (!hasListener_) return;
    for (const Obstacle& obstacle : sources_.scratch.obstacles) {
      if (!Listens(obstacle) || !MayBeWithin(obstacle, shape, position, distance)) continue;
      if (const ObstacleContact contact = Measure(obstacle, shape, position); contact.distance <= distance)
        report(contact);
    }
  }
  template <class Report>
  void ReportCrossed(const MovingShape& shape, Vec3 position, Vec3 motion, const Report& report) {
    Cover(collision::Union(shape.BoundsAt(position), shape.BoundsAt(position + motion)));
    if (!hasListener_) return;
    for (const Obstacle& obstacle : sources_.scratch.obstacles) {
      if (obstacle.isSolid) continue;
      const collision::Shape start = shape.At(position);
      const auto hit = obstacle.shape == Obstacle::kIsTriangle
                           ? obstacle.triangle.Sweep(start, motion)
                           : collision::Sweep(start, motion, sources_.scratch.shapes[obstacle.shape]);
      if (hit && hit->fraction > 0) report(ObstacleContact{obstacle.collider, 0, hit->normal, hit->point});
    }
  }

 private:
  struct SweepQuery;

  void Fill(const collision::Aabb& box);
  void AddTriangles(const StaticCollider& collider, const collision::Aabb& worldBox, bool isSolid);
  [[nodiscard]] bool Listens(const Obstacle& obstacle) const { return listens_ || obstacle.collider->listens; }
  [[nodiscard]] static bool MayBeWithin(const Obstacle& obstacle, const MovingShape& shape, Vec3 position,
                                        float distance) {
    return std::max(GapToFace(obstacle, shape, position).distance,
                    GapBetween(obstacle.bounds, shape.BoundsAt(position))) <= distance;
  }
  [[nodiscard]] ObstacleContact Measure(const Obstacle& obstacle, const MovingShape& shape, Vec3 position) const;
  void SweepTriangleFace(const Obstacle& obstacle, SweepQuery& query) const;
  void SweepConvex(const Obstacle& obstacle, SweepQuery& query) const;

  ObstacleSources sources_;
  ColliderFilter filter_;
  Vec3 origin_;
  Vec3 motion_;
  collision::Aabb box_;
  float time_ = 0;
  bool isSolid_;
  bool listens_;
  bool isFilled_ = false;
  bool hasMoving_ = false;
  bool hasListener_ = false;
};

}  // namespace butai::detail
