#include "obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace butai::detail {
namespace {

// A sweep looks for the first obstacle that the shape would enter this deeply, and then stops short of it. At that
// depth the normal is always of the face in front, and never of a seam.
constexpr float kSweepDepth = 0.001f;
// The same, beyond an overlap that the shape starts with.
constexpr float kExtraSweepDepth = 0.0002f;
// A motion that ends less deep than this is free.
constexpr float kSweepTolerance = 1e-5f;
// Motion at a smaller angle than this to a surface, in radians, is parallel to it.
constexpr float kParallelSweepAngle = 2e-5f;
// A hit on the edge of a triangle is a hit on its face, if the shape is then within this many sweep depths of its
// plane.
constexpr float kFaceDepths = 4;
constexpr int kMaxAdvancements = 24;
// Covers the rounding of a box that is taken to the world's coordinates.
constexpr float kFillMargin = 0.005f;

}  // namespace

void ObstacleSet::Fill(const collision::Aabb& box) {
  ObstacleScratch& scratch = sources_.scratch;
  box_ = box;
  isFilled_ = true;
  const collision::Aabb worldBox = collision::Expand({box.low + origin_, box.high + origin_}, kFillMargin);
  scratch.colliders.clear();
  const auto consider = [&](const StaticCollider& collider) {
    if (filter_.Accepts(collider) && ((isSolid_ && !collider.trigger) || listens_ || collider.listens))
      scratch.colliders.push_back(&collider);
  };
  ForEachNearby(sources_.broadPhase, sources_.nearbyCache, worldBox, motion_, consider);
  if (sources_.groundBody != nullptr) scratch.colliders.push_back(sources_.groundBody);
  if (scratch.colliders.size() > 1) {
    std::ranges::sort(scratch.colliders, {}, [](const StaticCollider* collider) { return collider->object.id; });
  }

  scratch.obstacles.clear();
  scratch.shapes.clear();
  hasMoving_ = false;
  hasListener_ = listens_;
  for (const StaticCollider* collider : scratch.colliders) {
    hasMoving_ = hasMoving_ || collider->isMoving;
    hasListener_ = hasListener_ || collider->listens;
    const bool isSolid = isSolid_ && !collider->trigger;
    if (collider->mesh != nullptr) {
      AddTriangles(*collider, worldBox, isSolid);
      continue;
    }
    collision::Shape& shape = scratch.shapes.emplace_back(collider->ShapeAt(time_));
    shape.center -= origin_;
    scratch.obstacles.emplace_back(*collider, isSolid, collision::Bounds(shape),
                                   static_cast<std::uint32_t>(scratch.shapes.size() - 1));
  }
}

void ObstacleSet::AddTriangles(const StaticCollider& collider, const collision::Aabb& worldBox, bool isSolid) {
  const Transform place = collider.PlaceAt(time_);
  const collision::Aabb localBox = PlacedMesh{collider.mesh, place}.ToLocal(worldBox);
  const Transform toBody{place.position - origin_, place.rotation, place.scale};
  ObstacleScratch& scratch = sources_.scratch;
  const std::span<const collision::Triangle> triangles = collider.mesh->Triangles();
  const std::span<const std::uint32_t> cached = sources_.triangleCache->Find(collider, localBox, motion_);
  if (scratch.indices.size() < cached.size()) scratch.indices.resize(cached.size());
  std::size_t count = 0;
  for (const std::uint32_t index : cached) {
    scratch.indices[count] = index;
    count += GapBetween(triangles[index].Bounds(), localBox) <= 0 ? 1 : 0;
  }
  const bool isOnlyShifted = place.rotation == kNoRotation && place.scale == 1;
  const auto placeCorner = [&](Vec3 corner) { return isOnlyShifted ? corner + toBody.position : toBody.Apply(corner); };
  for (const std::uint32_t index : std::span(scratch.indices).first(count)) {
    const collision::Triangle& local = triangles[index];
    scratch.obstacles.emplace_back(
        collider, isSolid, collision::Triangle{placeCorner(local.a), placeCorner(local.b), placeCorner(local.c)});
  }
}

