// The members of public classes that belong to physics, other than queries.
#include <array>

#include "butai/stage/mesh_collider.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"

namespace butai {

std::optional<collision::Shape> StageMember::WorldShape() const {
  return detail::WorldShapeOf(detail::Access::EngineOf(*this).world, slot_);
}

void Body::Describe(Fields& fields) const {
  fields.Add("velocity", velocity);
  fields.Add("mass", mass);
  fields.Add("gravity", gravity);
  fields.Add("damping", damping);
  fields.Add("ground", Handle<>(internal.ground));
  fields.Add("enabled", enabled);
  if (!fields.WantsAllState()) return;
  fields.Add("restitution", restitution);
  fields.Add("groundRestitution", groundRestitution);
  fields.Add("stepHeight", stepHeight);
  fields.Add("maxSlope", maxSlope);
  fields.Add("turnSpeed", turnSpeed);
  fields.Add("force", internal.force);
  fields.Add("wallNormal", internal.wallNormal);
  fields.Add("isControlSuspended", internal.isControlSuspended);
  fields.Add("isOnBody", internal.isOnBody);
  fields.Add("isSliding", internal.isSliding);
  fields.Add("isCarriedLate", internal.isCarriedLate);
  fields.Add("wasJolted", internal.wasJolted);
  fields.Add("groundVelocity", internal.groundVelocity);
  fields.Add("crusher", Handle<>(internal.crusher));
  fields.Add("crushNormal", internal.crushNormal);
}

void Collider::Describe(Fields& fields) const {
  constexpr std::array<std::string_view, 3> kKinds{"Sphere", "Capsule", "Box"};
  fields.Add("kind", kKinds.at(static_cast<std::size_t>(kind)));
  fields.Add("size", size);
  fields.Add("trigger", trigger);
  fields.Add("layer", layer);
  fields.Add("meets", meets);
  fields.Add("enabled", enabled);
}

void MeshCollider::Describe(Fields& fields) const {
  fields.Add("triangles", mesh ? mesh->Triangles().size() : 0);
  fields.Add("layer", layer);
  fields.Add("meets", meets);
  fields.Add("enabled", enabled);
  if (fields.WantsAllState()) fields.Add("mesh", mesh ? mesh->Hash() : 0);
}

}  // namespace butai
