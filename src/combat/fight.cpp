// What a fighter may do, and when.
#include "butai/combat/fight.hpp"

#include <algorithm>
#include <cmath>

#include "butai/collision/queries.hpp"
#include "butai/stage/fields.hpp"
#include "death.hpp"

namespace butai::combat {

const StateChart<Fight, Stance>& Fight::Rules() {
  static const StateChart kRules([](ChartBuilder<Fight, Stance>& chart) {
    using enum Stance;
    const auto pokes = [](Fight& f) { return f.wantsAttack_ && !f.grounded_; };
    const auto beginAttack = [](Fight& f) { f.struck_.clear(); };

    chart.AnyState().When("no hp", [](Fight& f) { return f.health.IsDead(); }, Die).On<Blow>(Stagger);
    chart.Add(Default, "Default")
        .When("attack in the air", pokes, Poke)
        .When(
            "attack with a warning", [](Fight& f) { return f.CanSwing() && f.options.windUp > 0; }, WindUp)
        .When("attack", &Fight::CanSwing, Swing)
        .When("jump", [](Fight& f) { return f.wantsJump_ && f.grounded_; }, Stance::Jump);
    chart.Add(Stance::Jump, "Jump")
        .Enter([](Fight& f) { f.orders_.jump = true; })
        .When("attack in the air", pokes, Poke)
        .When(
            "landed and attacks", [](Fight& f) { return f.CanSwing() && f.options.windUp <= 0; }, Swing)
        .When("landed", &Fight::grounded_, Default);
    chart.Add(WindUp, "WindUp").After("wound up", [](Fight& f) { return f.options.windUp; }, Swing);
    chart.Add(Swing, "Swing")
        .Enter(beginAttack)
        .Exit([](Fight& f) { f.cooldownLeft_ = f.options.cooldown; })
        .After("swung", [](Fight& f) { return f.options.swingTime; }, Default);
    chart.Add(Poke, "Poke").Enter(beginAttack).After("poked", [](Fight& f) { return f.options.pokeTime; }, Default);
    chart.Add(Stagger, "Stagger").After("recovered", [](Fight& f) { return f.options.staggerTime; }, Default);
    chart.Add(Die, "Die")
        .Execute([](Fight& f, float dt) {
          if (!f.health.IsDead() || f.machine_.TimeInState() + dt / 2 < kFallTime + f.options.lieTime) return;
          f.health.Restore();
          f.orders_.returnToStart = true;
        })
        .After("risen", &Fight::DeathTime, Default);
  });
  return kRules;
}

Fight::Fight(const FightOptions& fightOptions) : options(fightOptions), health(fightOptions.hp), machine_(Rules()) {
  if (!(options.swordLength > 0 && options.swordRadius > 0 && options.swingTime > 0 && options.pokeTime > 0)) {
    ReportMisuse("A fight's swordLength, swordRadius, swingTime and pokeTime must each be more than 0.");
  }
  machine_.Start(*this);
}

bool Fight::CanSwing() const { return wantsAttack_ && grounded_ && cooldownLeft_ <= dt_ / 2; }

float Fight::DeathTime() const { return kFallTime + options.lieTime + kRiseTime; }

BodyOrders Fight::Update(float dt, bool grounded, fsm::Observer* observer) {
  dt_ = dt;
  grounded_ = grounded;
  cooldownLeft_ = std::max(cooldownLeft_ - dt, 0.0f);
  sparkAge_ = std::min(sparkAge_ + dt, 1.0f);
  orders_ = {.knockBack = std::exchange(pendingKnockBack_, std::nullopt)};
  protectedFor_ = std::max(protectedFor_ - dt, 0.0f);
  // From now rather than from the blow, so that all blows of one tick land, in any order.
  if (orders_.knockBack) Protect(options.graceTime);
  if (options.staggerTime <= 0 && !health.IsDead()) orders_.knockBack.reset();
  if (orders_.knockBack) {
    machine_.Send(*this, Blow{}, observer);
  } else {
    machine_.Update(*this, dt, observer);
  }
  wantsAttack_ = false;
  wantsJump_ = false;
  return orders_;
}

std::optional<Blow> Fight::Strike(Footing footing, std::uint64_t targetId, const collision::Shape& target) {
  if (!IsBladeLive() || std::find(struck_.begin(), struck_.end(), targetId) != struck_.end()) return std::nullopt;

  // Poses less than a blade's thickness apart leave no gap for a thin target, at any tick rate.
  const float duration = GetStance() == Stance::Swing ? options.swingTime : options.pokeTime;
  const float start = machine_.TimeInState();
  const float end = start + 1.5f * dt_ >= duration ? duration : start + dt_;
  const float tipTravel = (end - start) / duration * 3.2f * (options.armLength + options.swordLength / 2);
  const int steps = static_cast<int>(std::clamp(std::ceil(tipTravel / options.swordRadius), 1.0f, 256.0f));
  for (int step = 0; step <= steps; ++step) {
    const float time = Lerp(start, end, static_cast<float>(step) / static_cast<float>(steps));
    const collision::Proximity proximity = collision::Measure(SwordAt(footing, time), target);
    if (proximity.distance >= 0) continue;
    struck_.push_back(targetId);
    Vec3 away = Normalize(Flatten(target.center - footing.position));
    if (away == Vec3(0)) away = Yaw(footing.heading) * Vec3(0, 0, 1);
    return Blow{options.damage, proximity.point, away * options.knockBackSpeed};
  }
  return std::nullopt;
}

bool Fight::Receive(const Blow& blow) {
  if (GetStance() == Stance::Die || IsProtected()) return false;
  const bool killed = health.Hurt(blow.damage);
  pendingKnockBack_ = pendingKnockBack_.value_or(Vec3(0)) + blow.knockBack;
  sparkPoint_ = blow.point;
  sparkAge_ = 0;
  return killed;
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
}

}  // namespace butai::combat
