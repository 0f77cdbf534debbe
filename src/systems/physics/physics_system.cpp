#include "physics/physics_system.hpp"

#include "body_pairs.hpp"
#include "butai/core/misuse.hpp"
#include "gather.hpp"
#include "integrate.hpp"
#include "move_bodies.hpp"
#include "overlays.hpp"
#include "penetration.hpp"

namespace butai::detail {

PhysicsSystem::PhysicsSystem(Engine& engine)
    : StatefulSystem(engine, "collision"), scratch_(std::make_unique<PhysicsScratch>(GetState().colliders)) {
  engine.WatchWrites<MeshCollider>();
  engine.WatchWrites<Collider>();
}

PhysicsSystem::~PhysicsSystem() = default;

void PhysicsSystem::BeginTick() {
  scratch_->queryIndex.BeginTick();
  scratch_->isPrepared = false;
  scratch_->slowed.Clear();
}

void PhysicsSystem::PrepareBodies(Motor* motor) {
  scratch_->slowed.Scale(GetEngine().world);
  GatherBodies(GetEngine(), *scratch_, motor);
  IntegrateBodies(GetEngine(), *scratch_, motor);
  scratch_->isPrepared = true;
  scratch_->motor = motor;
}

void PhysicsSystem::Step() {
  Engine& engine = GetEngine();
  PhysicsScratch& scratch = *scratch_;
  if (!scratch.isPrepared) PrepareBodies(nullptr);
  scratch.foundContacts.clear();
  scratch.broadPhase.UpdateForStep(engine, scratch.staticBodies);
  SolveContinuous(engine, scratch);
  ResolvePenetration(engine, scratch);
  MoveBodies(engine, scratch, GetState());
  scratch.slowed.Restore(engine.world, scratch);
}

// A force is for one tick, so those of a hit-stop must not add up.
void PhysicsSystem::StepStopped() {
  for (const Slot slot : GetEngine().SlotsWith<Body>()) GetEngine().world.Pool<Body>()[slot].internal.force = {};
}

void PhysicsSystem::AfterLateUpdate() { FollowLateMoves(GetEngine(), *scratch_, GetState()); }

void PhysicsSystem::OnComponentAdded(Slot slot, const StoredType& type) {
  scratch_->broadPhase.OnComponentsChanged(slot);
  const World& world = GetEngine().world;
  if (&type != &StoredTypeOf<Collider>() && &type != &StoredTypeOf<MeshCollider>()) return;
  if (world.Pool<Collider>().Find(slot) == nullptr || world.Pool<MeshCollider>().Find(slot) == nullptr) return;
  ReportMisuse(LabelOf(*world.records[slot].object) +
               " can't have both a Collider and a MeshCollider. Put one of them on a child object.");
}

void PhysicsSystem::OnComponentErased(ObjectKey object, const StoredType& /*type*/) {
  scratch_->broadPhase.OnComponentsChanged(object.slot);
}

void PhysicsSystem::OnObjectChanged(Slot slot) {
  scratch_->broadPhase.MarkDirty(slot);
  scratch_->queryIndex.MarkDirty(slot);
}

void PhysicsSystem::OnTeleported(Slot slot) {
  if (Body* body = GetEngine().world.Pool<Body>().Find(slot)) {
    body->velocity = {};
    body->internal = {.isControlSuspended = body->internal.isControlSuspended,
                      .suspendedBy = body->internal.suspendedBy};
  }
}

void PhysicsSystem::OnRestored() {
  scratch_->broadPhase.Invalidate();
  scratch_->queryIndex.Invalidate();
}

void PhysicsSystem::OnSceneEnded() {
  GetState() = {};
  OnRestored();
}

// A collider that has never moved is where its Transform says, which is hashed already.
void PhysicsSystem::Describe(Fields& fields) const {
  for (const std::vector<ColliderPose>* poses : {&GetState().colliders, &GetState().groundBodies}) {
    for (const ColliderPose& pose : *poses) {
      if (!pose.hasEverMoved) continue;
      fields.Add("moved", Handle<>(pose.object));
      pose.place.Describe(fields);
    }
  }
}

std::vector<Overlay> PhysicsSystem::Overlays() const {
  return {{"Colliders", DrawColliders}, {"Forces", ForEachObject<DrawForces>}};
}

}  // namespace butai::detail
