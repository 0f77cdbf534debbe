#include "camera/camera_system.hpp"

#include "butai/stage/camera.hpp"
#include "world/hooks.hpp"

namespace butai {
namespace detail {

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
  if (!(blend < 1) || GetEngine().world.tick == 0) return;
  list.camera.eye = Lerp(state.previousCamera.eye, state.camera.eye, blend);
  list.camera.target = Lerp(state.previousCamera.target, state.camera.target, blend);
  list.camera.fieldOfView = Lerp(state.previousCamera.fieldOfView, state.camera.fieldOfView, blend);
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

Vec3 Stage::CameraRelative(Vec2 stick) const {
  const Camera& camera = GetCamera();
  Vec3 ahead = Normalize(Flatten(camera.target - camera.eye));
  if (ahead == Vec3(0)) ahead = Normalize(Cross(kUp, camera.Right()));
  return ahead * stick.y + Cross(ahead, kUp) * stick.x;
}

void CameraRig::OnCreate() { GetStage().SetCameraRig(*this); }

}  // namespace butai
