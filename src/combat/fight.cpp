// A fighter's tick, and what a blow does to it.
#include "butai/combat/fight.hpp"

#include <algorithm>
#include <cmath>

#include "butai/stage/fields.hpp"
#include "death.hpp"
#include "hit_shapes.hpp"

namespace butai {
namespace {

using detail::FightAccess;

// A window counts in each tick that it touches, so it is never lost between two ticks.
bool Touches(combat::Interval window, float previousTime, float time) {
  return previousTime < window.to && time > window.from && window.to > window.from;
}

}  // namespace

std::optional<combat::Outcome> FightAccess::Judge(const Fight& fight, const combat::Blow& blow) {
  if (fight.GetStance() == combat::Stance::Die || fight.IsProtected()) return std::nullopt;
  const combat::Move* move = MoveOf(fight);
  if (move == nullptr || move->guardArc == 0 || !blow.canBeGuarded) return combat::Outcome::Landed;
  const Vec3 source = -Flatten(blow.direction != Vec3(0) ? blow.direction : blow.knockBack);
  const float aside = std::abs(WrapAngle(butai::HeadingOf(source) - fight.heading_));
  if (source == Vec3(0) || aside > move->guardArc / 2) return combat::Outcome::Landed;
  if (Touches(move->parry, fight.move_.previousTime, fight.move_.time)) return combat::Outcome::Parried;
  return fight.move_.phase == combat::Phase::Active ? combat::Outcome::Guarded : combat::Outcome::Landed;
}

bool FightAccess::HasStruck(const Fight& fight, std::uint64_t target) {
  return std::ranges::find(fight.struck_, target) != fight.struck_.end();
}

combat::Blow FightAccess::BlowOf(const Fight& fight, Vec3 point, Vec3 direction) {
  constexpr double kMaxDamage = 1e9;
  const combat::Move& move = *MoveOf(fight);
  const bool isBuiltIn = fight.table_->isBuiltIn;
  const double damage = double{fight.options.damageScale} * (isBuiltIn ? fight.options.damage : move.damage);
  return {fight.options.damageScale == 1 && isBuiltIn ? fight.options.damage
          : damage > 0                                ? static_cast<int>(std::lround(std::min(damage, kMaxDamage)))
                                                      : 0,
          point,
          direction * (isBuiltIn ? fight.options.knockBackSpeed : move.knockBack),
          direction,
          move.poiseDamage,
          move.hitStop,
          move.canBeGuarded,
          move.launch,
          isBuiltIn ? std::string_view() : move.name};
}

namespace combat {

Fight::Fight(const FightOptions& fightOptions, const MoveSet* moves)
    : options(fightOptions),
      health(fightOptions.hp),
      table_(moves != nullptr ? &moves->Table() : &detail::MoveTable::BuiltIn()),
      machine_(*table_->chart),  // NOLINT(bugprone-unchecked-optional-access): every table has one.
      cooldowns_(table_->hasCooldowns ? table_->moves.size() : 0) {
  if (!(options.swordLength > 0 && options.swordRadius > 0 && options.swingTime > 0 && options.pokeTime > 0)) {
    ReportMisuse("A fight's swordLength, swordRadius, swingTime and pokeTime must each be more than 0.");
  }
  machine_.Start(*this);
}

void Fight::Attack() {
  if (table_->isBuiltIn) {
    wantsAttack_ = true;
  } else {
    FightAccess::Request(*this, table_->entries[0].input);
  }
}

Stance Fight::GetStance() const {
  if (move_.index == kNoMove)
    return std::array{Stance::Default, Stance::Jump, Stance::Stagger, Stance::Die}.at(machine_.Current());
  if (move_.phase == Phase::WindUp) return Stance::WindUp;
  return table_->isBuiltIn && move_.index == detail::MoveTable::kPoke ? Stance::Poke : Stance::Swing;
}

bool Fight::IsProtected() const {
  const Move* move = FightAccess::MoveOf(*this);
  return protectedFor_ > dt_ / 2 || (move != nullptr && Touches(move->invulnerable, move_.previousTime, move_.time));
}

float Fight::DeathTime() const { return kFallTime + options.lieTime + kRiseTime; }

BodyOrders Fight::Update(float dt, bool grounded, fsm::Observer* observer) {
  constexpr float kSecondsToRegainPoise = 2;
  dt_ = dt;
  grounded_ = grounded;
  cooldownLeft_ = std::max(cooldownLeft_ - dt, 0.0f);
  for (float& seconds : cooldowns_) seconds = std::max(seconds - dt, 0.0f);
  sparkAge_ = std::min(sparkAge_ + dt, 1.0f);
  orders_ = {.knockBack = std::exchange(pendingKnockBack_, std::nullopt)};
  protectedFor_ = std::max(protectedFor_ - dt, 0.0f);
  // From now rather than from the blow, so that all blows of one tick land, in any order.
  if (orders_.knockBack) Protect(options.graceTime);

  const Move* move = FightAccess::MoveOf(*this);
  const float poise = options.poise + (move != nullptr && move_.phase != Phase::Recovery ? move->poise : 0);
  if (!(options.staggerTime > 0 && poiseDamage_ > poise) && !health.IsDead()) orders_.knockBack.reset();
  if (std::exchange(isParried_, false) && options.staggerTime > 0)
    orders_.knockBack = orders_.knockBack.value_or(Vec3(0));
  sinceBlow_ = poiseDamage_ > 0 ? sinceBlow_ + dt : 0;
  if (orders_.knockBack || sinceBlow_ > kSecondsToRegainPoise) poiseDamage_ = 0;

  move_.hasBegun = move_.hasNewPhase = false;
  if (orders_.knockBack) {
    machine_.Send(*this, Blow{}, observer);
  } else {
    machine_.Update(*this, dt, observer);
    orders_.knockBack = pendingPush_;
  }
  if (move_.index != kNoMove) FightAccess::AdvanceMove(*this, dt);
  FightAccess::AgeRequest(*this, dt);
  pendingPush_.reset();
  held_ = kNoMove;
  wantsAttack_ = false;
  wantsJump_ = false;
  return orders_;
}

std::optional<Blow> Fight::Strike(Footing footing, std::uint64_t targetId, const collision::Shape& target) {
  if (!IsBladeLive() || FightAccess::HasStruck(*this, targetId)) return std::nullopt;
  const detail::HitShapes shapes(*this, move_.index, nullptr);
  const std::optional<detail::BladeContact> contact =
      detail::FindContact(shapes.Sweep(FightAccess::ActivePartOf(*this), footing, footing), target);
  if (!contact) return std::nullopt;
  struck_.push_back(targetId);
  return FightAccess::BlowOf(*this, contact->point, detail::DirectionOfBlow(contact->origin, target.center, footing));
}

bool Fight::Receive(const Blow& blow) {
  constexpr float kPushOnGuard = 0.6f;  // Of the knock-back.
  const std::optional<Outcome> outcome = FightAccess::Judge(*this, blow);
  if (!outcome) return false;
  sparkPoint_ = blow.point;
  sparkAge_ = 0;
  if (outcome == Outcome::Guarded) pendingPush_ = pendingPush_.value_or(Vec3(0)) + blow.knockBack * kPushOnGuard;
  if (outcome != Outcome::Landed) return false;
  pendingKnockBack_ = pendingKnockBack_.value_or(Vec3(0)) + blow.knockBack;
  poiseDamage_ += blow.poiseDamage;
  sinceBlow_ = 0;
  return health.Hurt(blow.damage);
}

void Fight::Describe(Fields& fields) const {
  if (!fields.WantsAllState()) return;
  fields.Add("fullHp", health.FullHp());
  fields.Add("swordLength", options.swordLength);
  fields.Add("swordRadius", options.swordRadius);
  fields.Add("windUp", options.windUp);
  fields.Add("cooldown", options.cooldown);
  fields.Add("swingTime", options.swingTime);
  fields.Add("pokeTime", options.pokeTime);
  fields.Add("staggerTime", options.staggerTime);
  fields.Add("knockBackSpeed", options.knockBackSpeed);
  fields.Add("lieTime", options.lieTime);
  fields.Add("armLength", options.armLength);
  fields.Add("graceTime", options.graceTime);
  fields.Add("cooldownLeft", cooldownLeft_);
  fields.Add("protectedFor", protectedFor_);
  fields.Add("wantsAttack", wantsAttack_);
  fields.Add("wantsJump", wantsJump_);
  if (pendingKnockBack_) fields.Add("pendingKnockBack", *pendingKnockBack_);
  for (const std::uint64_t target : struck_) fields.Add("struck", target);
  if (options.poise != 0) fields.Add("poise", options.poise);
  if (options.damageScale != 1) fields.Add("damageScale", options.damageScale);
  if (options.poise != 0 || !table_->isBuiltIn) fields.Add("poiseDamage", Vec2(poiseDamage_, sinceBlow_));
  if (isParried_) fields.Add("isParried", isParried_);
  if (table_->isBuiltIn) return;
  fields.Add("moveTime", Vec2(move_.previousTime, move_.time));
  fields.Add("request", request_.name);
  fields.Add("requestLeft", request_.secondsLeft);
  fields.Add("held", held_);
  if (pendingPush_) fields.Add("pendingPush", *pendingPush_);
  for (const float seconds : cooldowns_) fields.Add("cooldown", seconds);
}

}  // namespace combat
}  // namespace butai