ObstacleContact ObstacleSet::Measure(const Obstacle& obstacle, const MovingShape& shape, Vec3 position) const {
  const collision::Proximity proximity = obstacle.shape == Obstacle::kIsTriangle
                                             ? MeasureTriangle(obstacle, shape, position)
                                             : MeasureShape(sources_.scratch.shapes[obstacle.shape], shape, position);
  return {obstacle.collider, proximity.distance, proximity.normal, proximity.point};
}

struct ObstacleSet::SweepQuery {
  const MovingShape& shape;
  Vec3 position;
  Vec3 motion;
  const Ignored& ignored;
  float minClosing = kParallelSweepAngle * Length(motion);
  // When the shape would be kSweepDepth inside the first obstacle. It may be after the end of the motion.
  float firstTime = std::numeric_limits<float>::infinity();
  std::optional<ObstacleHit> first{};

  // Whether a plane that is `distance` away at `time` keeps the whole motion clear of what lies behind it.
  [[nodiscard]] bool IsClear(float distance, float closing, float time, float startDistance) const {
    return closing <= minClosing || distance - closing * (1 - time) >= std::min(startDistance, 0.0f) - kSweepTolerance;
  }
  [[nodiscard]] float TargetDistance(float startDistance) const {
    return std::min(-kSweepDepth, startDistance - kExtraSweepDepth);
  }
  // `contact` is as it was at `time`.
  void Accept(const ObstacleContact& contact, float closing, float time, float deepTime) {
    const float fraction = std::clamp(time + contact.distance / closing, 0.0f, 1.0f);
    firstTime = deepTime;
    first = {{contact.collider, contact.distance - closing * (fraction - time), contact.normal, contact.point},
             fraction};
  }
  [[nodiscard]] bool IgnoresOverlap(const ObstacleContact& start) const {
    if (-start.distance <= kCrushDepth) return false;
    return ignored.overlapping || start.collider->object == ignored.crusher ||
           (ignored.crusher.id != 0 && start.collider->hasEverMoved && -start.distance > shape.InnerRadius() / 2);
  }
};

// Most triangles are settled by their plane alone: the shape stays clear of it, or meets it over the face.
void ObstacleSet::SweepTriangleFace(const Obstacle& obstacle, SweepQuery& query) const {
  const FaceGap gap = GapToFace(obstacle, query.shape, query.position);
  float earliestTime = 0;
  if (gap.distance > -kSweepDepth / 2) {
    const float closing = -Dot(gap.normal, query.motion);
    if (query.IsClear(gap.distance, closing, 0, gap.distance)) return;
    earliestTime = (gap.distance + kSweepDepth) / closing;
    if (earliestTime >= query.firstTime) return;
    const float time = std::max(0.0f, gap.distance / closing);
    const Vec3 point = query.position + query.motion * time + query.shape.Support(-gap.normal);
    if (obstacle.hasFace && obstacle.IsOverFace(point + query.motion * (earliestTime - time))) {
      query.Accept({obstacle.collider, gap.distance, gap.normal, point}, closing, 0, earliestTime);
      return;
    }
    // Triangles in one plane need no more work, though rounding gives each its own time.
    earliestTime += collision::kTouchDistance / closing;
  }
  sources_.scratch.candidates.push_back({&obstacle, earliestTime});
}

// Conservative advancement. The distance between convex shapes is convex in time, so no step passes the target.
void ObstacleSet::SweepConvex(const Obstacle& obstacle, SweepQuery& query) const {
  ObstacleContact contact = Measure(obstacle, query.shape, query.position);
  if (query.IgnoresOverlap(contact)) return;
  const float startDistance = contact.distance;
  const float target = query.TargetDistance(startDistance);
  const float accuracy = (std::min(startDistance, 0.0f) - target) / 4;
  float time = 0;
  for (int step = 0;; ++step) {
    const float closing = -Dot(contact.normal, query.motion);
    if (query.IsClear(contact.distance, closing, time, startDistance)) return;
    const float deepTime = time + (contact.distance - target) / closing;
    if (deepTime >= query.firstTime) return;
    if (contact.distance - target <= accuracy || step == kMaxAdvancements) {
      // The corner of a box meets the edge between two triangles of a wall as soon as it meets the wall.
      if (obstacle.shape == Obstacle::kIsTriangle) {
        const FaceGap gap = GapToFace(obstacle, query.shape, query.position);
        const float faceClosing = -Dot(gap.normal, query.motion);
        if (faceClosing > query.minClosing && gap.distance > -kSweepDepth &&
            gap.distance - faceClosing * deepTime > -kFaceDepths * kSweepDepth) {
          query.Accept({obstacle.collider, gap.distance, gap.normal, contact.point}, faceClosing, 0, deepTime);
          return;
        }
      }
      query.Accept(contact, closing, time, deepTime);
      return;
    }
    time = deepTime;
    contact = Measure(obstacle, query.shape, query.position + query.motion * time);
  }
}

