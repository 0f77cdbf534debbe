// Turns the stage into a draw list, part of the way between two ticks.
#include <algorithm>

#include "butai/stage/agent.hpp"
#include "butai/stage/model.hpp"
#include "stage/engine.hpp"

namespace butai {
namespace detail {
namespace {

Transform BlendedTransform(const World& world, Slot slot, float blend) {
  const Record& record = world.records[slot];
  const Transform& earlier = world.earlierTransforms[slot];
  Transform place = world.Pool<Transform>()[slot];
  if (!record.isNew && blend < 1 && place != earlier) {
    place = {Lerp(earlier.position, place.position, blend), Blend(earlier.rotation, place.rotation, blend),
             Lerp(earlier.scale, place.scale, blend)};
  }
  return record.parent == kNoSlot ? place : Compose(BlendedTransform(world, record.parent, blend), place);
}

bool IsShown(const World& world, Slot slot) {
  const Record& record = world.records[slot];
  return record.visible && !record.destroyed && (record.parent == kNoSlot || IsShown(world, record.parent));
}

void DrawModel(const Model& model, const Collider* collider, const Transform& place, DrawList& list) {
  Primitive primitive = Primitive::Box;
  Vec3 size{1, 1, 1};
  if (collider != nullptr) {
    size = collider->size;
    if (collider->kind == collision::ShapeKind::Sphere) {
      primitive = Primitive::Sphere;
      size = Vec3(size.x);
    } else if (collider->kind == collision::ShapeKind::Capsule) {
      primitive = Primitive::Capsule;
      size = {size.x, std::max(size.x, size.y), size.x};
    }
  }
  list.AddShape(model.shape.value_or(primitive), place.position, place.rotation,
                model.size.value_or(size) * place.scale,
                {model.color, model.texture, model.glow, model.gloss, model.eyes, model.castsShadow});
}

}  // namespace
}  // namespace detail

Transform StageMember::DrawnTransform() const {
  const detail::Engine& engine = detail::Access::EngineOf(*this);
  return detail::BlendedTransform(engine.world, slot_, engine.drawBlend);
}

void Stage::Draw(DrawList& list, float blend) const {
  const detail::World& world = engine_->world;
  blend = std::max(blend, 0.0f);
  const detail::ScopedValue blending(engine_->drawBlend, blend);
  const detail::HookScope scope(*engine_);
  list.environment = world.environment;
  list.camera = world.camera;
  if (blend < 1 && world.tick > 0) {
    list.camera.eye = Lerp(world.earlierCamera.eye, world.camera.eye, blend);
    list.camera.target = Lerp(world.earlierCamera.target, world.camera.target, blend);
    list.camera.fieldOfView = Lerp(world.earlierCamera.fieldOfView, world.camera.fieldOfView, blend);
  }
  for (std::size_t index = 0; index < world.order.size(); ++index) {  // NOLINT(modernize-loop-convert): hooks run.
    const detail::Slot slot = world.order[index].slot;
    if (!detail::IsShown(world, slot)) continue;
    if (const Model* model = world.Pool<Model>().Find(slot); model != nullptr && model->visible) {
      detail::DrawModel(*model, world.Pool<Collider>().Find(slot), detail::BlendedTransform(world, slot, blend), list);
    }
    if (const Agent* agent = world.Pool<Agent>().Find(slot); agent != nullptr && agent->drawRoute) {
      detail::DrawRoute(*world.records[slot].object, list);
    }
    const detail::Layout& layout = *world.records[slot].layout;
    if ((layout.hooks & detail::kDrawHook) == 0) continue;
    const detail::HookScope drawing(*engine_);
    world.records[slot].object->OnDraw(list);
    for (const detail::StoredType* type : layout.behaviours) {
      const Behaviour* behaviour = detail::FindBehaviour(world, slot, *type);
      if (behaviour->visible) behaviour->OnDraw(list);
    }
  }
}

}  // namespace butai
