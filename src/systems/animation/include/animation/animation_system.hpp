#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "animation/rig.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct LoadedRig {
  AssetName file;
  AssetNames clipFiles;
  std::shared_ptr<const Rig> rig;
};

struct AnimationState {
  std::vector<LoadedRig> rigs;  // Those that the scene has read. So a rewind past a reload has the old ones.
};

// Applies root motion, and draws each Model, posed by its Animator and interpolated between two ticks.
class AnimationSystem final : public StatefulSystem<AnimationState> {
 public:
  explicit AnimationSystem(Engine& engine) : StatefulSystem(engine, "animation") {}

  void AfterUpdate(const UpdateGroup& group) override;
  void OnSceneEnded() override;
  void Draw(DrawList& list) const override;

  // Scratch memory of PeekRig and RigOf.
  std::vector<LoadedRig> peekedRigs;
  std::optional<Rig> drawnRig;
};

}  // namespace butai::detail
