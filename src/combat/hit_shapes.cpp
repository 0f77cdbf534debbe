#include "hit_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "butai/collision/queries.hpp"
#include "butai/core/thread_local.hpp"

namespace butai::detail {
namespace {

using combat::Footing;
using combat::HitShape;
using combat::Interval;

// It turns an upright capsule to lie along `direction`.
Quat RotationOntoAxis(Vec3 direction) {
  if (direction == Vec3(0)) return kNoRotation;
  if (direction.y < -0.9999f) return {0, 1, 0, 0};
  const float scale = 1 / std::sqrt(2 + 2 * direction.y);
  return {(1 + direction.y) * scale, direction.z * scale, 0, -direction.x * scale};
}

Footing Between(Footing from, Footing to, float share) {
  return {Lerp(from.position, to.position, share), from.heading + WrapAngle(to.heading - from.heading) * share};
}

// How far either end of the capsule moves.
float Travel(const collision::Shape& from, const collision::Shape& to) {
  return Distance(from.center, to.center) + Distance(from.rotation * from.halfSize, to.rotation * to.halfSize);
}

}  // namespace

std::span<const HitShape> FightAccess::ShapesOf(const Fight& fight, int move, ShapeBuffer& buffer) {
  if (!fight.table_->isBuiltIn) return fight.table_->moves[move].hits;
  const combat::FightOptions& options = fight.options;
  const float half = std::max(options.swordLength / 2 - options.swordRadius, 0.0f);
  if (move == MoveTable::kSwing) {
    buffer[0] = {.base = {0, 0, options.armLength - half},
                 .tip = {0, 0, options.armLength + half},
                 .radius = options.swordRadius,
                 .fromAngle = -kPi / 2,
                 .toAngle = kPi / 2};
    return std::span(buffer).first(1);
  }
  // It stabs down in the first half of its time, and then stays there.
  const Vec3 top{0, 0.3f, 1};
  const Vec3 stab{0, -0.6f, 0};
  buffer[0] = {.base = top + kUp * half,
               .tip = top - kUp * half,
               .radius = options.swordRadius,
               .shift = stab,
               .during = {0, 0.5f}};
  buffer[1] = {
      .base = buffer[0].base + stab, .tip = buffer[0].tip + stab, .radius = options.swordRadius, .during = {0.5f, 1}};
  return buffer;
}

HitShapes::HitShapes(const combat::Fight& fight, int move, const StageMember* owner, Vec3 targetPlace)
    : move_(FightAccess::TableOf(fight).moves[move]),
      shapes_(FightAccess::ShapesOf(fight, move, buffer_)),
      targetPlace_(targetPlace),
      stroke_(move_.stroke) {
  // The built-in sword is as long as its options say.
  if (owner != nullptr && !FightAccess::TableOf(fight).isBuiltIn) scale_ = owner->GetComponent<Transform>().scale;
  const auto onJoint = std::ranges::find_if(shapes_, [](const HitShape& shape) { return !shape.joint.IsEmpty(); });
  if (FightAccess::TableOf(fight).entries[move].needsModel) {
    if (owner == nullptr) ReportMisuse("A move with a joint or root motion works only in a Fighter.");
    rig_ = &RigOf(*owner);
    clip_ = &rig_->GetClip(move_.clip.Text(), "A move");
    model_ = ModelTransform(owner->GetComponent<Model>(), {.scale = owner->GetComponent<Transform>().scale});
  }
  if (stroke_.to > stroke_.from) return;
  if (onJoint != shapes_.end()) {
    const Vec2 part = PathOf(onJoint->joint).FastestPart();
    stroke_ = {part.x, part.y};
  } else {
    const MoveTimes times = MoveTimes::Of(move_);
    const float total = times.EndOf(combat::Phase::Recovery);
    stroke_ = {times.windUp / total, times.EndOf(combat::Phase::Active) / total};
  }
}

const JointPath& HitShapes::PathOf(AssetName joint) const {
  return rig_->PathOf(*clip_, rig_->GetNode(joint.Text(), "A move"), PlaysInPlace(move_));
}

PlacedShape HitShapes::At(const HitShape& shape, float progress, Footing footing) const {
  return At(shape, shape.joint.IsEmpty() ? nullptr : &PathOf(shape.joint), progress, footing);
}

PlacedShape HitShapes::At(const HitShape& shape, const JointPath* path, float progress, Footing footing) const {
  const float own = std::clamp((progress - shape.during.from) / (shape.during.to - shape.during.from), 0.0f, 1.0f);
  const float angle = Lerp(shape.fromAngle, shape.toAngle, own);
  Quat rotation = angle != 0 ? AxisAngle(shape.axis, angle) : kNoRotation;
  Vec3 center = (rotation * ((shape.base + shape.tip) / 2.0f) + shape.shift * own) * scale_;
  if (path != nullptr) {
    const Transform joint = path->At(Lerp(stroke_.from, stroke_.to, progress));
    const Quat turn = model_.rotation * joint.rotation;
    center = model_.Apply(joint.position) + turn * center;
    rotation = turn * rotation;
  }
  const Quat facing = Yaw(footing.heading);
  const Vec3 origin = shape.targetRange > 0
                          ? footing.position + ClampLength(targetPlace_ - footing.position, shape.targetRange)
                          : footing.position;
  return {collision::Shape::Capsule(origin + facing * center, shape.radius * scale_,
                                    (Distance(shape.base, shape.tip) + 2 * shape.radius) * scale_,
                                    facing * rotation * RotationOntoAxis(Normalize(shape.tip - shape.base))),
          origin};
}

void HitShapes::AddSweep(const HitShape& shape, Interval part, Footing from, Footing to,
                         std::vector<PlacedShape>& placed) const {
  constexpr float kMaxSteps = 512;
  constexpr float kFirstRadiansAStep = 1;
  constexpr float kFirstClipSecondsAStep = 0.02f;
  const Interval live{std::max(part.from, shape.during.from), std::min(part.to, shape.during.to)};
  if (live.from > live.to) return;
  const JointPath* path = shape.joint.IsEmpty() ? nullptr : &PathOf(shape.joint);
  const std::size_t first = placed.size();
  // Returns the longest step, in radii.
  const auto sample = [&](float steps) {
    placed.resize(first);
    float longest = 0;
    for (int step = 0; step <= static_cast<int>(steps); ++step) {
      const float progress = Lerp(live.from, live.to, static_cast<float>(step) / steps);
      const float share =
          part.to > part.from ? (progress - part.from) / (part.to - part.from) : static_cast<float>(step) / steps;
      placed.push_back(At(shape, path, progress, Between(from, to, share)));
      if (step > 0)
        longest = std::max(longest, Travel(placed.end()[-2].shape, placed.back().shape) / (shape.radius * scale_));
    }
    return longest;
  };
  // The first samples are close enough to measure its way by, however it turns.
  const float length = live.to - live.from;
  const float turns = std::abs(shape.toAngle - shape.fromAngle) * length / (shape.during.to - shape.during.from);
  const float clipSeconds = path != nullptr ? clip_->seconds * (stroke_.to - stroke_.from) * length : 0;
  const float steps =
      std::clamp(std::ceil(turns / kFirstRadiansAStep + clipSeconds / kFirstClipSecondsAStep), 1.0f, kMaxSteps);
  if (const float longest = sample(steps); longest > 1) sample(std::min(std::ceil(steps * longest), kMaxSteps));
}

std::span<const PlacedShape> HitShapes::Sweep(Interval part, Footing from, Footing to) const {
  thread_local auto& placed = MakeThreadLocal<std::vector<PlacedShape>>();
  placed.clear();
  for (const HitShape& shape : shapes_) AddSweep(shape, part, from, to, placed);
  return placed;
}

float HitShapes::ClipShareAt(float time) const {
  const MoveTimes times = MoveTimes::Of(move_);
  const float activeEnd = times.EndOf(combat::Phase::Active);
  if (time < times.windUp) return stroke_.from * time / times.windUp;
  if (time <= activeEnd || times.recovery == 0) return Lerp(stroke_.from, stroke_.to, times.ProgressAt(time));
  return Lerp(stroke_.to, 1.0f, std::min((time - activeEnd) / times.recovery, 1.0f));
}

Vec3 HitShapes::TravelAt(float time) const {
  if (!move_.rootMotion || clip_->rootNode == -1)
    return {0, 0, scale_ * move_.lunge * MoveTimes::Of(move_).ProgressAt(time)};
  const Vec3 moved = rig_->PathOf(*clip_, clip_->rootNode, false).At(ClipShareAt(time)).position - clip_->rootStart;
  return Flatten(model_.rotation * moved) * model_.scale;
}

std::optional<BladeContact> FindContact(std::span<const PlacedShape> shapes, const collision::Shape& target) {
  const float targetRadius = Length(target.halfSize) + target.radius;
  for (const auto& [shape, origin] : shapes) {
    const float reach = shape.halfSize.y + shape.radius + targetRadius;
    if (LengthSquared(shape.center - target.center) > reach * reach) continue;
    if (const collision::Proximity proximity = collision::Measure(shape, target); proximity.distance < 0)
      return BladeContact{proximity.point, origin};
  }
  return std::nullopt;
}

Vec3 DirectionOfBlow(Vec3 origin, Vec3 victim, Footing attacker) {
  const Vec3 away = Normalize(Flatten(victim - origin));
  return away != Vec3(0) ? away : Yaw(attacker.heading) * Vec3(0, 0, 1);
}

}  // namespace butai::detail
