#pragma once

#include <string_view>
#include <vector>

#include "butai/stage/perception.hpp"
#include "world/changed_objects.hpp"

namespace butai::detail {

// The group of the objects that have a Perception.
inline constexpr std::string_view kListenerTag = "butai.listener";

// Finds who may hear a noise, and draws what each Perception knows. That is a behaviour, and updates itself.
class PerceptionSystem final : public System {
 public:
  explicit PerceptionSystem(Engine& engine);

  // Every listener that may be in hearing range, and some more, in order of creation.
  [[nodiscard]] std::vector<ObjectKey> ListenersNear(Vec3 position, float range);

  void BeginTick() override { hasLimits_ = false; }
  void OnObjectChanged(Slot slot) override;
  void OnRestored() override { hasLimits_ = false; }
  void OnSceneEnded() override { hasLimits_ = false; }
  [[nodiscard]] std::vector<Overlay> Overlays() const override;

 private:
  void FindLimits();
  void Include(Slot slot);

  // The most that any listener has, but for a few whose hearing is much better, which are tried for every noise.
  float maxHearing_ = 0;
  float maxEyeHeight_ = 0;
  SlotSet keen_;
  bool hasLimits_ = false;
  std::size_t maxKeen_ = 0;
  ChangedObjects<Perception> changed_;
};

}  // namespace butai::detail
