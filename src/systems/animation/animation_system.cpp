#include "animation/animation_system.hpp"

#include <algorithm>

#include "animation/model_tint.hpp"
#include "attachment.hpp"
#include "butai/stage/animator.hpp"
#include "butai/stage/model.hpp"
#include "model_files.hpp"
#include "world/engine.hpp"

namespace butai {
namespace detail {
namespace {

Transform ModelTransform(const Model& model, const Transform& object) {
  return {object.Apply(model.offset), model.turn != 0 ? object.rotation * Yaw(model.turn) : object.rotation,
          object.scale * model.scale};
}

std::array<ClipTime, 4> PoseAt(const World& world, Slot slot, float blend) {
  const Animator* animator = world.Pool<Animator>().Find(slot);
  constexpr ClipTime kUnused{.weight = 0};
  return animator != nullptr ? animator->Pose(blend) : std::array{kUnused, kUnused, kUnused, kUnused};
}

// What a child's Transform is relative to: its parent, or a joint of its parent's model.
// Joints count only while drawing, so that a model's file can't reach a tick through DrawnTransform.
Transform ParentSpace(const Engine& engine, Slot child, const Transform& parentPlace, float blend) {
  const World& world = engine.world;
  const Slot parent = world.records[child].parent;
  const Attachment* attachment = world.Pool<Attachment>().Find(child);
  if (!engine.isDrawing || attachment == nullptr || attachment->parent.Key() != world.KeyAt(parent)) return parentPlace;
  const Model* model = world.Pool<Model>().Find(parent);
  if (model == nullptr || model->file.IsEmpty()) return parentPlace;
  return Compose(ModelTransform(*model, parentPlace),
                 JointTransform(model->file, attachment->joint, PoseAt(world, parent, blend)));
}

Transform BlendedTransform(const Engine& engine, Slot slot, float blend) {
  const World& world = engine.world;
  const ObjectRecord& record = world.records[slot];
  const Transform& previous = world.previousTransforms[slot];
  Transform place = world.Pool<Transform>()[slot];
  if (!record.isNew && blend < 1 && place != previous) {
    place = {Lerp(previous.position, place.position, blend), Lerp(previous.rotation, place.rotation, blend),
             Lerp(previous.scale, place.scale, blend)};
  }
  if (record.parent == kNoSlot) return place;
  return Compose(ParentSpace(engine, slot, BlendedTransform(engine, record.parent, blend), blend), place);
}

void DrawShape(const Model& model, const Collider* collider, const Transform& place, DrawList& list) {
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
                {model.color, model.texture, model.eyes, model.glow, model.gloss, model.castsShadow, model.image,
                 model.imageSize, model.flash});
}

void DrawModel(const Engine& engine, Slot slot, const Model& model, float blend, DrawList& list) {
  const World& world = engine.world;
  const Transform place = ModelTransform(model, BlendedTransform(engine, slot, blend));
  if (model.file.IsEmpty()) {
    DrawShape(model, world.Pool<Collider>().Find(slot), place, list);
    return;
  }
  list.AddModel(model.file, place.position, place.rotation, place.scale,
                {model.color, model.glow, model.castsShadow, model.hidden, model.flash}, PoseAt(world, slot, blend));
}

}  // namespace

void AnimationSystem::Draw(DrawList& list) const {
  const Engine& engine = GetEngine();
  const auto models = engine.world.Pool<Model>();
  const auto tints = engine.world.Pool<ModelTint>();
  for (const ObjectKey key : engine.world.order) {
    const Model* model = models.Find(key.slot);
    if (model == nullptr || !model->visible || !engine.world.IsShown(key.slot)) continue;
    if (const ModelTint* tint = tints.Find(key.slot)) {
      DrawModel(engine, key.slot, tint->Applied(*model), engine.drawBlend, list);
    } else {
      DrawModel(engine, key.slot, *model, engine.drawBlend, list);
    }
  }
}

}  // namespace detail

Transform StageMember::DrawnTransform() const {
  const detail::Engine& engine = detail::Access::EngineOf(*this);
  return detail::BlendedTransform(engine, slot_, engine.drawBlend);
}

}  // namespace butai
