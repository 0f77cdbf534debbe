#include "butai/combat/projectile.hpp"

#include "butai/collision/queries.hpp"
#include "butai/stage/model.hpp"
#include "hits.hpp"

namespace butai::combat {

void Projectile::OnCreate() {
  if (!(IsFinite(start_) && IsFinite(velocity) && shot_.radius > 0 && std::isfinite(shot_.gravity + shot_.radius)))
    ReportMisuse("A Projectile needs a radius above 0, and a position, a velocity and a gravity that are finite.");
  GetComponent<Transform>() = {start_, LookRotation(velocity)};
  if (const GameObject* shooter = Find(shooter_)) {
    if (const auto* fighter = shooter->FindComponent<Fighter>()) team_ = fighter->team;
    if (const auto* collider = shooter->FindComponent<Collider>()) meets_ = collider->meets;
  }
  constexpr float kBoltLength = 6;  // In radii.
  AddComponent(shot_.file.IsEmpty() ? Model{.color = shot_.color,
                                            .shape = Primitive::Sphere,
                                            .size = Vec3(1.2f, 1.2f, kBoltLength) * shot_.radius,
                                            .glow = 0.8f}
                                    : Model{.file = shot_.file});
}

std::optional<StageHit> Projectile::FindHit(Vec3 motion) const {
  const auto ball = collision::Shape::Sphere(Position(), shot_.radius);
  QueryFilter filter{.layers = meets_, .ignore = shooter_, .bodies = false};
  std::optional<StageHit> first = GetStage().Sweep(ball, motion, filter);
  // A sweep would stop at the first body, which may be an ally's.
  filter.bodies = true;
  const auto bounds = collision::Shape::Sphere(Position() + motion / 2.0f, Length(motion) / 2 + shot_.radius);
  GetStage().ForEachOverlap(bounds, filter, [&](const GameObject& other) {
    const std::optional<collision::Shape> shape = other.WorldShape();
    const auto* fighter = other.FindComponent<Fighter>();
    const bool isDown = fighter != nullptr && fighter->fight.GetStance() == Stance::Die;
    if (!shape || isDown || detail::PassesThrough(team_, other)) return;
    const collision::Proximity now = collision::Measure(ball, *shape);
    const std::optional<collision::Hit> hit =
        now.distance < 0 ? collision::Hit{0, now.point, now.normal} : collision::Sweep(ball, motion, *shape);
    if (hit && (!first || hit->fraction < first->fraction)) first = {other, hit->fraction, hit->point, hit->normal};
  });
  return first;
}

// After everything has moved, as with a blade, so the order of objects can't matter.
void Projectile::OnLateUpdate(float dt) {
  if (dt == 0) return;
  const Vec3 fall = kUp * (shot_.gravity * dt);
  const Vec3 motion = ClampLength((velocity - fall / 2.0f) * dt, std::max(shot_.range - flown_, 0.0f));
  flown_ += Length((velocity - fall / 2.0f) * dt);
  velocity -= fall;
  const std::optional<StageHit> hit = FindHit(motion);
  SetPosition(Position() + motion * (hit ? hit->fraction : 1));
  if (velocity != Vec3(0)) SetRotation(LookRotation(velocity));
  if (hit || flown_ >= shot_.range) Destroy();
  if (!hit) return;
  Blow blow = blow_;
  blow.point = hit->point;
  blow.direction = Normalize(Flatten(velocity));
  blow.knockBack = blow.direction * Length(blow_.knockBack);
  GameObject* shooter = Find(shooter_);
  (shooter != nullptr ? *shooter : *this).Send(hit->object, blow);
}

void Projectile::Describe(Fields& fields) const {
  fields.Add("velocity", velocity);
  if (!fields.WantsAllState()) return;
  fields.Add("shooter", shooter_);
  fields.Add("damage", blow_.damage);
  fields.Add("flown", flown_);
}

}  // namespace butai::combat