std::optional<ObstacleHit> ObstacleSet::Sweep(const MovingShape& shape, Vec3 position, Vec3 motion,
                                              const Ignored& ignored) {
  const collision::Aabb path = collision::Union(shape.BoundsAt(position), shape.BoundsAt(position + motion));
  Cover(path);
  SweepQuery query{shape, position, motion, ignored};
  std::vector<ObstacleScratch::Candidate>& candidates = sources_.scratch.candidates;
  candidates.clear();
  // Listed without branches, which would be mispredicted: those that neither their box nor their plane keeps clear.
  const std::vector<Obstacle>& obstacles = sources_.scratch.obstacles;
  std::vector<std::uint32_t>& indices = sources_.scratch.indices;
  if (indices.size() < obstacles.size()) indices.resize(obstacles.size());
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < obstacles.size(); ++index) {
    const FaceGap gap = GapToFace(obstacles[index], shape, position);
    const float endGap = std::min(gap.distance, gap.distance + Dot(gap.normal, motion));
    indices[count] = index;
    count += std::max(GapBetween(obstacles[index].bounds, path), endGap) < -kSweepTolerance ? 1 : 0;
  }
  for (const std::uint32_t index : std::span(indices).first(count)) {
    const Obstacle& obstacle = obstacles[index];
    if (!obstacle.isSolid) continue;
    if ((ignored.moving && obstacle.collider->isMoving) || obstacle.collider->object == ignored.object) continue;
    if (obstacle.shape == Obstacle::kIsTriangle) {
      SweepTriangleFace(obstacle, query);
    } else {
      candidates.push_back({&obstacle, 0});
    }
  }
  for (const ObstacleScratch::Candidate& candidate : candidates) {
    if (candidate.earliestTime >= query.firstTime) continue;
    // What the shape can't enter deeply before the first hit so far needs no exact test.
    if (query.first &&
        GapBetween(candidate.obstacle->bounds,
                   collision::Union(shape.BoundsAt(position), shape.BoundsAt(position + motion * query.firstTime))) >
            -kSweepDepth / 2)
      continue;
    SweepConvex(*candidate.obstacle, query);
  }
  return query.first;
}

std::optional<Vec3> ObstacleSet::Raycast(Vec3 from, Vec3 to, ObjectKey ignored) {
  const collision::Aabb path = collision::Union({from, from}, {to, to});
  Cover(path);
  std::optional<collision::Hit> first;
  for (const Obstacle& obstacle : sources_.scratch.obstacles) {
    if (!obstacle.isSolid || obstacle.collider->object == ignored || !collision::Overlaps(obstacle.bounds, path))
      continue;
    const auto hit = obstacle.shape == Obstacle::kIsTriangle
                         ? obstacle.triangle.Raycast(from, to)
                         : collision::Raycast(from, to, sources_.scratch.shapes[obstacle.shape]);
    if (hit && hit->fraction > 0 && (!first || hit->fraction < first->fraction)) first = hit;
  }
  return first ? std::optional(first->normal) : std::nullopt;
}

bool ObstacleSet::IsInsideSolid(Vec3 point) const {
  return std::ranges::any_of(sources_.scratch.obstacles, [&](const Obstacle& obstacle) {
    return obstacle.isSolid && obstacle.shape != Obstacle::kIsTriangle &&
           collision::Measure(collision::Shape::Sphere(point, 0), sources_.scratch.shapes[obstacle.shape]).distance <=
               collision::kTouchDistance;
  });
}

}  // namespace butai::detail
