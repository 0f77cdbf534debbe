// Applies a Fight on a stage.
#include "butai/combat/fighter.hpp"

#include <algorithm>
#include <utility>

#include "animation/model_tint.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/model.hpp"
#include "butai/stage/particles.hpp"
#include "hits.hpp"
#include "move_table.hpp"
#include "physics/control.hpp"
#include "warnings.hpp"

namespace butai {

using detail::FightAccess;

// A Fighter that is switched off gets no call, and its lunge would go on for ever.
struct detail::MoveCanceller : Behaviour {
  void OnUpdate(float /*dt*/) override {
    const auto* fighter = std::as_const(*this).FindComponent<Fighter>();
    if (fighter != nullptr && !fighter->enabled) FightAccess::Suspend(GetComponent<Fighter>());
  }
};

void FightAccess::Suspend(Fighter& fighter) {
  fighter.CancelMove();
  fighter.ReleaseBody();
  if (fighter.heldPose_ && !fighter.IsDead()) fighter.ResumeControl();
}

bool Fighter::HasFullLooks() const {
  const Model* model = FindComponent<Model>();
  return options_.builtInLooks && (options_.moves == nullptr || model == nullptr || model->file.IsEmpty());
}

void Fighter::OnCreate() {
  if (FindComponent<Body>() == nullptr || FindComponent<Collider>() == nullptr) {
    ReportMisuse(
        "A Fighter needs a Collider, and a Body, an Agent, a Steering or a PlayerControl. Add them before it.");
  }
  start = {Position(), Rotation()};
  move_.previous = {Position(), HeadingOf(Forward())};
  if (options_.moves != nullptr) {
    CheckNames();
    Animate(0);
    if (FindComponent<detail::MoveCanceller>() == nullptr) AddComponent(detail::MoveCanceller());
  }
  if (!HasFullLooks()) return;
  AddComponent(detail::ModelTint{});
  GameObject& sword = GetStage().AddGameObject();
  sword.SetName("Sword");
  sword.SetParent(Owner());
  sword.AddComponent(Model{.color = options_.swordColor, .shape = Primitive::Capsule, .gloss = 0.8f});
  sword_ = sword;
  PlaceSword();
}

// In a hit-stop nothing happens, so whatever is asked for then is still there afterwards.
void Fighter::OnUpdate(float dt) {
  if (dt == 0) return;
  if (FightAccess::MoveOf(fight) == nullptr) move_.performed = -1;
  Body& body = GetComponent<Body>();
  const combat::BodyOrders orders = fight.Update(dt, body.IsGrounded(), detail::MachineObserverOf(*this));
  if (orders.jump) body.Jump(options_.jumpSpeed);
  if (!fight.HasControl()) {
    UpdateStagger(orders, dt);
  } else if (heldPose_) {
    ResumeControl();
  }
  launch_ = 0;
  if (options_.moves != nullptr) UpdateMove(orders, dt);
}

void Fighter::UpdateStagger(const combat::BodyOrders& orders, float dt) {
  detail::SuspendControl(*this, detail::Suspender::Stagger, true);
  UpdateHeading();
  detail::Slide(GetComponent<Body>(), orders.knockBack, dt);
  if (orders.knockBack && launch_ > 0) GetComponent<Body>().velocity.y = launch_;
  if (orders.returnToStart) {
    Teleport(start.position);
    heldPose_->heading = HeadingOf(start.rotation * Vec3(0, 0, 1));
  }
  SetRotation(Yaw(heldPose_->heading) * (HasFullLooks() ? fight.Lean() : kNoRotation));
  heldPose_->rotation = GetComponent<Transform>().rotation;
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
  detail::SuspendControl(*this, detail::Suspender::Stagger, false);
  heldPose_.reset();
}

// Blows land after everyone has moved, and change no stance until the next tick, so the order of objects can't matter.
void Fighter::OnLateUpdate(float dt) {
  PlaceSword();
  if (auto* tint = FindComponent<detail::ModelTint>()) *tint = fight.StanceTint();
  const combat::Move* move = FightAccess::MoveOf(fight);
  if (move == nullptr || dt == 0) return;
  // The body has turned toward where it walks.
  if (move->walkShare > 0 && move->turnSpeed > 0 && Find(target) != nullptr)
    SetRotation(Yaw(FightAccess::HeadingOf(fight)));
  const auto& progress = FightAccess::ProgressOf(fight);
  if (move->shot && progress.hasNewPhase && progress.phase == combat::Phase::Active) Shoot();
  if (fight.IsBladeLive()) StrikeAround();
}

void Fighter::OnEvent(const Event& event) {
  const auto* blow = event.As<combat::Blow>();
  const std::optional<combat::Outcome> outcome = blow != nullptr ? FightAccess::Judge(fight, *blow) : std::nullopt;
  if (!outcome) return;
  const bool isKilled = fight.Receive(*blow);
  if (outcome == combat::Outcome::Landed) launch_ = std::max(launch_, blow->launch);
  if (options_.builtInLooks && options_.moves != nullptr) {
    AddBurst(GetStage(), particles::Sparks(),
             IsFinite(blow->point) && blow->point != Vec3(0) ? blow->point : Position());
    if (outcome != combat::Outcome::Guarded)
      GetStage().Flash(Owner(), (outcome == combat::Outcome::Landed ? colors::kWhite : colors::kCyan).WithAlpha(0.7f));
  }
  detail::ReportHit(*this, {event.Sender(), Owner(), *outcome, *blow}, isKilled);
}

void Fighter::PlaceSword() {
  GameObject* sword = Find(sword_);
  if (sword == nullptr) return;
  // The parent leans already.
  const collision::Shape pose = fight.Sword({});
  const Quat upright = Inverse(fight.Lean());
  const float scale = 1 / GetComponent<Transform>().scale;
  sword->GetComponent<Transform>() = {upright * pose.center * scale, upright * pose.rotation, scale};
  sword->GetComponent<Model>().size = Vec3(2 * pose.radius, 2 * (pose.halfSize.y + pose.radius), 2 * pose.radius);
}

void Fighter::OnDestroy() {
  if (Owner().IsDestroyed()) return;
  if (GameObject* sword = Find(sword_)) sword->Destroy();
  if (heldPose_) ResumeControl();
  ReleaseBody();
  RemoveComponent<detail::ModelTint>();
}

void Fighter::OnDraw(DrawList& list) const {
  if (HasFullLooks()) fight.DrawEffects(list, DrawnTransform().position);
  detail::DrawWarning(*this, list);
}

void Fighter::Describe(Fields& fields) const {
  fields.Add("hp", Hp());
  if (options_.moves == nullptr) fields.Add("damage", fight.options.damage);
  if (options_.moves != nullptr) fields.Add("move", MoveName());
  if (!target.IsNull()) fields.Add("target", target);
  if (!fields.WantsAllState()) return;
  fields.Add("team", team);
  fields.Add("jumpSpeed", options_.jumpSpeed);
  fields.Add("builtInLooks", options_.builtInLooks);
  fields.Add("startPosition", start.position);
  fields.Add("startRotation", start.rotation);
  if (launch_ != 0) fields.Add("launch", launch_);
  if (options_.moves != nullptr) {
    fields.Add("performed", move_.performed);
    fields.Add("targetPlace", move_.targetPlace);
    fields.Add("moveClocks", Vec2(pushSeconds_, FightAccess::HeadingOf(fight)));
  }
  fight.Describe(fields);
}

}  // namespace butai
