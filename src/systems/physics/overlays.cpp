#include "overlays.hpp"

#include <array>
#include <vector>

#include "butai/collision/queries.hpp"
#include "butai/stage/body.hpp"
#include "physics/placed_mesh.hpp"
#include "world/debug_draw.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

std::optional<PlacedMesh> MeshOf(const GameObject& object) {
  return WorldMeshOf(Access::EngineOf(object).world, Access::SlotOf(object));
}

// The edges of the triangles round `focus`. The range shrinks until they are few enough to draw.
void DrawMeshEdges(const PlacedMesh& placed, Vec3 focus, DrawList& list) {
  constexpr float kRange = 32;
  constexpr int kMaxHalvings = 8;
  constexpr std::size_t kMaxDrawnTriangles = 10'000;
  std::vector<std::uint32_t> indices;
  for (int halvings = 0; halvings == 0 || (indices.size() > kMaxDrawnTriangles && halvings <= kMaxHalvings);
       ++halvings) {
    indices.clear();
    placed.mesh->Query(placed.ToLocal(collision::Expand({focus, focus}, kRange / static_cast<float>(1 << halvings))),
                       indices);
  }
  for (const std::uint32_t index : indices) {
    const collision::Triangle& triangle = placed.mesh->Triangles()[index];
    const std::array corners{placed.place.Apply(triangle.a), placed.place.Apply(triangle.b),
                             placed.place.Apply(triangle.c)};
    for (std::size_t at = 0; at < 3; ++at) list.AddLine(corners[at], corners[(at + 1) % 3], colors::kWhite, 1);
  }
}

}  // namespace

void DrawColliders(std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
  for (const GameObject* object : objects) {
    if (const std::optional<PlacedMesh> mesh = MeshOf(*object)) DrawMeshEdges(*mesh, focus, list);
    const std::optional<collision::Shape> shape = object->WorldShape();
    if (!shape) continue;
    const bool trigger = object->GetComponent<Collider>().trigger;
    AddOutline(list, *shape,
               trigger                         ? colors::kPurple
               : object->FindComponent<Body>() ? colors::kCyan
                                               : colors::kWhite);
  }
}

// Measured again, because the stage keeps only the contacts that something listens for.
void DrawContacts(const GameObject& object, DrawList& list) {
  const std::optional<collision::Shape> shape = object.WorldShape();
  if (!shape || !object.FindComponent<Body>()) return;
  constexpr float kNearlyTouching = 0.01f;
  collision::Shape grown = *shape;
  if (grown.kind == collision::ShapeKind::Box) {
    grown.halfSize += kNearlyTouching;
  } else {
    grown.radius += kNearlyTouching;
  }
  const auto& own = object.GetComponent<Collider>();
  for (const Handle<> handle :
       object.GetStage().Overlap(grown, {.layers = own.meets, .ignore = object, .triggers = true})) {
    const GameObject& other = object.Get(handle);
    const auto* theirs = other.FindComponent<Collider>();
    if (((theirs != nullptr ? theirs->meets : other.GetComponent<MeshCollider>().meets) & own.layer) == 0) continue;
    const auto contact = MeasureTo(Access::EngineOf(other).world, Access::SlotOf(other), *shape, 2 * kNearlyTouching);
    if (!contact) continue;
    const float length = 2 * (shape->radius + Length(shape->halfSize)) + 0.3f;
    AddArrow(list, contact->point, contact->point + contact->normal * length,
             own.trigger || (theirs != nullptr && theirs->trigger) ? colors::kPurple : colors::kOrange);
  }
}

// Velocity is drawn as the distance that it covers in kArrowSeconds, and force as the velocity that it adds in that
// time.
void DrawForces(const GameObject& object, DrawList& list) {
  const auto* body = object.FindComponent<Body>();
  if (!body) return;
  const Vec3 ahead = object.Position() + body->velocity * kArrowSeconds;
  AddArrow(list, object.Position(), ahead, colors::kWhite);
  AddArrow(list, ahead, ahead + body->internal.lastForce * (kArrowSeconds * kArrowSeconds / body->mass), colors::kRed,
           3);
}

}  // namespace butai::detail
