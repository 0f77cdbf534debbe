// Getting a body out of what it overlaps: a collider that pushes or crushes it, or one that it was put inside.
#include <algorithm>
#include <array>
#include <cmath>

#include "character_controller.hpp"

namespace butai::detail {
namespace {

// As parts of the body's inner radius: the deepest overlap whose normal can be trusted, the longest shift that is
// made at once, and the step of a search for free space.
constexpr float kShallowDepth = 0.5f;
constexpr float kMaxDepenetration = 1.5f;
constexpr float kFreeSpaceStep = 0.25f;
// How far it looks for free space, in metres beyond twice the depth of the overlap.
constexpr float kFreeSpaceRange = 6;
constexpr int kMaxFreeSpaceSteps = 96;
constexpr int kFreeSpaceBisections = 10;
// A body whose centre is below a mesh's floor by less than this part of its half height still comes out on top.
constexpr float kSunkenCentre = 0.25f;
// These make a way out seem longer.
constexpr float kDownwardCost = 2;
constexpr float kOverTheTopCost = 100;

constexpr float kDiagonal = 0.70710678f;
constexpr std::array<Vec3, 8> kCompass{{{1, 0, 0},
                                        {-1, 0, 0},
                                        {0, 0, 1},
                                        {0, 0, -1},
                                        {kDiagonal, 0, kDiagonal},
                                        {-kDiagonal, 0, kDiagonal},
                                        {kDiagonal, 0, -kDiagonal},
                                        {-kDiagonal, 0, -kDiagonal}}};

bool AnyCollider(const StaticCollider& /*collider*/) { return true; }

}  // namespace

// The deepest, leaving out the crusher. That one is the face in front, and never a seam.
std::optional<ObstacleContact> CharacterController::FindOverlap(Vec3 position) {
  return obstacles_.FindNearest(shape_, position, -collision::kTouchDistance, [&](const StaticCollider& collider) {
    return collider.object != body_.internal.crusher;
  });
}

// Bodies overlap a little as one lands on another. If the rider can't get clear, it doesn't stand on that body.
void CharacterController::SettleOnGroundBody() {
  const auto overlap = obstacles_.FindNearest(shape_, position_, -kCrushDepth,
                                              [&](const StaticCollider& collider) { return &collider == groundBody_; });
  if (!overlap) return;
  if (const std::optional<Vec3> shift = FindDepenetration(*overlap)) {
    position_ += *shift;
  } else {
    obstacles_.DropGroundBody();
  }
}

void CharacterController::ResolveOverlaps(bool mayBePushed) {
  if (body_.IsCrushed()) UpdateCrusher();
  if (const std::optional<ObstacleContact> deepest = FindOverlap(position_)) {
    const bool isPushed = mayBePushed && deepest->collider->pushes && !isBuried_;
    const bool isShallow = -deepest->distance <= kShallowDepth * shape_.InnerRadius();
    if (isPushed) {
      Report(*deepest);
      RespondToPush(*deepest);
    }
    if (const std::optional<Vec3> shift = isPushed || isShallow ? FindDepenetration(*deepest) : std::nullopt) {
      // A box overlaps whenever the game turns it, so it must get out as fast as it got in.
      if (isPushed || !shape_.IsRound() || -deepest->distance <= kCrushDepth) {
        position_ += *shift;
      } else {
        MoveWithinBudget(*shift);
      }
    } else if (isPushed) {
      PushUntilBlocked(*deepest);
    } else if (-deepest->distance > kCrushDepth && !body_.IsCrushed()) {
      LeaveSolid(*deepest);
    }
  }
  if (body_.IsCrushed()) SqueezeOut();
}

// A short shift that ends every overlap. Each round adds the plane of what the last answer still overlaps.
std::optional<Vec3> CharacterController::FindDepenetration(const ObstacleContact& deepest) {
  // A body that falls prefers to go straight up from the ground, so that it doesn't creep, and straight out from a
  // wall.
  Vec3 preferred{};
  if (falls_ && deepest.normal.y > -kCeilingNormalY) {
    const Vec3 direction =
        IsWalkable(deepest.normal) || deepest.normal.y > kCeilingNormalY ? kUp : Normalize(Flatten(deepest.normal));
    preferred = direction * (-deepest.distance / Dot(direction, deepest.normal));
  }
  ContactPlanes planes;
  if (body_.IsCrushed()) planes.Add({body_.internal.crushNormal, 0});
  std::optional<ObstacleContact> overlap = deepest;
  Vec3 shift{};
  while (overlap) {
    if (planes.All().size() == ContactPlanes::kCapacity) return std::nullopt;
    planes.Add({overlap->normal, Dot(overlap->normal, shift) - overlap->distance});
    const std::optional<Vec3> nearest = planes.Nearest(preferred);
    if (!nearest || Length(*nearest) > kMaxDepenetration * shape_.InnerRadius()) return std::nullopt;
    shift = *nearest;
    overlap = FindOverlap(position_ + shift);
  }
  if (obstacles_.Raycast(position_, position_ + shift, body_.internal.crusher)) return std::nullopt;
  return shift;
}

// There is no place clear of the pushing collider. The body goes as far as the others let it.
void CharacterController::PushUntilBlocked(const ObstacleContact& push) {
  if (body_.IsCrushed()) return;
  const ObjectKey pusher = push.collider->object;
  // A mesh may be the floor and the walls too, so only the triangles that are already entered are left out.
  const Ignored ignored = push.collider->mesh != nullptr ? Ignored{.crusher = pusher} : Ignored{.object = pusher};
  const Vec3 shift = push.normal * -push.distance;
  const std::optional<ObstacleHit> hit = obstacles_.Sweep(shape_, position_, shift, ignored);
  position_ += shift * (hit ? hit->fraction : 1);

  const auto rest = obstacles_.FindNearest(shape_, position_, -kCrushDepth,
                                           [](const StaticCollider& collider) { return collider.pushes; });
  if (!rest) return;
  body_.internal.crusher = rest->collider->object;
  body_.internal.crushNormal = rest->normal;
  // It may have been squeezed out in an earlier substep.
  if (chunk_.crushed.empty() || chunk_.crushed.back() != key_.slot) chunk_.crushed.push_back(key_.slot);
}

// A crush lasts while the body overlaps the crusher, or another collider that has moved into it since.
void CharacterController::UpdateCrusher() {
  BodyState& state = body_.internal;
  const auto isCrusher = [&](const StaticCollider& collider) { return collider.object == state.crusher; };
  if (obstacles_.FindNearest(shape_, position_, -kCrushDepth, isCrusher)) return;
  const auto other = obstacles_.FindNearest(shape_, position_, -kCrushDepth,
                                            [](const StaticCollider& collider) { return collider.hasEverMoved; });
  state.crusher = other ? other->collider->object : ObjectKey{};
  state.crushNormal = other ? other->normal : Vec3(0);
}

// A crushed body moves toward the nearest free space that is not on the crusher's other side.
void CharacterController::SqueezeOut() {
  if (depenetrationBudget_ <= 0) return;
  const Vec3 normal = body_.internal.crushNormal;
  // Between two moving colliders, the way away from one leads through the other.
  const std::optional<ObstacleContact> other = FindOverlap(position_);
  const bool isBetweenTwo = other && -other->distance > kCrushDepth;
  float range = kFreeSpaceRange;
  Vec3 shift{};
  const auto consider = [&](Vec3 direction) {
    constexpr float kMaxInward = 0.05f;
    if (direction == Vec3(0) || Dot(direction, normal) < -kMaxInward ||
        (isBetweenTwo && Dot(direction, normal) > kMaxInward))
      return;
    if (const std::optional<float> distance = DistanceToFreeSpace(direction, range, false)) {
      range = *distance;
      shift = direction * range;
    }
  };
  const Vec3 sideways = Normalize(Cross(kUp, normal));
  for (const Vec3 direction : {normal, sideways, -sideways}) consider(direction);
  for (const Vec3 direction : kCompass) consider(direction);
  const Vec3 step = ClampLength(shift, depenetrationBudget_);
  position_ += step;
  depenetrationBudget_ -= Length(step);
  UpdateCrusher();
}

// A buried body takes the shortest way out of all that it overlaps, so ground of many blocks acts as one slab.
void CharacterController::LeaveSolid(const ObstacleContact& deepest) {
  isBuried_ = true;
  if (depenetrationBudget_ <= 0) return;
  // What appears round a body that stands on a floor doesn't lift it by more than a step.
  const bool standsOnFloor =
      isWalking_ && obstacles_.Sweep(shape_, position_, kUp * -kCrushDepth, {.overlapping = true});
  const bool isUnderground = !standsOnFloor && obstacles_.IsInsideSolid(position_);
  const float range = kFreeSpaceRange - 2 * deepest.distance;
  float lowestCost = range * kOverTheTopCost;
  Vec3 shift{};
  const auto consider = [&](Vec3 direction) {
    const float weight = direction.y < -kCeilingNormalY ? kDownwardCost : 1;
    const auto distance =
        DistanceToFreeSpace(direction, std::min(range, lowestCost / weight), isUnderground && direction == kUp);
    if (!distance) return;
    const bool isOverTheTop = standsOnFloor && direction.y * *distance > stepHeight_ + kGroundSkin;
    const float cost = *distance * (isOverTheTop ? kOverTheTopCost : weight);
    if (cost >= lowestCost) return;
    lowestCost = cost;
    shift = direction * *distance;
  };
  consider(kUp);
  if (!falls_ || !IsWalkable(deepest.normal)) consider(deepest.normal);
  for (const Vec3 direction : kCompass) consider(direction);
  consider(-kUp);
  MoveWithinBudget(shift);
}

// How far the body must go to overlap nothing. On the way it enters nothing new, and its centre crosses no surface.
std::optional<float> CharacterController::DistanceToFreeSpace(Vec3 direction, float range, bool passesSolids) {
  const ObjectKey crusher = body_.internal.crusher;
  if (!passesSolids) {
    const Ignored ignored =
        body_.IsCrushed() ? Ignored{.object = crusher, .crusher = crusher} : Ignored{.overlapping = true};
    if (const auto hit = obstacles_.Sweep(shape_, position_, direction * range, ignored)) range *= hit->fraction;
  }
  const auto overlapAt = [&](float distance) {
    return obstacles_.FindNearest(shape_, position_ + direction * distance, -kGroundSkin, AnyCollider);
  };
  float blocked = 0;
  float clear = 0;
  for (int step = 0;; ++step) {
    const std::optional<ObstacleContact> overlap = overlapAt(clear);
    if (!overlap) break;
    if (clear >= range || step == kMaxFreeSpaceSteps) return std::nullopt;
    blocked = clear;
    clear = std::min(range, clear + std::max(-overlap->distance, kFreeSpaceStep * shape_.InnerRadius()));
  }
  for (int round = 0; round < kFreeSpaceBisections; ++round) {
    const float middle = (blocked + clear) / 2;
    (overlapAt(middle) ? blocked : clear) = middle;
  }
  const float skipped = direction == kUp && !isWalking_ ? std::min(clear, kSunkenCentre * shape_.HalfBounds().y) : 0;
  if (!passesSolids && obstacles_.Raycast(position_ + direction * skipped, position_ + direction * clear, crusher))
    return std::nullopt;
  return clear;
}

void CharacterController::MoveWithinBudget(Vec3 shift) {
  const Vec3 step = ClampLength(shift, std::max(0.0f, depenetrationBudget_));
  position_ += step;
  depenetrationBudget_ -= Length(step);
  isBuried_ = isBuried_ || step != shift;
  if (falls_ && IsWalkable(Normalize(shift))) {
    body_.velocity.y = std::max(body_.velocity.y, 0.0f);
    isRisingOutOfGround_ = step != shift;
    if (isRisingOutOfGround_) isWalking_ = false;
  }
}

}  // namespace butai::detail
