#include "butai/stage/camera.hpp"

#include <algorithm>

#include "butai/collision.hpp"
#include "butai/stage/actions.hpp"
#include "butai/stage/model.hpp"
#include "orbit_limits.hpp"
#include "physics/placed_mesh.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

using detail::kEyeRadius;
using detail::kMaxElevation;
constexpr float kMinElevation = Radians(-20);

// Such a mesh is a whole level and not one wall, so it is never looked over or faded.
bool IsMeshAround(const Stage& stage, Handle<> object, Vec3 point) {
  const auto mesh = detail::WorldMeshOf(detail::Access::EngineOf(stage).world, object.Key().slot);
  if (!mesh) return false;
  const collision::Aabb bounds = mesh->Bounds();
  return point.x > bounds.low.x && point.x < bounds.high.x && point.z > bounds.low.z && point.z < bounds.high.z;
}

}  // namespace

void OrbitCamera::OnUpdate(float /*dt*/) {
  const float dt = GetStage().TickLength();  // The player turns it at full speed in slow motion too.
  constexpr float kRadiansPerDrag = 3;
  constexpr float kZoomPerSecond = 1.5f;
  constexpr float kZoomPerNotch = 0.12f;
  const Input& input = GetInput();
  const Pad pad = input.OfPlayer(options.player);
  const Vec2 drag = options.player == 0 ? input.drag : Vec2{};
  const float wheel = options.player == 0 ? input.wheel : 0;
  const Vec2 turn =
      Actions(*this, options.player).Stick(actions::kLook) * (options.turnSpeed * dt) + drag * kRadiansPerDrag;
  if (Find(lockedOn) == nullptr) options.yaw = WrapAngle(options.yaw - turn.x);
  options.elevation = std::clamp(options.elevation - turn.y, kMinElevation, kMaxElevation);

  const auto held = [&](Button button) { return pad.buttons.IsHeld(button) ? 1.0f : 0.0f; };
  const float zoom = (held(Button::Up) - held(Button::Down)) * kZoomPerSecond * dt + wheel * kZoomPerNotch;
  if (zoom != 0) options.arm = std::max(options.minArm, std::min(options.arm * Exp(-zoom), options.maxArm));

  constexpr float kFadePerSecond = 8;
  const GameObject* followed = options.lookOver > 0 ? Find(target) : nullptr;
  const auto hit = followed != nullptr ? GetStage().Raycast(followed->Position(), GetStage().GetCamera().eye, Walls())
                                       : std::nullopt;
  FadeWalls(hit && !IsMeshAround(GetStage(), hit->object, followed->Position()) ? hit->object : Handle<>(),
            kFadePerSecond * dt);
}

void OrbitCamera::OnDestroy() { FadeWalls({}, 1); }

void OrbitCamera::FadeWalls(Handle<> hiding, float step) {
  constexpr float kFadedAlpha = 0.35f;
  const auto modelOf = [&](Handle<> wall) {
    return Find(wall) != nullptr ? Get(wall).FindComponent<Model>() : nullptr;
  };
  const auto isHiding = [&](const FadedWall& entry) { return entry.wall == hiding; };
  if (modelOf(hiding) != nullptr && std::none_of(fadedWalls_.begin(), fadedWalls_.end(), isHiding)) {
    fadedWalls_.push_back({hiding});
  }
  for (FadedWall& entry : fadedWalls_) {
    entry.fade = std::clamp(entry.fade + (isHiding(entry) ? step : -step), 0.0f, 1.0f);
    Model* model = modelOf(entry.wall);
    if (model == nullptr) continue;
    if (model->color.a != entry.fadedAlpha) entry.originalAlpha = model->color.a;
    entry.fadedAlpha = model->color.a = entry.originalAlpha * Lerp(1.0f, kFadedAlpha, entry.fade);
  }
  std::erase_if(fadedWalls_, [](const FadedWall& entry) { return entry.fade == 0; });
}

