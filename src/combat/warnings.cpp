#include "warnings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "hit_shapes.hpp"

namespace butai::detail {
namespace {

constexpr int kDirections = 120;
constexpr float kRadiansEach = 2 * kPi / kDirections;

// An area of the ground, by how far it reaches from its centre in each direction.
struct Outline {
  void AddCircle(Vec2 offset, float radius) {
    const float distance = Length(offset);
    const float spread = distance > radius ? Asin(radius / distance) : kPi;
    const float middle = Atan2(offset.x, offset.y) - heading;
    const auto last = static_cast<int>(std::floor((middle + spread) / kRadiansEach));
    for (auto index = static_cast<int>(std::ceil((middle - spread) / kRadiansEach)); index <= last; ++index) {
      const float along = distance * Cos(static_cast<float>(index) * kRadiansEach - middle);
      const float squared = radius * radius - distance * distance + along * along;
      float& reach = reaches[(index % kDirections + kDirections) % kDirections];
      reach = std::max(reach, along + std::sqrt(std::max(squared, 0.0f)));
    }
  }

  float heading = 0;
  std::array<float, kDirections> reaches{};
};

void Draw(const Outline& outline, const StageHit& ground, float filled, DrawList& list) {
  constexpr Color kColor{1, 0.15f, 0.1f};
  constexpr float kLift = 0.02f;
  constexpr float kLeastNormalY = 0.5f;
  const Vec3 center = ground.point + kUp * kLift;
  const Vec3 normal = ground.normal.y > kLeastNormalY ? ground.normal : kUp;
  const auto pointOf = [&](int index, float share) {
    const Vec3 level = Yaw(outline.heading + static_cast<float>(index) * kRadiansEach) *
                       Vec3(0, 0, outline.reaches[index % kDirections] * share);
    return center + level - kUp * (Dot(level, normal) / normal.y);
  };
  for (int index = 0; index < kDirections; ++index) {
    if (outline.reaches[index] == 0 && outline.reaches[(index + 1) % kDirections] == 0) continue;
    for (const auto& [share, alpha] : {std::pair(1.0f, 0.2f), std::pair(filled, 0.35f)}) {
      const Color color = kColor.WithAlpha(alpha);
      list.AddTriangle(center, pointOf(index, share), pointOf(index + 1, share), color, color, color);
    }
    list.AddLine(pointOf(index, 1), pointOf(index + 1, 1), kColor, 2);
  }
}

}  // namespace

void DrawWarning(const Fighter& fighter, DrawList& list) {
  constexpr float kMaxHeight = 10;
  constexpr int kMaxCircles = 32;  // Along one blade.
  const combat::Move* move = FightAccess::MoveOf(fighter.fight);
  const auto& progress = FightAccess::ProgressOf(fighter.fight);
  if (move == nullptr || !move->warns || progress.phase != combat::Phase::WindUp) return;
  const HitShapes shapes(fighter.fight, progress.index, &fighter, FightAccess::TargetPlaceOf(fighter));
  const Transform place = fighter.DrawnTransform();
  const float heading = HeadingOf(place.rotation * Vec3(0, 0, 1));
  const auto footingAt = [&](float time) {
    return combat::Footing{place.position + Yaw(heading) * (shapes.TravelAt(time) - shapes.TravelAt(progress.time)),
                           heading};
  };
  std::vector<PlacedShape> swept;
  for (const combat::HitShape& shape : shapes.Shapes()) {
    swept.clear();
    shapes.AddSweep(shape, {0, 1}, footingAt(move->windUp), footingAt(move->windUp + move->active), swept);
    // A ball that stands still is drawn round its own centre, and all else round the fighter.
    const bool isBall = shape.base == shape.tip &&
                        Distance(swept.front().shape.center, swept.back().shape.center) < shape.radius / 2 &&
                        shape.fromAngle == shape.toAngle && shape.joint.IsEmpty();
    const Vec3 center = isBall ? swept.front().shape.center : swept.front().origin;
    Outline outline{heading};
    for (const PlacedShape& placed : swept) {
      const Vec3 half = placed.shape.rotation * placed.shape.halfSize;
      const int steps = std::min(static_cast<int>(Length(Flatten(half)) / placed.shape.radius) + 1, kMaxCircles / 2);
      for (int step = -steps; step <= steps; ++step) {
        const Vec3 point = placed.shape.center + half * (static_cast<float>(step) / static_cast<float>(steps));
        outline.AddCircle(ToGround(point - center), placed.shape.radius);
      }
    }
    const auto ground =
        fighter.GetStage().Raycast(center, center - kUp * kMaxHeight, {.ignore = fighter.Owner(), .bodies = false});
    Draw(outline, ground.value_or(StageHit{.point = center, .normal = kUp}), progress.time / move->windUp, list);
  }
}

}  // namespace butai::detail
