#pragma once

#include "world/system.hpp"

namespace butai::detail {

// Only the picture has it, so it is not in the hash.
struct CameraShake {
  float radians = 0;
  std::int64_t startTick = 0;  // Of the ticks that are not paused, so it goes on through a hit-stop.
  float ticks = 1;

  [[nodiscard]] float SizeAt(float age) const;
};

struct CameraState {
  Camera camera;
  Camera previousCamera;  // As the tick began.
  Handle<CameraRig> rig;
  Environment environment;
  CameraShake shake;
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
  void StepStopped() override { Step(); }
  void OnSceneEnded() override { GetState() = {}; }
  void OnSceneBuilt() override { Cut(); }
  void Draw(DrawList& list) const override;
  void Describe(Fields& fields) const override;
  [[nodiscard]] bool IsRestoredInHooks() const override { return true; }
};

}  // namespace butai::detail