bool OrbitCamera::CanLookOver(Vec3 eye) const {
  const Vec3 raised = pivot_ + kUp * options.lookOver;
  return !GetStage().Sweep(collision::Shape::Sphere(pivot_, kEyeRadius), raised - pivot_, Walls()) &&
         !GetStage().Sweep(collision::Shape::Sphere(raised, kEyeRadius), eye - raised, Walls());
}

bool OrbitCamera::Aim(Camera& camera) {
  constexpr float kRecoveryPerSecond = 5;
  const Stage& stage = GetStage();
  const QueryFilter walls = Walls();
  bool isCut = false;
  if (const GameObject* followed = Find(target)) {
    const std::uint32_t teleports =
        detail::Access::EngineOf(*this).world.CountTeleports(detail::Access::SlotOf(*followed));
    isCut = lastTarget_ != target || lastTeleports_ != teleports;
    lastTarget_ = target;
    lastTeleports_ = teleports;
    // Under a low ceiling, the pivot stays below it.
    const Vec3 rise = kUp * options.height;
    const auto ceiling = stage.Sweep(collision::Shape::Sphere(followed->Position(), kEyeRadius), rise, walls);
    pivot_ = followed->Position() + rise * (ceiling ? ceiling->fraction : 1);
  }

  const bool isFraming = Find(lockedOn) != nullptr || framing_.strength > 0;
  if (isFraming) TurnToLockedObject();
  const float elevation = std::clamp(options.elevation + framing_.rise, -kMaxElevation, kMaxElevation);
  const Vec3 back = detail::ArmDirection(options.yaw, elevation);
  const auto wall = stage.Sweep(collision::Shape::Sphere(pivot_, kEyeRadius), back * options.arm, walls);
  const bool looksOver = wall && options.lookOver > 0 && !IsMeshAround(stage, wall->object, pivot_) &&
                         CanLookOver(pivot_ + back * options.arm);
  const float free = wall && !looksOver ? wall->fraction : 1;
  // It moves in at once, so that it is never inside a wall, and moves back slowly.
  const float recovery = std::min(1.0f, kRecoveryPerSecond * stage.TickLength());
  armFraction_ = isCut || free < armFraction_ + 1e-4f ? free : Lerp(armFraction_, free, recovery);
  // Moving back over a low wall, it skips the part of the way that leads through it.
  constexpr float kSkipStep = 0.02f;
  const auto isInWall = [&] {
    return !stage.Overlap(collision::Shape::Sphere(pivot_ + back * (options.arm * armFraction_), kEyeRadius), walls)
                .empty();
  };
  while (looksOver && armFraction_ < 1 && isInWall()) armFraction_ = std::min(1.0f, armFraction_ + kSkipStep);

  // Right against a wall, the view keeps its direction by looking past the pivot.
  constexpr float kMinViewLength = 0.5f;
  const float length = options.arm * armFraction_;
  camera.eye = pivot_ + back * length;
  camera.target = pivot_ - back * std::max(0.0f, kMinViewLength - length);
  camera.fieldOfView = options.fieldOfView;
  camera.up = kUp;
  if (isFraming) FrameBoth(camera, back);
  return isCut;
}

void OrbitCamera::Describe(Fields& fields) const {
  fields.Add("yaw", options.yaw);
  fields.Add("elevation", options.elevation);
  fields.Add("arm", options.arm);
  if (!fields.WantsAllState()) return;
  fields.Add("target", target);
  fields.Add("armFraction", armFraction_);
  fields.Add("height", options.height);
  fields.Add("minArm", options.minArm);
  fields.Add("maxArm", options.maxArm);
  fields.Add("fieldOfView", options.fieldOfView);
  fields.Add("turnSpeed", options.turnSpeed);
  fields.Add("walls", options.walls);
  fields.Add("player", options.player);
  fields.Add("lookOver", options.lookOver);
  if (lockedOn.IsNull() && framing_.strength == 0) return;
  fields.Add("lockedOn", lockedOn);
  fields.Add("framedPoint", framing_.point);
  fields.Add("framing", Vec3(framing_.strength, framing_.swing, framing_.rise));
  fields.Add("framedView", Vec3(framing_.look, framing_.widening));
}

}  // namespace butai
