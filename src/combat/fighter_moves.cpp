// How a Fighter with a MoveSet turns, moves and plays its clips.
#include <algorithm>

#include "butai/collision/queries.hpp"
#include "butai/stage/actions.hpp"
#include "butai/stage/player_control.hpp"
#include "hit_shapes.hpp"
#include "hits.hpp"
#include "physics/control.hpp"
#include "text/strings.hpp"

namespace butai {
namespace {

using combat::Move;
using combat::Phase;
using detail::FightAccess;

constexpr float kMoveFade = 0.08f;

// Whether a step of an attack would lead off a ledge.
bool LeavesGround(const Fighter& fighter, Vec3 step) {
  constexpr float kMaxDrop = 0.7f;
  const std::optional<collision::Shape> shape = fighter.WorldShape();
  if (!shape || !fighter.GetComponent<Body>().IsGrounded()) return false;
  const Vec3 ahead = fighter.Position() + step + Normalize(step) * (shape->radius / 2);
  const Vec3 below{ahead.x, collision::Bounds(*shape).low.y - kMaxDrop, ahead.z};
  return !fighter.GetStage().Raycast(ahead, below,
                                     {.layers = fighter.GetComponent<Collider>().meets, .ignore = fighter.Owner()});
}

}  // namespace

Vec3 detail::StopShortOfBodies(const Fighter& fighter, Vec3 step, bool slides) {
  // To touch one at the speed of a lunge would throw it.
  constexpr float kGap = 0.03f;
  const std::optional<collision::Shape> own = fighter.WorldShape();
  if (!own || step == Vec3(0)) return step;
  const Collider& collider = fighter.GetComponent<Collider>();
  const Vec3 probe = step + Normalize(step) * kGap;
  const auto bounds =
      collision::Shape::Sphere(own->center + probe / 2.0f, Length(probe) / 2 + Length(own->halfSize) + own->radius);
  std::optional<collision::Hit> first;
  fighter.GetStage().ForEachOverlap(bounds, {collider.meets, fighter.Owner()}, [&](const GameObject& other) {
    const std::optional<collision::Shape> shape = other.WorldShape();
    if (!shape || other.FindComponent<Body>() == nullptr ||
        (other.GetComponent<Collider>().meets & collider.layer) == 0)
      return;
    const std::optional<collision::Hit> hit = collision::Sweep(*own, probe, *shape);
    constexpr float kMaxNormalY = 0.7f;  // Above this it is ground.
    if (hit && hit->normal.y < kMaxNormalY && (!first || hit->fraction < first->fraction)) first = hit;
  });
  if (!first) return step;
  const Vec3 free = ClampLength(step, std::max(Length(probe) * first->fraction - kGap, 0.0f));
  const Vec3 normal = Normalize(Flatten(first->normal));
  const Vec3 along = step - free - normal * Dot(step - free, normal);
  return slides ? StopShortOfBodies(fighter, free + along, false) : free;
}

void Fighter::Request(std::string_view move) { FightAccess::Request(fight, FightAccess::TableOf(fight).NameOf(move)); }

void Fighter::Hold(std::string_view move) {
  const detail::MoveTable& table = FightAccess::TableOf(fight);
  const int index = table.FirstMoveFor(move);
  if (!table.moves[index].isHeld)
    ReportMisuse("Hold needs a move with `.isHeld = true`, and " + text::Quote(move) + " has none. Use Request.");
  FightAccess::Hold(fight, index);
}

void Fighter::CancelMove() {
  const bool wasInMove = FightAccess::MoveOf(fight) != nullptr;
  if (!IsDead()) FightAccess::Reset(fight, detail::MachineObserverOf(*this));
  if (!wasInMove || options_.moves == nullptr) return;
  ReleaseBody();
  Animate(0);
}

void Fighter::Revive() {
  if (!IsDead()) return;
  fight.health.Restore();
  FightAccess::Reset(fight, detail::MachineObserverOf(*this));
}

void Fighter::ReleaseBody() {
  Body* body = FindComponent<Body>();
  if (body != nullptr && detail::IsSuspendedBy(*this, detail::Suspender::Move)) body->velocity = kUp * body->velocity.y;
  detail::SuspendControl(*this, detail::Suspender::Move, false);
  detail::LimitSpeed(*this, 1);
  pushSeconds_ = 0;
}

std::string_view Fighter::MoveName() const {
  const Move* move = FightAccess::MoveOf(fight);
  return move != nullptr ? std::string_view(move->name) : std::string_view();
}

bool Fighter::IsBusy() const { return FightAccess::MoveOf(fight) != nullptr || !fight.HasControl() || IsDead(); }

bool Fighter::CanStart(std::string_view move) const {
  const detail::MoveTable& table = FightAccess::TableOf(fight);
  const int name = table.NameOf(move);
  for (int index = 0; index < std::ssize(table.moves); ++index) {
    if (table.Answers(index, name) && FightAccess::CanStart(fight, index)) return true;
  }
  return false;
}

void Fighter::CheckNames() const {
  const detail::MoveTable& table = FightAccess::TableOf(fight);
  const auto needing = std::ranges::find(table.entries, true, &detail::MoveTable::Entry::needsModel);
  const Model* model = FindComponent<Model>();
  if (needing != table.entries.end() && (model == nullptr || model->file.IsEmpty())) {
    ReportMisuse("The move " + text::Quote(table.moves[needing - table.entries.begin()].name) +
                 " has a joint or root motion, so it needs a Model with a file. Add that before the Fighter.");
  }
  const detail::Rig* rig = needing != table.entries.end() ? &detail::RigOf(*this) : detail::PeekRig(*this);
  if (rig == nullptr) return;
  const auto check = [&](AssetName clip, AssetName joint, const std::string& user) {
    if (!clip.IsEmpty()) static_cast<void>(rig->GetClip(clip.Text(), user));
    if (!joint.IsEmpty()) static_cast<void>(rig->GetNode(joint.Text(), user));
  };
  for (const Move& move : table.moves) {
    const std::string user = "The move " + text::Quote(move.name);
    check(move.clip, move.layer, user);
    for (const combat::HitShape& shape : move.hits) check({}, shape.joint, user);
  }
  for (const Animator::BlendPoint& point : table.clips.walk) check(point.clip, {}, "A MoveSet");
  for (const AssetName clip : {table.clips.jump, table.clips.stagger, table.clips.death}) check(clip, {}, "A MoveSet");
}

void Fighter::UpdateMove(const combat::BodyOrders& orders, float dt) {
  constexpr float kPushSeconds = 0.15f;
  const Move* move = FightAccess::MoveOf(fight);
  const auto& progress = FightAccess::ProgressOf(fight);
  Body& body = GetComponent<Body>();
  pushSeconds_ = !fight.HasControl() ? 0 : orders.knockBack ? kPushSeconds : std::max(pushSeconds_ - dt, 0.0f);
  const bool drives = pushSeconds_ > 0 || (move != nullptr && move->walkShare == 0);
  if (drives != detail::IsSuspendedBy(*this, detail::Suspender::Move)) {
    detail::SuspendControl(*this, detail::Suspender::Move, drives);
    // Its last step may have been a long one.
    if (!drives && fight.HasControl() && body.IsGrounded()) body.velocity = kUp * body.velocity.y;
  }
  if (std::exchange(move_.isInMove, move != nullptr) != (move != nullptr) || progress.hasBegun)
    detail::LimitSpeed(*this, move != nullptr ? move->walkShare : 1);

  if (progress.hasBegun) BeginMove();
  if (move != nullptr) Turn(dt);
  move_.previous = {Position(), HeadingOf(Forward())};
  FightAccess::SetHeading(fight, move_.previous.heading);
  if (pushSeconds_ > 0) {
    detail::Slide(body, orders.knockBack, dt);
  } else if (drives) {
    Drive(dt);
  }
  Animate(dt);
  if (progress.hasNewPhase) Send(Owner(), combat::PhaseBegan{move->name, progress.phase});
}

// A player's move goes the way of the stick, unless it has a target to turn to.
void Fighter::BeginMove() {
  const Move& move = *FightAccess::MoveOf(fight);
  const GameObject* other = Find(target);
  const auto* control = std::as_const(*this).FindComponent<PlayerControl>();
  const bool facesTarget = other != nullptr && (detail::IsAttack(move) || move.guardArc > 0);
  if (control != nullptr && control->enabled && move.walkShare == 0 && !facesTarget) {
    const Vec3 stick = GetStage().CameraRelative(Actions(*this, control->options.player).Stick(actions::kMove));
    if (stick != Vec3(0)) SetRotation(Yaw(HeadingOf(stick)));
  }
  constexpr float kFarAhead = 1e4f;  // Its range cuts this short.
  move_.targetPlace = other != nullptr ? other->Position() : Position() + Forward() * kFarAhead;
}

void Fighter::Turn(float dt) {
  const Move& move = *FightAccess::MoveOf(fight);
  const auto& progress = FightAccess::ProgressOf(fight);
  const GameObject* other = Find(target);
  const Vec3 offset = other != nullptr ? Flatten(other->Position() - Position()) : Vec3(0);
  const float turningTime = detail::IsAttack(move) ? detail::TurningTimeOf(move) : 0;
  const float seconds = move.guardArc > 0 ? dt : std::min(progress.time, turningTime) - progress.previousTime;
  if (offset == Vec3(0) || !(seconds > 0)) return;
  const float heading = HeadingOf(Forward());
  const float limit = move.turnSpeed * seconds;
  SetRotation(Yaw(heading + std::clamp(WrapAngle(HeadingOf(offset) - heading), -limit, limit)));
}

void Fighter::Drive(float dt) {
  const Move& move = *FightAccess::MoveOf(fight);
  const auto& progress = FightAccess::ProgressOf(fight);
  Body& body = GetComponent<Body>();
  Vec3 step{};
  const bool isWindingUpInAir = !body.IsGrounded() && !move.rootMotion && progress.phase == Phase::WindUp;
  if ((move.lunge != 0 || move.rootMotion) && !isWindingUpInAir) {
    const detail::HitShapes shapes(fight, progress.index, this);
    step = Yaw(move_.previous.heading) * (shapes.TravelAt(progress.time) - shapes.TravelAt(progress.previousTime));
  } else if (!body.IsGrounded()) {
    return;  // It flies on.
  }
  if (detail::IsAttack(move) && step != Vec3(0) && LeavesGround(*this, step)) step = {};
  step = detail::StopShortOfBodies(*this, step, !detail::IsAttack(move));
  detail::DriveBody(body, step, dt);
}

void Fighter::Animate(float dt) {
  auto* animator = FindComponent<Animator>();
  if (animator == nullptr) return;
  const Move* move = FightAccess::MoveOf(fight);
  const auto& progress = FightAccess::ProgressOf(fight);
  const bool hasClip = move != nullptr && !move->clip.IsEmpty();
  const AssetName layer = hasClip ? move->layer : AssetName();
  if (const AssetName before = std::exchange(move_.layer, layer); !before.IsEmpty() && before != layer)
    animator->StopLayer(before, 2 * kMoveFade);

  if (hasClip && move->isHeld) {
    // It has no length to stretch the clip to.
    animator->Play(move->clip.Text(), {.fade = kMoveFade, .layer = layer});
  } else if (hasClip) {
    // The clip is at the move's time as the tick ends, so the blade is drawn where it hits.
    const detail::HitShapes shapes(fight, progress.index, this);
    const float from = shapes.ClipShareAt(progress.previousTime);
    const ClipOptions options{.loop = false,
                              .speed = (shapes.ClipShareAt(progress.time) - from) / dt,
                              .fade = std::min(kMoveFade, std::max(move->windUp, kMoveFade / 2)),
                              .duration = 1,
                              .start = from,
                              .layer = layer,
                              .rootMotion = detail::PlaysInPlace(*move)};
    progress.hasBegun ? animator->Restart(move->clip.Text(), options) : animator->Play(move->clip.Text(), options);
    if (options.rootMotion) detail::LeaveRootMotionToCaller(*animator);
  }
  const combat::StanceClips& clips = FightAccess::TableOf(fight).clips;
  if ((hasClip && layer.IsEmpty()) || clips.walk.empty()) return;

  const Body& body = std::as_const(*this).GetComponent<Body>();
  const combat::Stance stance = fight.GetStance();
  if (stance == combat::Stance::Die && fight.health.IsDead() && !clips.death.IsEmpty()) {
    animator->Play(clips.death.Text(), {.loop = false, .fade = kMoveFade});
  } else if (stance == combat::Stance::Stagger && !clips.stagger.IsEmpty()) {
    const ClipOptions options{.loop = false, .fade = kMoveFade / 2, .duration = fight.options.staggerTime};
    const bool isNewBlow = fight.GetMachine().TimeInState() == 0;
    isNewBlow ? animator->Restart(clips.stagger.Text(), options) : animator->Play(clips.stagger.Text(), options);
  } else if (!body.IsGrounded() && !clips.jump.IsEmpty() && dt > 0) {
    animator->Play(clips.jump.Text());
  } else {
    animator->Blend(clips.walk, body.internal.isControlSuspended ? 0 : Length(Flatten(body.velocity)),
                    {.fade = 2 * kMoveFade});
  }
}

}  // namespace butai
