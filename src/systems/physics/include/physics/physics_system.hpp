#pragma once

#include <memory>
#include <vector>

#include "physics/motor.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct PhysicsScratch;

// Where a collider was when the bodies last met it. Its motion since then pushes and carries them.
struct ColliderPose {
  ObjectKey object;
  Transform place;  // In the world.
  std::uint32_t teleports = 0;
  bool hasEverMoved = false;

  bool operator==(const ColliderPose&) const = default;
};

// Each list is in the order of slots.
struct PhysicsState {
  std::vector<ColliderPose> colliders;     // The static and kinematic ones.
  std::vector<ColliderPose> groundBodies;  // The bodies that others stand on.

  [[nodiscard]] std::size_t HeapBytes() const { return HeapBytesOf(colliders) + HeapBytesOf(groundBodies); }
};

// Moves the bodies, keeps them out of each other and of static colliders, and answers rays, sweeps and overlaps.
class PhysicsSystem final : public StatefulSystem<PhysicsState> {
 public:
  explicit PhysicsSystem(Engine& engine);
  ~PhysicsSystem() override;

  // Gives every body its velocity for this tick, and finds the pairs that may collide. An earlier system may call it
  // with a motor. Otherwise Step calls it with none.
  void PrepareBodies(Motor* motor);
  [[nodiscard]] PhysicsScratch& Scratch() const { return *scratch_; }

  void BeginTick() override;
  void Step() override;
  void StepStopped() override;
  void AfterLateUpdate() override;
  void OnComponentAdded(Slot slot, const StoredType& type) override;
  void OnComponentErased(ObjectKey object, const StoredType& type) override;
  void OnObjectChanged(Slot slot) override;
  void OnTeleported(Slot slot) override;
  void OnRestored() override;
  void OnSceneEnded() override;
  void Describe(Fields& fields) const override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;

 private:
  std::unique_ptr<PhysicsScratch> scratch_;
};

}  // namespace butai::detail
