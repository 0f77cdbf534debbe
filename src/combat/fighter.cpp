// Applies a Fight on a stage.
#include "butai/combat/fighter.hpp"

#include <algorithm>
#include <utility>

#include "animation/model_tint.hpp"
#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/model.hpp"

namespace butai {

void Fighter::OnCreate() {
  if (FindComponent<Body>() == nullptr || FindComponent<Collider>() == nullptr) {
    ReportMisuse(
        "A Fighter needs a Collider, and a Body, an Agent, a Steering or a PlayerControl. Add them before it.");
  }
  start = {Position(), Rotation()};
  if (!options_.builtInLooks) return;
  AddComponent(detail::ModelTint{});
  GameObject& sword = GetStage().AddGameObject();
  sword.SetName("Sword");
  sword.SetParent(Owner());
  sword.AddComponent(Model{.color = options_.swordColor, .shape = Primitive::Capsule, .gloss = 0.8f});
  sword_ = sword;
  PlaceSword();
}

void Fighter::OnUpdate(float dt) {
  constexpr float kSlideDamping = 3.08f;
  Body& body = GetComponent<Body>();
  const combat::BodyOrders orders = fight.Update(dt, body.IsGrounded(), detail::MachineObserverOf(*this));
  if (orders.jump) body.Jump(options_.jumpSpeed);
  if (fight.HasControl()) {
    if (heldPose_) ResumeControl();
    return;
  }

  SuspendControl(true);
  UpdateHeading();
  const Vec3 slide = orders.knockBack.value_or(body.velocity * Exp(-kSlideDamping * dt));
  body.velocity = {slide.x, body.velocity.y, slide.z};
  if (orders.returnToStart) {
    Teleport(start.position);
    heldPose_->heading = HeadingOf(start.rotation * Vec3(0, 0, 1));
  }
  SetRotation(Yaw(heldPose_->heading) * (options_.builtInLooks ? fight.Lean() : kNoRotation));
  heldPose_->rotation = GetComponent<Transform>().rotation;
}

// It uses flags of its own, so that `enabled` and `turnSpeed` stay as the game sets them.
void Fighter::SuspendControl(bool suspended) {
  if (Body* body = FindComponent<Body>()) body->internal.isControlSuspended = suspended;
  if (Agent* agent = FindComponent<Agent>()) agent->internal.isSuspended = suspended;
}

void Fighter::UpdateHeading() {
  if (!heldPose_) {
    heldPose_ = {HeadingOf(Forward())};
  } else if (heldPose_->rotation != GetComponent<Transform>().rotation) {
    // From its side, because its forward direction is vertical while it lies down.
    heldPose_->heading = HeadingOf(Cross(Rotation() * Vec3(1, 0, 0), kUp));
  }
}

void Fighter::ResumeControl() {
  UpdateHeading();
  SetRotation(Yaw(heldPose_->heading));
  SuspendControl(false);
  heldPose_.reset();
}

// Blows land after everyone has moved, and change no stance until the next tick, so the order of objects can't matter.
void Fighter::OnLateUpdate(float /*dt*/) {
  PlaceSword();
  if (auto* tint = FindComponent<detail::ModelTint>()) *tint = fight.StanceTint();
  if (fight.IsBladeLive()) StrikeAround();
}

void Fighter::StrikeAround() {
  constexpr float kPokeReach = 1.3f;
  const float reach =
      std::max(fight.options.armLength + fight.options.swordRadius, kPokeReach) + fight.options.swordLength / 2;
  const combat::Footing footing{Position(), HeadingOf(Forward())};
  const QueryFilter walls{
      .layers = std::as_const(*this).GetComponent<Collider>().meets, .ignore = Owner(), .bodies = false};
  GetStage().ForEachOverlap(
      collision::Shape::Sphere(Position(), reach), {.ignore = Owner()}, [&](const GameObject& target) {
        const auto shape = target.WorldShape();
        if (!shape) return;
        const auto* other = target.FindComponent<Fighter>();
        if (other != nullptr && ((team != 0 && other->team == team) || other->fight.IsProtected())) return;
        const auto wall = GetStage().Raycast(footing.position, shape->center, walls);
        if (wall && wall->object.Id() != target.Id()) return;

        const std::optional<combat::Blow> blow = fight.Strike(footing, target.Id(), *shape);
        if (blow) Send(target, *blow);
      });
}

void Fighter::OnEvent(const Event& event) {
  const auto* blow = event.As<combat::Blow>();
  if (blow != nullptr && fight.Receive(*blow)) Send(event.Sender(), combat::Kill{Owner()});
}

void Fighter::PlaceSword() {
  GameObject* sword = Find(sword_);
  if (sword == nullptr) return;
  // The parent leans already.
  const collision::Shape pose = fight.Sword({});
  const Quat upright = Inverse(fight.Lean());
  const float scale = 1 / GetComponent<Transform>().scale;
  sword->GetComponent<Transform>() = {upright * pose.center * scale, upright * pose.rotation, scale};
  sword->GetComponent<Model>().size = Vec3(2 * pose.radius, fight.options.swordLength, 2 * pose.radius);
}

void Fighter::OnDestroy() {
  if (Owner().IsDestroyed()) return;
  if (GameObject* sword = Find(sword_)) sword->Destroy();
  if (heldPose_) ResumeControl();
  RemoveComponent<detail::ModelTint>();
}

void Fighter::OnDraw(DrawList& list) const {
  if (options_.builtInLooks) fight.DrawEffects(list, DrawnTransform().position);
}

void Fighter::Describe(Fields& fields) const {
  fields.Add("hp", Hp());
  fields.Add("damage", fight.options.damage);
  if (!fields.WantsAllState()) return;
  fields.Add("team", team);
  fields.Add("jumpSpeed", options_.jumpSpeed);
  fields.Add("builtInLooks", options_.builtInLooks);
  fields.Add("startPosition", start.position);
  fields.Add("startRotation", start.rotation);
  fight.Describe(fields);
}

}  // namespace butai
