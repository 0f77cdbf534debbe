#pragma once

#include <memory>

#include "physics/motor.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct PhysicsScratch;

// Moves the bodies, keeps them out of each other and of static colliders, and answers rays, sweeps and overlaps.
// All its state is in components.
class PhysicsSystem final : public System {
 public:
  explicit PhysicsSystem(Engine& engine);
  ~PhysicsSystem() override;

  // Gives every body its velocity for this tick, and finds the pairs that may collide. An earlier system may call it
  // with a motor. Otherwise Step calls it with none.
  void PrepareBodies(Motor* motor);
  [[nodiscard]] PhysicsScratch& Scratch() const { return *scratch_; }

  void BeginTick() override;
  void Step() override;
  void OnObjectChanged(Slot slot) override;
  void OnTeleported(Slot slot) override;
  void OnSlotsChanged() override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;

 private:
  std::unique_ptr<PhysicsScratch> scratch_;
};

}  // namespace butai::detail
