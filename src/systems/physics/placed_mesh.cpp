#include "physics/placed_mesh.hpp"

#include "physics/shapes.hpp"

namespace butai::detail {
namespace {

Vec3 DirectionInto(const Transform& place, Vec3 direction) { return Inverse(place.rotation) * direction / place.scale; }

Vec3 PointInto(const Transform& place, Vec3 point) { return DirectionInto(place, point - place.position); }

collision::Shape ShapeInto(const Transform& place, const collision::Shape& shape) {
  return {shape.kind, PointInto(place, shape.center), Inverse(place.rotation) * shape.rotation,
          shape.halfSize / place.scale, shape.radius / place.scale};
}

std::optional<collision::Hit> HitOutOf(const Transform& place, const std::optional<collision::Hit>& hit) {
  if (!hit) return std::nullopt;
  return collision::Hit{hit->fraction, place.rotation * hit->normal, place.Apply(hit->point)};
}

collision::Shape BoxShapeOf(const collision::Aabb& box) {
  return collision::Shape::Box((box.low + box.high) / 2.0f, box.high - box.low);
}

}  // namespace

collision::Aabb PlacedMesh::Bounds() const {
  const collision::Shape box = BoxShapeOf(mesh->Bounds());
  const collision::Aabb bounds = collision::Bounds(
      collision::Shape::Box(place.Apply(box.center), box.halfSize * (2 * place.scale), place.rotation));
  constexpr float kRoundingMargin = 0.002f;
  return collision::Expand(bounds, kRoundingMargin);
}

collision::Aabb PlacedMesh::ToLocal(const collision::Aabb& box) const {
  if (place.rotation == kNoRotation)
    return {(box.low - place.position) / place.scale, (box.high - place.position) / place.scale};
  return collision::Bounds(ShapeInto(place, BoxShapeOf(box)));
}

std::optional<collision::Hit> PlacedMesh::Raycast(Vec3 from, Vec3 to) const {
  return HitOutOf(place, mesh->Raycast(PointInto(place, from), PointInto(place, to)));
}

std::optional<collision::Hit> PlacedMesh::Sweep(const collision::Shape& shape, Vec3 motion) const {
  return HitOutOf(place, mesh->Sweep(ShapeInto(place, shape), DirectionInto(place, motion)));
}

std::optional<collision::Proximity> PlacedMesh::Measure(const collision::Shape& shape, float maxDistance) const {
  const auto proximity = mesh->Measure(ShapeInto(place, shape), maxDistance / place.scale);
  if (!proximity) return std::nullopt;
  return collision::Proximity{proximity->distance * place.scale, place.rotation * proximity->normal,
                              place.Apply(proximity->point)};
}

std::optional<PlacedMesh> WorldMeshOf(const World& world, Slot slot) {
  const MeshCollider* collider = world.Pool<MeshCollider>().Find(slot);
  if (collider == nullptr || !collider->enabled || !collider->mesh || !world.IsActive(slot)) return std::nullopt;
  const Transform place = world.WorldTransform(slot);
  if (place.scale == 0) return std::nullopt;
  return PlacedMesh{collider->mesh.get(), place};
}

std::optional<collision::Proximity> MeasureTo(const World& world, Slot slot, const collision::Shape& shape,
                                              float maxDistance) {
  if (const auto other = WorldShapeOf(world, slot)) {
    const collision::Proximity proximity = collision::Measure(shape, *other);
    return proximity.distance <= maxDistance ? std::optional(proximity) : std::nullopt;
  }
  const auto mesh = WorldMeshOf(world, slot);
  return mesh ? mesh->Measure(shape, maxDistance) : std::nullopt;
}

}  // namespace butai::detail
