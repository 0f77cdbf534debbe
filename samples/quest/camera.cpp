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
  // It stops short of the level's edges, where there is nothing to see.
  const CellMap& map = GetStage().GetShared<CellMap>("Map");
  const auto within = [](float at, int cells, float margin) {
    const float half = static_cast<float>(cells) / 2, play = std::max(half - margin, 0.0f);
    return std::clamp(at, half - play, half + play);
  };
  const Vec3 wanted{within(camera.target.x, map.Width(), 0.35f * options.arm), camera.target.y,
                    within(camera.target.z, map.Height(), 0.25f * options.arm)};
  focus_ = isCut ? wanted : Lerp(focus_, wanted, 7 * GetStage().TickLength());
  const Vec3 shift = focus_ - camera.target + GetRandom().InSphere() * shake;
  camera.eye += shift;
  camera.target += shift;
  return isCut;
}

void ShakeCamera(Stage& stage, float metres) {
  if (auto* camera = stage.FindShared<KeepCamera>("Camera")) camera->shake = std::max(camera->shake, metres);
}

}  // namespace quest
