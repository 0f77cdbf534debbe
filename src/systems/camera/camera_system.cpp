#include "camera/camera_system.hpp"

#include <algorithm>

#include "butai/stage/camera.hpp"
#include "world/hooks.hpp"

namespace butai {
namespace detail {
namespace {

// It turns the view and leaves the eye where it is, which is outside the walls.
void Shake(Camera& camera, float radians, float seconds) {
  const auto wave = [&](float hertz, float otherHertz) {
    return 0.7f * Sin(2 * kPi * hertz * seconds + 1) + 0.3f * Sin(2 * kPi * otherHertz * seconds);
  };
  const ViewAxes axes = AxesAlong(camera.target - camera.eye, camera.up);
  camera.target +=
      (axes.right * wave(9, 21) + axes.up * wave(13, 17)) * (radians * Distance(camera.eye, camera.target));
}

}  // namespace

float CameraShake::SizeAt(float age) const {
  const float left = 1 - std::clamp(age / ticks, 0.0f, 1.0f);
  return radians * left * left;
}

void CameraSystem::Step() {
  Engine& engine = GetEngine();
  CameraState& state = GetState();
  CameraRig* rig = engine.stage.Find(state.rig);
  if (rig == nullptr || !engine.world.IsActive(state.rig.Key().slot)) return;
  HookScope scope(engine);
  if (scope.Call("Aim", *rig).Aim(state.camera)) state.previousCamera = state.camera;
}

void CameraSystem::StepPaused() {
  if (GetEngine().world.IsUnpausable(GetState().rig.Id())) Step();
}

void CameraSystem::Cut() {
  Step();
  GetState().previousCamera = GetState().camera;
}

void CameraSystem::Draw(DrawList& list) const {
  const CameraState& state = GetState();
  const float blend = GetEngine().drawBlend;
  list.environment = state.environment;
  list.camera = state.camera;
  const World& world = GetEngine().world;
  if (blend < 1 && world.tick != 0) {
    list.camera.eye = Lerp(state.previousCamera.eye, state.camera.eye, blend);
    list.camera.target = Lerp(state.previousCamera.target, state.camera.target, blend);
    list.camera.fieldOfView = Lerp(state.previousCamera.fieldOfView, state.camera.fieldOfView, blend);
  }
  const float age = world.DrawnTicksSince(state.shake.startTick, blend);
  if (const float size = state.shake.SizeAt(age); size > 0) Shake(list.camera, size, age * world.TickLength());
}

void CameraSystem::Describe(Fields& fields) const {
  fields.Add("eye", GetState().camera.eye);
  fields.Add("target", GetState().camera.target);
  fields.Add("up", GetState().camera.up);
  fields.Add("fieldOfView", GetState().camera.fieldOfView);
  fields.Add("rig", GetState().rig);
}

}  // namespace detail

Camera& Stage::GetCamera() const { return engine_->Get<detail::CameraSystem>().GetState().camera; }
Environment& Stage::GetEnvironment() const { return engine_->Get<detail::CameraSystem>().GetState().environment; }

void Stage::SetCameraRig(Handle<CameraRig> rig) {
  auto& system = engine_->Get<detail::CameraSystem>();
  system.GetState().rig = rig;
  system.Cut();
}

void Stage::ShakeCamera(float radians, float seconds) {
  if (!(radians >= 0 && radians <= 1 && seconds > 0))
    ReportMisuse("ShakeCamera needs from 0 to 1 radians, and a length above 0 seconds. 0.02 is a blow of a sword.");
  detail::CameraShake& shake = engine_->Get<detail::CameraSystem>().GetState().shake;
  const std::int64_t now = engine_->world.gameTick;
  if (radians >= shake.SizeAt(static_cast<float>(now - shake.startTick)))
    shake = {radians, now, seconds / TickLength()};
}

Vec3 Stage::CameraRelative(Vec2 stick) const {
  const Camera& camera = GetCamera();
  Vec3 ahead = Normalize(Flatten(camera.target - camera.eye));
  if (ahead == Vec3(0)) ahead = Normalize(Cross(kUp, camera.Right()));
  return ahead * stick.y + Cross(ahead, kUp) * stick.x;
}

void CameraRig::OnCreate() { GetStage().SetCameraRig(*this); }

}  // namespace butai
