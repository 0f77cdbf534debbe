#pragma once

#include "world/system.hpp"

namespace butai::detail {

struct CameraState {
  Camera camera;
  Camera previousCamera;  // As the tick began.
  Handle<CameraRig> rig;
  Environment environment;
};

// Holds the view, and has the rig aim it once everything has moved.
class CameraSystem final : public StatefulSystem<CameraState> {
 public:
  explicit CameraSystem(Engine& engine) : StatefulSystem(engine, "camera") {}

  // Aims the camera, with no blend from the view before.
  void Cut();

  void BeginTick() override { GetState().previousCamera = GetState().camera; }
  void Step() override;
  void StepPaused() override;
  void OnSceneEnded() override { GetState() = {}; }
  void OnSceneBuilt() override { Cut(); }
  void Draw(DrawList& list) const override;
  void Describe(Fields& fields) const override;
  [[nodiscard]] bool IsRestoredInHooks() const override { return true; }
};

}  // namespace butai::detail
