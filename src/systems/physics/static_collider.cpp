#include "static_collider.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

// At least the rate at which a blend of two rotations turns, in radians for the whole blend.
float MaxTurnRate(Quat from, Quat to) {
  const Quat turn = to * Inverse(from);
  return from == to ? 0 : 2 * Length(Vec3(turn.x, turn.y, turn.z)) * (2 - std::abs(turn.w));
}

collision::Aabb BoundsAt(const StaticCollider& collider, float time) {
  return collider.mesh != nullptr ? PlacedMesh{collider.mesh, collider.PlaceAt(time)}.Bounds()
                                  : collision::Bounds(collider.ShapeAt(time));
}

void AddMotion(StaticCollider& collider) {
  collider.isMoving = true;
  collider.pushes = Distance(collider.previousPlace.position, collider.place.position) <= kMaxPushDistance;
  const Vec3 pivot = collider.place.position;
  const float radius = Distance(pivot, (collider.bounds.low + collider.bounds.high) / 2.0f) +
                       Distance(collider.bounds.low, collider.bounds.high) / 2;
  // A point that turns bulges out from the line between its two ends.
  const float turn = MaxTurnRate(collider.previousPlace.rotation, collider.place.rotation);
  collider.bounds =
      collision::Expand(collision::Union(collider.bounds, BoundsAt(collider, 0)), radius * std::min(1.0f, turn * turn));
}

}  // namespace

Transform StaticCollider::PlaceAt(float time) const {
  if (isMoving && time <= 0) return previousPlace;
  if (!pushes || time >= 1) return place;
  return {
      Lerp(previousPlace.position, place.position, time),
      previousPlace.rotation == place.rotation ? place.rotation : Lerp(previousPlace.rotation, place.rotation, time),
      Lerp(previousPlace.scale, place.scale, time)};
}

collision::Shape StaticCollider::ShapeAt(float time) const {
  if (!isMoving) return shape;
  const Transform at = PlaceAt(time);
  const float growth = at.scale == place.scale || place.scale == 0 ? 1 : std::abs(at.scale / place.scale);
  return {shape.kind, at.position, at.rotation, shape.halfSize * growth, shape.radius * growth};
}

Vec3 StaticCollider::Displacement(Vec3 point, float from, float to) const {
  const Transform start = PlaceAt(from);
  const Transform end = PlaceAt(to);
  const Vec3 shift = end.position - start.position;
  if (start.rotation == end.rotation) return shift;
  const Vec3 arm = point - start.position;
  return shift + (end.rotation * (Inverse(start.rotation) * arm) - arm);
}

Quat StaticCollider::YawBetween(float from, float to) const {
  const Quat turn = PlaceAt(to).rotation * Inverse(PlaceAt(from).rotation);
  const Vec2 yaw = Normalize(Vec2(turn.w, turn.y));
  return previousPlace.rotation == place.rotation || yaw == Vec2(0) ? kNoRotation : Quat(yaw.x, 0, yaw.y, 0);
}

float StaticCollider::MaxTravelNear(Vec3 point, float radius) const {
  if (!pushes) return 0;
  const float shift = Distance(previousPlace.position, place.position);
  const float arm = Distance(point, place.position) + shift + radius;
  const float largerScale = std::max(std::abs(previousPlace.scale), std::abs(place.scale));
  const float growth = largerScale > 0 ? 2 * std::abs(place.scale - previousPlace.scale) / largerScale : 0;
  return shift + arm * (MaxTurnRate(previousPlace.rotation, place.rotation) + growth);
}

std::optional<ColliderSource> ReadColliderSource(const World& world, Slot slot, const ColliderPose* previous) {
  std::optional<ColliderSource> source(std::in_place);
  if (const Collider* collider = world.Pool<Collider>().Find(slot)) {
    if (!collider->enabled || !world.IsActive(slot)) return std::nullopt;
    source->collider = *collider;
    source->isBody = IsDynamic(world, slot);
  } else if (WorldMeshOf(world, slot)) {
    const MeshCollider& mesh = world.Pool<MeshCollider>()[slot];
    source->collider = {.layer = mesh.layer, .meets = mesh.meets};
    source->mesh = mesh.mesh;
  } else {
    return std::nullopt;
  }
  ColliderPose& pose = source->pose;
  pose = {world.KeyAt(slot), world.WorldTransform(slot), world.CountTeleports(slot)};
  const bool isContinuous =
      previous != nullptr && previous->object == pose.object && previous->teleports == pose.teleports;
  source->previousPlace = isContinuous ? previous->place : pose.place;
  pose.hasEverMoved = isContinuous && (previous->hasEverMoved || previous->place != pose.place);
  source->archetype = world.records[slot].archetype;
  source->root = world.RootOf(slot);
  return source;
}

StaticCollider MakeStaticCollider(const World& world, const ColliderSource& source) {
  StaticCollider placed;
  placed.object = source.pose.object;
  placed.root = source.root;
  placed.layer = source.collider.layer;
  placed.meets = source.collider.meets;
  placed.trigger = source.collider.trigger;
  placed.listens = (source.archetype->hooks & kContactHooks) != 0;
  placed.isBody = source.isBody;
  placed.hasEverMoved = source.pose.hasEverMoved;
  placed.mesh = source.mesh.get();
  placed.place = source.pose.place;
  placed.previousPlace = source.previousPlace;
  if (placed.mesh == nullptr) placed.shape = PlaceCollider(source.collider, placed.place);
  placed.bounds = BoundsAt(placed, 1);
  if (!IsFinite(placed.bounds.low) || !IsFinite(placed.bounds.high) || placed.shape.radius < 0 ||
      (placed.mesh != nullptr && placed.place.scale < 0)) {
    ReportMisuse("The collider of " + LabelOf(*world.records[placed.object.slot].object) +
                 " needs a finite place and a finite size of 0 or more. Check its Transform and its size.");
  }
  if (placed.previousPlace != placed.place) AddMotion(placed);
  const Quat rotation = placed.place.rotation;
  placed.isUprightBox = placed.shape.kind == collision::ShapeKind::Box && rotation.x == 0 && rotation.z == 0;
  placed.isPlain = !placed.trigger && !placed.listens && !placed.isMoving;
  return placed;
}

}  // namespace butai::detail
