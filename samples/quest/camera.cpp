#include "camera.hpp"

#include <algorithm>

namespace quest {

KeepCamera::KeepCamera(Handle<> hero)
    : OrbitCamera(hero, {.arm = 15,
                         .minArm = 9,
                         .maxArm = 20,
                         .yaw = kPi,
                         .elevation = Radians(54),
                         .fieldOfView = Radians(38),
                         .walls = 0}) {}

void KeepCamera::OnUpdate(float dt) {
  OrbitCamera::OnUpdate(dt);
  options.elevation = std::clamp(options.elevation, Radians(52), Radians(75));
  shake *= Exp(-8 * dt);
}

bool KeepCamera::Aim(Camera& camera) {
  const bool isCut = OrbitCamera::Aim(camera);
  focus_ = isCut ? camera.target : Lerp(focus_, camera.target, 7 * GetStage().TickLength());
  const Vec3 shift = focus_ - camera.target + GetRandom().InSphere() * shake;
  camera.eye += shift;
  camera.target += shift;
  return isCut;
}

void ShakeCamera(Stage& stage, float metres) {
  if (auto* camera = stage.FindShared<KeepCamera>("Camera")) camera->shake = std::max(camera->shake, metres);
}

}  // namespace quest
