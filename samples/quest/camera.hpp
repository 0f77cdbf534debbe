#pragma once

#include "rules.hpp"

namespace quest {

// Looks down from the south, steeply enough that no wall hides the hero. The player may turn it and zoom.
class KeepCamera : public OrbitCamera {
 public:
  explicit KeepCamera(Handle<> hero);
  void OnUpdate(float dt) override;
  bool Aim(Camera& camera) override;

  float shake = 0;  // In metres. It dies away.

 private:
  Vec3 focus_{};
};

void ShakeCamera(Stage& stage, float metres);

}  // namespace quest
