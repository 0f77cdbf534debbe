// A triangle mesh where its object puts it.
#pragma once

#include <optional>

#include "butai/stage/mesh_collider.hpp"
#include "world/world.hpp"

namespace butai::detail {

// The mesh's own queries, with arguments and results in the world.
struct PlacedMesh {
  const collision::TriangleMesh* mesh = nullptr;
  Transform place;

  [[nodiscard]] collision::Aabb Bounds() const;
  [[nodiscard]] std::optional<collision::Hit> Raycast(Vec3 from, Vec3 to) const;
  [[nodiscard]] std::optional<collision::Hit> Sweep(const collision::Shape& shape, Vec3 motion) const;
  [[nodiscard]] std::optional<collision::Proximity> Measure(const collision::Shape& shape, float maxDistance) const;

  // A box in the mesh's space that holds `box`.
  [[nodiscard]] collision::Aabb ToLocal(const collision::Aabb& box) const;
};

// The object's mesh in the world, if it has one that is enabled and the object is active.
std::optional<PlacedMesh> WorldMeshOf(const World& world, Slot slot);

// From a shape to an object's collider of either kind, if that is enabled and within `maxDistance`.
std::optional<collision::Proximity> MeasureTo(const World& world, Slot slot, const collision::Shape& shape,
                                              float maxDistance);

}  // namespace butai::detail
