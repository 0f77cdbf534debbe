// Moving along walls and slopes, up steps, and down to the floor.
#include <algorithm>
#include <array>
#include <cmath>

#include "character_controller.hpp"

namespace butai::detail {
namespace {

constexpr int kMaxSlides = 10;
constexpr int kMaxStairsPerSlide = 16;
constexpr float kMinSlideLength = 1e-6f;
// The planes that are this near limit the velocity.
constexpr float kTouchingGap = 0.002f;
// Limits on the Y of a normal.
constexpr float kMinEdgeNormalY = 0.01f;  // For the edge of a step.
constexpr float kMaxWallNormalY = 0.7f;   // For Body's wallNormal.
// A step forward must be longer than what a sweep overlooks, and must get this part of the way into the stair.
constexpr float kMinStairAdvance = 0.004f;
constexpr float kMinStairProgress = 0.5f;
// It doesn't climb a step that it brushes at a smaller angle than this, in radians.
constexpr float kMinStairAngle = 0.05f;
constexpr int kStairAttempts = 3;
// How far beyond an edge to look for its level top. The longer ones get past a bevel.
constexpr std::array kStairProbes{0.005f, 0.05f, 0.15f};

}  // namespace

std::optional<ObstacleHit> CharacterController::Sweep(Vec3 motion) {
  return obstacles_.Sweep(shape_, position_, motion, {.crusher = body_.internal.crusher});
}

// Each hit adds a plane, and what is left of the motion is clipped by all the planes together.
ContactPlanes CharacterController::Slide(Vec3 motion, SlideKind kind) {
  const Ignored ignored{.moving = kind == SlideKind::Carried, .crusher = body_.internal.crusher};
  ContactPlanes planes;
  const auto restart = [&] {
    planes.Clear();
    if (body_.IsCrushed()) planes.Add({body_.internal.crushNormal, 0});
  };
  restart();
  if (body_.IsCrushed() && kind == SlideKind::Own) ClipVelocity(planes);
  int stairs = 0;
  for (int slide = 0; slide < kMaxSlides + stairs; ++slide) {
    Vec3 step = planes.All().empty() ? motion
                : falls_             ? planes.ClipWithGravity(motion, walkableY_)
                                     : planes.Clip(motion);
    if (LengthSquared(step) < kMinSlideLength * kMinSlideLength) break;
    const std::optional<ObstacleHit> hit = obstacles_.Sweep(shape_, position_, step, ignored);
    if (hit) step *= hit->fraction;
    if (kind != SlideKind::Trial)
      obstacles_.ReportCrossed(shape_, position_, step, [&](const ObstacleContact& contact) { Report(contact); });
    position_ += step;
    planes.Advance(step);
    if (!hit) break;

    motion *= 1 - hit->fraction;
    if (kind != SlideKind::Trial) Report({hit->collider, 0, hit->normal, hit->point});
    if (kind == SlideKind::Own) {
      const bool hasClimbed = stairs < kMaxStairsPerSlide && WalkStairs(*hit, motion);
      stairs += hasClimbed ? 1 : 0;
      if (!hasClimbed && !IsWalkable(hit->normal) && std::abs(hit->normal.y) < kMaxWallNormalY)
        body_.internal.wallNormal = Normalize(ToGround(hit->normal));
      if (hasClimbed || Bounce(*hit, motion)) {
        restart();
        continue;
      }
    }
    planes.Add({hit->normal, std::min(0.0f, -hit->distance)});
    if (kind == SlideKind::Own) ClipVelocity(planes.Touching(kTouchingGap));
    if (kind == SlideKind::Carried && carrier_ == nullptr)
      ClipGroundVelocity(planes.Touching(kTouchingGap), hit->normal);
  }
  return planes;
}

// Tries going up, forward and down again. If that works, it takes the part that it went forward out of `motion`.
bool CharacterController::WalkStairs(const ObstacleHit& hit, Vec3& motion) {
  if (!isWalking_ || stepHeight_ <= 0 || IsWalkable(hit.normal) || hit.normal.y <= -kCeilingNormalY) return false;
  const bool isLevelTop = hit.collider->isUprightBox && !hit.collider->isMoving;
  const float top = isLevelTop ? hit.collider->bounds.high.y - origin_.y : shape_.IsRound() ? hit.point.y : Feet();
  if (top > Feet() + 2 * stepHeight_) return false;
  float base = Feet();
  float lift = stepHeight_ + 2 * kGroundSkin;
  const std::optional<ObstacleHit> support = shape_.IsRound() ? Sweep(kUp * -kGroundSkin) : std::nullopt;
  if (support && IsWalkable(support->normal)) {
    // A step is measured from its own foot, and ground that rises toward it has that above a round body's lowest point.
    const float foot = support->point.y - Dot(Flatten(support->normal), hit.point - support->point) / support->normal.y;
    base = std::clamp(foot, base, base + stepHeight_);
    lift += base - Feet();
  }
  if (top > base + stepHeight_ + kGroundSkin) {
    // On steep stairs, a round body stands on an edge that is above its lowest point.
    if (!support || top > support->point.y + stepHeight_ + kGroundSkin) return false;
    base = top - stepHeight_;
  }
  const float highest = base + stepHeight_ + kGroundSkin;
  const Vec3 inward = -Normalize(Flatten(hit.normal));
  const Vec3 level = Flatten(motion);
  const float closing = Dot(Normalize(level), inward);
  if (closing < kMinStairAngle) return false;
  const float length = Length(level);
  const float least = kMinStairAdvance / closing;

  const Vec3 start = position_;
  const std::optional<ObstacleHit> above = Sweep(kUp * lift);
  const Vec3 raised = start + kUp * (lift * (above ? above->fraction : 1));
  // On narrow treads a long step ends on a stair that is too high, and a shorter one may still work.
  for (int attempt = 0; attempt < kStairAttempts; ++attempt) {
    const float advance =
        std::max(std::min(length, shape_.InnerRadius() / 2) / static_cast<float>(1 << 2 * attempt), least);
    position_ = raised;
    Slide(level * (advance / length), SlideKind::Trial);
    if (Dot(position_ - start, inward) <= kMinStairProgress * kMinStairAdvance) break;
    const float depth = position_.y - start.y + kGroundSkin;
    if (const auto below = Sweep(kUp * -depth); below && below->point.y <= highest) {
      position_.y -= depth * below->fraction;
      if (IsSupport(*below, base)) {
        motion = level * std::max(0.0f, 1 - advance / length);
        return true;
      }
    }
    if (advance == least) break;
  }
  position_ = start;
  return false;
}

// Goes down to ground that is within `depth`, if there is any. On steep ground it may slide as far as `maxShift`.
const StaticCollider* CharacterController::StickToFloor(float depth, float maxShift) {
  if (body_.velocity.y > 0 || isRisingOutOfGround_) return nullptr;
  const std::optional<ObstacleHit> below = Sweep(kUp * -depth);
  if (!below) return nullptr;
  const bool isAboutToBounce = !isWalking_ && IsWalkable(below->normal) &&
                               EffectiveRestitution(RestitutionAt(*below), SurfaceSpeed(*below, below->normal) -
                                                                               Dot(body_.velocity, below->normal)) > 0;
  if (isAboutToBounce) return nullptr;
  if (!falls_) return IsWalkable(below->normal) ? below->collider : nullptr;

  const Vec3 start = position_;
  const float drop = depth * below->fraction;
  if (drop > collision::kTouchDistance) position_.y -= drop;
  if (IsSupport(*below, std::clamp(below->point.y - stepHeight_, Feet(), Feet() + stepHeight_))) return below->collider;
  const ContactPlanes planes = Slide(kUp * std::min(drop - depth, -kGroundSkin), SlideKind::Trial);
  if (planes.Touching(kTouchingGap).Supports(walkableY_) &&
      Length(Flatten(position_ - start)) <= maxShift + kGroundSkin) {
    const std::optional<ObstacleHit> support = Sweep(kUp * -kGroundSkin);
    return support ? support->collider : below->collider;
  }
  position_ = start;
  return nullptr;
}

// Ground that is level enough, or the edge of a step whose top is, within a step above the height `base`.
bool CharacterController::IsSupport(const ObstacleContact& contact, float base) {
  if (IsWalkable(contact.normal)) return true;
  const float highest = base + stepHeight_ + kGroundSkin;
  if (!isWalking_ || contact.normal.y < kMinEdgeNormalY || contact.point.y > highest) return false;
  const Vec3 inward = -Normalize(Flatten(contact.normal));
  const Vec3 over{contact.point.x, highest + kGroundSkin, contact.point.z};
  for (const float distance : kStairProbes) {
    const Vec3 probe = over + inward * distance;
    if (obstacles_.Raycast(over - inward * kStairProbes.front(), probe)) return false;
    const std::optional<Vec3> top =
        obstacles_.Raycast(probe, {probe.x, contact.point.y - stepHeight_ - kGroundSkin, probe.z});
    if (top && IsWalkable(*top)) return true;
  }
  return false;
}

}  // namespace butai::detail
