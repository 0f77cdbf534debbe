// What a Fighter's moves hit, or would hit.
#include <algorithm>

#include "butai/collision/queries.hpp"
#include "butai/combat/projectile.hpp"
#include "butai/tactics/aim.hpp"
#include "hit_shapes.hpp"
#include "hits.hpp"

namespace butai {
namespace {

using detail::FightAccess;

// The walls and floors that the fighter collides with.
QueryFilter SceneryFilter(const Fighter& fighter) {
  return {.layers = fighter.GetComponent<Collider>().meets, .ignore = fighter.Owner(), .bodies = false};
}

bool HasWallBetween(const Fighter& fighter, Vec3 from, Vec3 to, const GameObject& victim) {
  const std::optional<StageHit> wall = fighter.GetStage().Raycast(from, to, SceneryFilter(fighter));
  return wall && wall->object.Id() != victim.Id();
}

collision::Shape BoundingSphere(std::span<const detail::PlacedShape> shapes) {
  const Vec3 center = shapes[shapes.size() / 2].shape.center;
  float radius = 0;
  for (const detail::PlacedShape& placed : shapes)
    radius = std::max(radius, Distance(center, placed.shape.center) + placed.shape.halfSize.y + placed.shape.radius);
  return collision::Shape::Sphere(center, radius);
}

// Whether a shot's arc to a point is free of walls, and within its range.
bool CanShoot(const Fighter& fighter, const combat::Shot& shot, Vec3 from, const GameObject& target) {
  const std::optional<Vec3> velocity = tactics::LeadShot(from, shot.speed, target.Position(), {}, shot.gravity);
  if (!velocity) return false;
  const int pieces = shot.gravity == 0 ? 1 : 6;
  const float level = Length(Flatten(*velocity));
  const Vec3 gap = target.Position() - from;
  const float seconds = level > 1e-3f ? Length(Flatten(gap)) / level : Length(gap) / shot.speed;
  const QueryFilter walls = SceneryFilter(fighter);
  float flown = 0;
  Vec3 at = from;
  for (int piece = 1; piece <= pieces; ++piece) {
    const float t = seconds * static_cast<float>(piece) / static_cast<float>(pieces);
    const Vec3 next = from + *velocity * t - kUp * (shot.gravity * t * t / 2);
    const auto wall = fighter.GetStage().Sweep(collision::Shape::Sphere(at, shot.radius), next - at, walls);
    if (wall && wall->object.Id() != target.Id()) return false;
    flown += Distance(std::exchange(at, next), next);
  }
  return flown <= shot.range;
}

Vec3 MuzzleOf(const Fighter& fighter, const combat::Shot& shot, float heading) {
  return fighter.Position() + Yaw(heading) * shot.muzzle * fighter.GetComponent<Transform>().scale;
}

// Where a lunge would take the fighter: up or down with the ground, and no further than the first body.
Vec3 EndOfLunge(const Fighter& fighter, Vec3 travel) {
  const std::optional<collision::Shape> own = fighter.WorldShape();
  if (!own || travel == Vec3(0) || !fighter.Owner().Parent().IsNull()) return fighter.Position();
  const Body& body = fighter.GetComponent<Body>();
  const float rise = Length(travel) * Tan(body.maxSlope);
  const float halfHeight = own->center.y - collision::Bounds(*own).low.y;
  const auto groundUnder = [&](Vec3 point, float range) {
    return fighter.GetStage().Raycast(point + kUp * (range - halfHeight / 2), point - kUp * (range + 2 * halfHeight),
                                      SceneryFilter(fighter));
  };
  const auto here = body.IsGrounded() ? groundUnder(own->center, 0) : std::nullopt;
  // On level ground, the ray could find a roof or the top of a wall.
  const auto there = here && here->normal.y < 0.99f ? groundUnder(own->center + travel, rise) : std::nullopt;
  if (here && there) travel.y = there->point.y - here->point.y;
  return fighter.Position() + detail::StopShortOfBodies(fighter, travel, false);
}

bool CanBeHitBy(const Fighter& attacker, const GameObject& other) {
  const auto* collider = other.FindComponent<Collider>();
  const auto* fighter = other.FindComponent<Fighter>();
  const bool isAllyOrDead =
      fighter != nullptr && (fighter->IsDead() || (attacker.team != 0 && fighter->team == attacker.team));
  return collider != nullptr && collider->enabled && !collider->trigger && !isAllyOrDead;
}

bool Reaches(const Fighter& fighter, int index, const GameObject& other) {
  const std::optional<collision::Shape> victim = other.WorldShape();
  if (!victim || !CanBeHitBy(fighter, other)) return false;
  const combat::Move& move = FightAccess::TableOf(fighter.fight).moves[index];
  const Vec3 position = fighter.Position();
  const Vec3 offset = Flatten(other.Position() - position);
  const float turn = move.turnSpeed * detail::TurningTimeOf(move);
  float heading = HeadingOf(fighter.Forward());
  if (offset != Vec3(0) && turn > 0) heading += std::clamp(WrapAngle(HeadingOf(offset) - heading), -turn, turn);
  if (move.shot && CanShoot(fighter, *move.shot, MuzzleOf(fighter, *move.shot, heading), other)) return true;

  const detail::HitShapes shapes(fighter.fight, index, &fighter, other.Position());
  const auto footingAt = [&](float progress) {
    const Vec3 travel = Yaw(heading) * shapes.TravelAt(move.windUp + move.active * progress);
    return combat::Footing{EndOfLunge(fighter, travel), heading};
  };
  const int pieces = move.lunge != 0 || move.rootMotion ? 8 : 1;
  for (int piece = 0; piece < pieces; ++piece) {
    const combat::Interval part{static_cast<float>(piece) / static_cast<float>(pieces),
                                static_cast<float>(piece + 1) / static_cast<float>(pieces)};
    const auto contact = detail::FindContact(shapes.Sweep(part, footingAt(part.from), footingAt(part.to)), *victim);
    if (contact)
      return !HasWallBetween(fighter, shapes.Shapes().front().targetRange > 0 ? contact->origin : position,
                             victim->center, other);
  }
  return false;
}

}  // namespace

void Fighter::StrikeAround() {
  const combat::Move& move = *FightAccess::MoveOf(fight);
  const combat::Footing footing{Position(), HeadingOf(Forward())};
  // Only its own lunge is swept. Any other long step may be a teleport.
  constexpr float kMaxSweptStep = 5;
  const bool isSwept = move.walkShare == 0 && Distance(move_.previous.position, footing.position) < kMaxSweptStep;
  const detail::HitShapes shapes(fight, FightAccess::ProgressOf(fight).index, this, move_.targetPlace);
  const auto swept = shapes.Sweep(FightAccess::ActivePartOf(fight), isSwept ? move_.previous : footing, footing);
  if (swept.empty()) return;

  // The events wait, since their handlers may sweep other moves.
  std::vector<std::pair<Handle<>, combat::Blow>> blows;
  GetStage().ForEachOverlap(BoundingSphere(swept), {.ignore = Owner()}, [&](const GameObject& victim) {
    if (FightAccess::HasStruck(fight, victim.Id()) || detail::PassesThrough(team, victim)) return;
    const std::optional<collision::Shape> shape = victim.WorldShape();
    const std::optional<detail::BladeContact> contact = shape ? detail::FindContact(swept, *shape) : std::nullopt;
    if (!contact || HasWallBetween(*this, contact->origin, shape->center, victim)) return;
    FightAccess::NoteStruck(fight, victim.Id());
    const Vec3 direction = detail::DirectionOfBlow(contact->origin, shape->center, footing);
    blows.emplace_back(victim, FightAccess::BlowOf(fight, contact->point, direction));
  });
  for (const auto& [handle, blow] : blows) {
    const GameObject* victim = Find(handle);
    if (victim == nullptr) continue;
    const auto* other = victim->FindComponent<Fighter>();
    const auto* health = victim->FindComponent<Health>();
    const std::optional<combat::Outcome> outcome =
        other != nullptr ? FightAccess::Judge(other->fight, blow) : std::nullopt;
    if (outcome == combat::Outcome::Parried) FightAccess::Parry(fight);
    if (outcome || (health != nullptr && !health->IsDead())) GetStage().HitStop(Owner(), blow.hitStop);
    Send(handle, blow);
  }
}

void Fighter::Shoot() {
  const combat::Shot& shot = *FightAccess::MoveOf(fight)->shot;  // NOLINT(bugprone-unchecked-optional-access)
  const Vec3 from = MuzzleOf(*this, shot, HeadingOf(Forward()));
  Vec3 velocity = Forward() * shot.speed;
  if (const GameObject* other = Find(target); other != nullptr && other->Position() != from) {
    velocity = tactics::LeadShot(from, shot.speed, *other, shot.gravity)
                   .value_or(tactics::LeadShot(from, shot.speed, other->Position(), {}, shot.gravity)
                                 .value_or(Normalize(other->Position() - from) * shot.speed));
  }
  GetStage().AddGameObject<combat::Projectile>(Owner(), from, velocity, FightAccess::BlowOf(fight, from, Forward()),
                                               shot);
}

bool Fighter::WouldReach(std::string_view move, Handle<> other) const {
  const int index = FightAccess::TableOf(fight).FirstMoveFor(move);
  return Find(other) != nullptr && Reaches(*this, index, Get(other));
}

std::vector<std::string_view> Fighter::MovesInReach(Handle<> other) const {
  const detail::MoveTable& table = FightAccess::TableOf(fight);
  if (table.isBuiltIn) ReportMisuse("MovesInReach needs a Fighter with a MoveSet. Give it one with `.moves`.");
  std::vector<std::string_view> names;
  for (int index = 0; index < std::ssize(table.moves) && Find(other) != nullptr; ++index) {
    bool isFirst = FightAccess::CanStart(fight, index);
    for (int earlier = 0; earlier < index && isFirst && !IsBusy(); ++earlier) {
      isFirst = table.entries[earlier].input != table.entries[index].input ||
                table.moves[earlier].starts != table.moves[index].starts;
    }
    if (isFirst && Reaches(*this, index, Get(other))) names.emplace_back(table.moves[index].name);
  }
  return names;
}

}  // namespace butai
