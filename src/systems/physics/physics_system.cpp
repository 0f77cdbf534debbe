#include "physics/physics_system.hpp"

#include "body_pairs.hpp"
#include "gather.hpp"
#include "integrate.hpp"
#include "move_bodies.hpp"
#include "overlays.hpp"

namespace butai::detail {

PhysicsSystem::PhysicsSystem(Engine& engine)
    : System(engine, "collision"), scratch_(std::make_unique<PhysicsScratch>()) {
  engine.WatchWrites<Collider>();
}

PhysicsSystem::~PhysicsSystem() = default;

void PhysicsSystem::BeginTick() {
  scratch_->broadPhase.Invalidate();
  scratch_->isPrepared = false;
}

void PhysicsSystem::PrepareBodies(Motor* motor) {
  GatherBodies(GetEngine(), *scratch_, motor);
  IntegrateBodies(GetEngine(), *scratch_, motor);
  scratch_->isPrepared = true;
}

void PhysicsSystem::Step() {
  Engine& engine = GetEngine();
  PhysicsScratch& scratch = *scratch_;
  if (!scratch.isPrepared) PrepareBodies(nullptr);
  scratch.foundContacts.clear();
  scratch.broadPhase.Update(engine);
  SolveContinuous(engine, scratch);
  ResolvePenetration(engine, scratch);
  MoveBodies(engine, scratch);
  scratch.broadPhase.OnBodiesMoved(engine);
}

void PhysicsSystem::OnObjectChanged(Slot slot) { scratch_->broadPhase.MarkDirty(GetEngine().world, slot); }

void PhysicsSystem::OnTeleported(Slot slot) {
  if (Body* body = GetEngine().world.Pool<Body>().Find(slot)) {
    body->velocity = {};
    body->internal = {.isControlSuspended = body->internal.isControlSuspended};
  }
}

void PhysicsSystem::OnSlotsChanged() { scratch_->broadPhase.Invalidate(); }

std::vector<Overlay> PhysicsSystem::Overlays() const {
  return {{"Colliders", ForEachObject<DrawCollider>}, {"Forces", ForEachObject<DrawForces>}};
}

}  // namespace butai::detail
