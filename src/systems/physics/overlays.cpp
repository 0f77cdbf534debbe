#include "overlays.hpp"

#include "butai/collision/queries.hpp"
#include "butai/stage/body.hpp"
#include "world/debug_draw.hpp"

namespace butai::detail {

void DrawCollider(const GameObject& object, DrawList& list) {
  const std::optional<collision::Shape> shape = object.WorldShape();
  if (!shape) return;
  const bool trigger = object.GetComponent<Collider>().trigger;
  AddOutline(list, *shape, trigger ? colors::kPurple : object.FindComponent<Body>() ? colors::kCyan : colors::kWhite);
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
    const auto& theirs = other.GetComponent<Collider>();
    if ((theirs.meets & own.layer) == 0) continue;
    const collision::Proximity contact = collision::Measure(*shape, *other.WorldShape());
    const float length = 2 * (shape->radius + Length(shape->halfSize)) + 0.3f;
    AddArrow(list, contact.point, contact.point + contact.normal * length,
             own.trigger || theirs.trigger ? colors::kPurple : colors::kOrange);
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
