// Turns the stage into a draw list, part of the way between two ticks.
#include <algorithm>

#include "butai/stage/agent.hpp"
#include "butai/stage/animator.hpp"
#include "butai/stage/model.hpp"
#include "stage/attachment.hpp"
#include "stage/engine.hpp"
#include "stage/model_files.hpp"

namespace butai {
namespace detail {
namespace {

Transform PlaceOfModel(const Model& model, const Transform& object) {
  return {object.Apply(model.offset), model.turn != 0 ? object.rotation * Yaw(model.turn) : object.rotation,
          object.scale * model.scale};
}

std::array<ClipTime, 4> PoseAt(const World& world, Slot slot, float blend) {
  const Animator* animator = world.Pool<Animator>().Find(slot);
  constexpr ClipTime kUnused{.weight = 0};
  return animator != nullptr ? animator->Pose(blend) : std::array{kUnused, kUnused, kUnused, kUnused};
}

// What a child's Transform is within: its parent, or a joint of its parent's model.
// Joints count only while drawing, so that a model's file can't reach a tick through DrawnTransform.
Transform PlaceOfHolder(const Engine& engine, Slot child, const Transform& parentPlace, float blend) {
  const World& world = engine.world;
  const Slot parent = world.records[child].parent;
  const Attachment* attachment = world.Pool<Attachment>().Find(child);
  if (!engine.isDrawing || attachment == nullptr || attachment->parent.Key() != world.KeyAt(parent)) return parentPlace;
  const Model* model = world.Pool<Model>().Find(parent);
  if (model == nullptr || model->file.IsEmpty()) return parentPlace;
  return Compose(PlaceOfModel(*model, parentPlace),
                 PlaceOfJoint(model->file, attachment->joint, PoseAt(world, parent, blend)));
}

Transform BlendedTransform(const Engine& engine, Slot slot, float blend) {
  const World& world = engine.world;
  const Record& record = world.records[slot];
  const Transform& earlier = world.earlierTransforms[slot];
  Transform place = world.Pool<Transform>()[slot];
  if (!record.isNew && blend < 1 && place != earlier) {
    place = {Lerp(earlier.position, place.position, blend), Lerp(earlier.rotation, place.rotation, blend),
             Lerp(earlier.scale, place.scale, blend)};
  }
  if (record.parent == kNoSlot) return place;
  return Compose(PlaceOfHolder(engine, slot, BlendedTransform(engine, record.parent, blend), blend), place);
}

bool IsShown(const World& world, Slot slot) {
  const Record& record = world.records[slot];
  return record.visible && !record.destroyed && (record.parent == kNoSlot || IsShown(world, record.parent));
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
                 model.imageSize});
}

void DrawModel(const Engine& engine, Slot slot, const Model& model, float blend, DrawList& list) {
  const World& world = engine.world;
  const Transform place = PlaceOfModel(model, BlendedTransform(engine, slot, blend));
  if (model.file.IsEmpty()) {
    DrawShape(model, world.Pool<Collider>().Find(slot), place, list);
    return;
  }
  list.AddModel(model.file, place.position, place.rotation, place.scale,
                {model.color, model.glow, model.castsShadow, model.hidden}, PoseAt(world, slot, blend));
}

void DrawObject(Engine& engine, Slot slot, float blend, DrawList& list) {
  const World& world = engine.world;
  if (!IsShown(world, slot)) return;
  if (const Model* model = world.Pool<Model>().Find(slot); model != nullptr && model->visible) {
    DrawModel(engine, slot, *model, blend, list);
  }
  if (const Agent* agent = world.Pool<Agent>().Find(slot); agent != nullptr && agent->drawRoute) {
    DrawRoute(*world.records[slot].object, list);
  }
  const Layout& layout = *world.records[slot].layout;
  if ((layout.hooks & kDrawHook) == 0) return;
  const HookScope drawing(engine);
  world.records[slot].object->OnDraw(list);
  for (const StoredType* type : layout.behaviours) {
    const Behaviour* behaviour = FindBehaviour(world, slot, *type);
    if (behaviour->visible) behaviour->OnDraw(list);
  }
}

}  // namespace
}  // namespace detail

Transform StageMember::DrawnTransform() const {
  const detail::Engine& engine = detail::Access::EngineOf(*this);
  return detail::BlendedTransform(engine, slot_, engine.drawBlend);
}

void Stage::Draw(DrawList& list, float blend) const {
  const detail::World& world = engine_->world;
  blend = std::max(blend, 0.0f);
  const detail::ScopedValue blending(engine_->drawBlend, blend);
  const detail::ScopedValue drawing(engine_->isDrawing, true);
  const detail::HookScope scope(*engine_);
  list.environment = world.environment;
  list.camera = world.camera;
  if (blend < 1 && world.tick > 0) {
    list.camera.eye = Lerp(world.earlierCamera.eye, world.camera.eye, blend);
    list.camera.target = Lerp(world.earlierCamera.target, world.camera.target, blend);
    list.camera.fieldOfView = Lerp(world.earlierCamera.fieldOfView, world.camera.fieldOfView, blend);
  }
  // Menus come last, so that they cover a HUD that was made after them.
  const std::vector<detail::ObjectKey> menus = world.unpausable;
  auto menu = menus.begin();
  for (std::size_t index = 0; index < world.order.size(); ++index) {  // NOLINT(modernize-loop-convert): hooks run.
    if (menu != menus.end() && *menu == world.order[index]) {
      ++menu;
    } else {
      detail::DrawObject(*engine_, world.order[index].slot, blend, list);
    }
  }
  for (const detail::ObjectKey key : menus) detail::DrawObject(*engine_, key.slot, blend, list);
  if (const Color fade = detail::DrawnFade(world, blend); fade.a > 0) list.AddFade(fade);
}

}  // namespace butai
