#include "butai/stage/steering.hpp"

#include <algorithm>

#include "butai/stage/body.hpp"
#include "world/engine.hpp"

namespace butai {

void Steering::OnCreate() { detail::AddDefaultComponent(*this, Body{}); }

steering::Mover Steering::MoverOf(const GameObject& object) const {
  steering::Mover mover{Level(object.Position()), {}, options.maxSpeed, options.maxForce, 1, 0};
  if (const Body* body = object.FindComponent<Body>()) {
    mover.velocity = Level(body->velocity);
    mover.mass = body->mass;
  }
  if (const auto shape = object.WorldShape()) mover.radius = shape->radius + Length(Flatten(shape->halfSize));
  return mover;
}

Steering& Steering::Add(Vec3 force, float weight) {
  if (!enabled) return *this;
  Body& body = GetComponent<Body>();
  if (body.internal.isControlSuspended) return *this;
  if (!IsFinite(force * weight)) ReportMisuse("Steering was given a target, force or weight that is not finite.");
  if (body.mass == kInfiniteMass) ReportMisuse("No force moves a body of infinite mass. Set its velocity instead.");
  if (body.turnSpeed == 0) body.turnSpeed = options.turnSpeed;
  if (tick_ != detail::Access::EngineOf(*this).world.gameTick) {
    tick_ = detail::Access::EngineOf(*this).world.gameTick;
    sum_ = steering::ForceSum(options.maxForce, options.combine);
    applied_ = {};
  }
  sum_.Add(Level(force), weight);

  // The velocity itself is left for the physics to change, so all who steer in a tick see the same moment.
  // Top speed limits only what steering adds: a faster push is not cut short.
  const float dt = detail::StepLengthOf(*this);
  if (dt == 0) return *this;
  const Vec3 velocity = Level(body.velocity);
  const float topSpeed = std::max(options.maxSpeed, Length(velocity));
  const Vec3 total = (ClampLength(velocity + sum_.Total() * (dt / body.mass), topSpeed) - velocity) * (body.mass / dt);
  body.AddForce(total - applied_);
  applied_ = total;
  return *this;
}

Steering& Steering::Seek(Vec3 target, float weight) { return Add(steering::Seek(AsMover(), Level(target)), weight); }
Steering& Steering::Flee(Vec3 threat, float weight) { return Add(steering::Flee(AsMover(), Level(threat)), weight); }
Steering& Steering::Arrive(Vec3 target, float weight) {
  return Add(steering::Arrive(AsMover(), Level(target)), weight);
}

Steering& Steering::Pursue(Handle<> quarry, float weight) {
  const GameObject* other = Find(quarry);
  return other != nullptr ? Add(steering::Pursue(AsMover(), MoverOf(*other)), weight) : *this;
}

Steering& Steering::Evade(Handle<> hunter, float weight) {
  const GameObject* other = Find(hunter);
  return other != nullptr ? Add(steering::Evade(AsMover(), MoverOf(*other)), weight) : *this;
}

Steering& Steering::Wander(float weight, const steering::WanderOptions& wander) {
  steering::Mover mover = AsMover();
  // From rest it sets off the way that it faces, so that a group doesn't all start along +Z.
  if (LengthSquared(mover.velocity) < 1e-6f) mover.velocity = Forward() * 1e-3f;
  return Add(steering::Wander(mover, wanderAngle_, GetRandom(), detail::StepLengthOf(*this), wander), weight);
}

Steering& Steering::FollowPath(std::span<const Vec3> points, float weight, const steering::FollowOptions& path) {
  if (!std::equal(points.begin(), points.end(), path_.begin(), path_.end(),
                  [this](Vec3 given, Vec3 kept) { return Level(given) == kept; })) {
    path_.clear();
    for (const Vec3 point : points) path_.push_back(Level(point));
    nextPoint_ = 0;
  }
  return Add(steering::FollowPath(AsMover(), path_, nextPoint_, path), weight);
}

Steering& Steering::AvoidWalls(float weight) {
  constexpr float kClearOfFloor = 0.02f;
  std::optional<collision::Shape> shape = WorldShape();
  if (!shape) ReportMisuse("AvoidWalls feels ahead with the object's collider. Add a Collider, or switch it on.");
  shape->center.y += kClearOfFloor;
  const steering::Mover mover = AsMover();
  const QueryFilter walls{.layers = GetComponent<Collider>().meets, .ignore = Owner(), .bodies = false};
  const std::optional<StageHit> hit = GetStage().Sweep(*shape, mover.velocity * options.lookAhead, walls);
  if (!hit || (!options.flies && hit->normal.y >= Cos(GetComponent<Body>().maxSlope))) return *this;
  const float seconds = hit->fraction * options.lookAhead;
  return Add(steering::AvoidSurface(mover, Normalize(Level(hit->normal)), seconds, options.lookAhead), weight);
}

Steering& Steering::AvoidObstacles(std::string_view tag, float weight) {
  std::vector<steering::Obstacle> obstacles;
  for (const Handle<> member : GetStage().Group(tag)) {
    if (member.Id() == Owner().Id()) continue;
    const steering::Mover other = MoverOf(Get(member));
    obstacles.push_back({other.position, other.radius});
  }
  return Add(steering::AvoidObstacles(AsMover(), obstacles, options.lookAhead), weight);
}

Steering& Steering::AddFromGroup(GroupForce force, std::string_view tag, float weight) {
  // In order of creation, with this object in its place, so that two on one point agree which way each goes.
  std::vector<steering::Mover> group;
  std::size_t self = 0;
  for (const Handle<> member : GetStage().Group(tag)) {
    if (member.Id() == Owner().Id()) continue;
    group.push_back(MoverOf(Get(member)));
    if (member.Id() < Owner().Id()) ++self;
  }
  group.insert(group.begin() + static_cast<std::ptrdiff_t>(self), AsMover());
  return Add(force(group, self, options.groupRange), weight);
}

Steering& Steering::Separation(std::string_view tag, float weight) {
  return AddFromGroup(steering::Separation, tag, weight);
}
Steering& Steering::Alignment(std::string_view tag, float weight) {
  return AddFromGroup(steering::Alignment, tag, weight);
}
Steering& Steering::Cohesion(std::string_view tag, float weight) {
  return AddFromGroup(steering::Cohesion, tag, weight);
}

Vec3 Steering::Force() const {
  return tick_ == detail::Access::EngineOf(*this).world.gameTick ? sum_.Total() : Vec3(0);
}

void Steering::OnDraw(DrawList& list) const {
  if (!options.drawForce) return;
  const Vec3 from = DrawnTransform().position;
  list.AddLine(from, from + Force() * 0.1f, colors::kYellow);
}

void Steering::Describe(Fields& fields) const {
  fields.Add("steering", Force());
  if (!fields.WantsAllState()) return;
  fields.Add("wanderAngle", wanderAngle_);
  fields.Add("nextPoint", nextPoint_);
  fields.Add("maxSpeed", options.maxSpeed);
  fields.Add("maxForce", options.maxForce);
  fields.Add("combine", options.combine);
  fields.Add("turnSpeed", options.turnSpeed);
  fields.Add("flies", options.flies);
  fields.Add("groupRange", options.groupRange);
  fields.Add("lookAhead", options.lookAhead);
}

void FaceToward(GameObject& object, Vec3 point, float sharpness) {
  const float dt = detail::StepLengthOf(object);
  object.SetRotation(Yaw(steering::TurnToward(HeadingOf(object.Forward()), point - object.Position(), dt, sharpness)));
}

}  // namespace butai
