#include "animation/animation_system.hpp"

#include <algorithm>

#include "animation/model_tint.hpp"
#include "assets/library.hpp"
#include "assets/pose.hpp"
#include "attachment.hpp"
#include "butai/core/thread_local.hpp"
#include "butai/stage/animator.hpp"
#include "butai/stage/model.hpp"
#include "playback.hpp"
#include "world/hooks.hpp"

namespace butai {
namespace detail {
namespace {

// A component that Stage::Flash adds.
struct ModelFlash {
  Color color;
  std::int64_t startTick = 0;  // Of the ticks that are not paused, so it goes on through a hit-stop.
  float ticks = 0;
};

// It lasts until the next call.
std::span<const ClipTime> PoseAt(const World& world, Slot slot, float blend) {
  thread_local auto& pose = detail::MakeThreadLocal<std::vector<ClipTime>>();
  const Animator* animator = world.Pool<Animator>().Find(slot);
  if (animator == nullptr) return {};
  AnimatorAccess::ListPose(*animator, blend, pose);
  return pose;
}

Color FlashAt(const World& world, Slot slot, float blend) {
  const ModelFlash* flash = world.Pool<ModelFlash>().Find(slot);
  if (flash == nullptr) return Material{}.flash;
  const float share = std::clamp(world.DrawnTicksSince(flash->startTick, blend) / flash->ticks, 0.0f, 1.0f);
  return flash->color.WithAlpha(flash->color.a * (1 - share * share));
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
  const auto skeleton = assets::ShareSkeleton(model->file, model->clipFiles);
  const int node = assets::FindNode(*skeleton, attachment->joint.Text());
  const Transform origin = ModelTransform(*model, parentPlace);
  return node != -1 ? Compose(origin, PlaceOfNode(*skeleton, node, PoseAt(world, parent, blend))) : origin;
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

void DrawShape(const Model& model, const Collider* collider, const Transform& place, Color flash, DrawList& list) {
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
                 model.imageSize, flash});
}

void DrawModel(const Engine& engine, Slot slot, const Model& model, float blend, DrawList& list) {
  const World& world = engine.world;
  const Transform place = ModelTransform(model, BlendedTransform(engine, slot, blend));
  const Color flash = FlashAt(world, slot, blend);
  if (model.file.IsEmpty()) {
    DrawShape(model, world.Pool<Collider>().Find(slot), place, flash, list);
    return;
  }
  list.AddModel(model.file, place.position, place.rotation, place.scale,
                {model.color, model.glow, model.castsShadow, model.hidden, flash, model.clipFiles},
                PoseAt(world, slot, blend));
}

}  // namespace

// After every update, so that it doesn't matter whether a PlayerControl or the game's Play came first.
void AnimationSystem::AfterUpdate(const UpdateGroup& group) {
  if (group.isUnpausable) return;
  Engine& engine = GetEngine();
  for (const Slot slot : engine.SlotsWith<Animator>()) {
    Animator& animator = engine.world.Pool<Animator>()[slot];
    if (!AnimatorAccess::MayHaveRootMotion(animator) || !engine.world.IsActive(slot)) continue;
    HookScope scope(engine);
    AnimatorAccess::ApplyRootMotion(scope.Call("the root motion", animator), engine.world.StepLengthOf(slot));
  }
}

void AnimationSystem::OnSceneEnded() {
  GetState() = {};
  peekedRigs.clear();
}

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

void Stage::Flash(Handle<> object, Color color, float seconds) {
  if (!(seconds > 0)) ReportMisuse("A flash needs a length above 0 seconds.");
  GameObject* found = Find(object);
  if (found == nullptr) return;
  auto* flash = found->FindComponent<detail::ModelFlash>();
  if (flash == nullptr) flash = &found->AddComponent(detail::ModelFlash{});
  *flash = {color, engine_->world.gameTick, seconds / TickLength()};
}

Transform StageMember::DrawnTransform() const {
  const detail::Engine& engine = detail::Access::EngineOf(*this);
  return detail::BlendedTransform(engine, slot_, engine.drawBlend);
}

}  // namespace butai
