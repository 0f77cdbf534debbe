#include "character_controller.hpp"

#include <algorithm>
#include <cmath>

namespace butai::detail {
namespace {

constexpr float kGroundSkin = 0.002f;
constexpr float kDepenetrationSpeed = 6;  // Of a body that finds itself inside something, in m/s.
// The box of a NearbyCache is this much larger than the body needs, and is shifted ahead by so many ticks of motion.
constexpr float kCacheMargin = 0.6f;
constexpr float kCacheLeadTicks = 8;
constexpr float kMaxCacheLead = kCacheMargin * 0.8f;
constexpr float kSearchMargin = 0.1f;

// Limits on the Y of a normal.
constexpr float kFlatNormalY = 0.9999f;        // Walkable at any maxSlope.
constexpr float kMinGroundNormalY = 0.05f;     // Below it, walkable at no maxSlope.
constexpr float kMinEdgeNormalY = 0.01f;       // For the edge of a step.
constexpr float kVerticalNormalY = 0.9f;       // The top or the bottom of a box.
constexpr float kMaxWallNormalY = 0.7f;        // For Body's wallNormal.
constexpr float kMaxFlattenedNormalY = 0.97f;  // See WallNormal.
// It sticks to a floor that drops by a step, plus this many times the length of its move.
constexpr float kStickSlope = 1.5f;

bool Encloses(const collision::Aabb& outer, const collision::Aabb& inner) {
  return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
         outer.high.x >= inner.high.x && outer.high.y >= inner.high.y && outer.high.z >= inner.high.z;
}

Vec3 ClampToBox(Vec3 point, Vec3 half) {
  return {std::max(-half.x, std::min(point.x, half.x)), std::max(-half.y, std::min(point.y, half.y)),
          std::max(-half.z, std::min(point.z, half.z))};
}

Vec3 ClipMotion(Vec3 motion, Vec3 normal, float bounce) {
  return motion - normal * (std::min(0.0f, Dot(motion, normal)) * (1 + bounce));
}

}  // namespace

bool IsBlockedByStatic(const BroadPhase& broadPhase, const BodyProxy& proxy, Slot slot, const collision::Shape& shape,
                       Vec3 motion) {
  bool isBlocked = false;
  const auto test = [&](std::uint32_t at) {
    const StaticCollider& collider = broadPhase.At(at);
    if (collider.trigger || !CollidesWith(proxy, slot, collider)) return;
    // A floor that it only skims is no wall, so the test is for its centre.
    isBlocked = isBlocked || collision::Raycast(shape.center, shape.center + motion, collider.shape);
  };
  const collision::Aabb reach =
      collision::Union({shape.center, shape.center}, {shape.center + motion, shape.center + motion});
  broadPhase.QueryStable(reach, test);
  broadPhase.QueryRecent(reach, test);
  return isBlocked;
}

CharacterController::CharacterController(const BodyProxy& proxy, const BodyDetails& details, const Collider& collider,
                                         const Transform& place, Body& body, ChunkData& chunk)
    : proxy_(proxy),
      details_(details),
      shape_(PlaceCollider(collider, place)),
      body_(body),
      chunk_(chunk),
      nearby_(chunk.nearby),
      previousGround_(body.internal.ground),
      isWalking_(proxy.isGrounded && body.gravity > 0),
      stepHeight_(isWalking_ ? std::max(0.0f, std::min(body.stepHeight, proxy.halfHeight)) : 0) {}

Vec3 CharacterController::Move(const BroadPhase& broadPhase, NearbyCache& cache, Vec3 motion, float dt) {
  body_.internal.ground = {};
  body_.internal.wallNormal = {};
  FindNearby(broadPhase, cache, motion);
  const float length = Length(motion);
  if (TryMoveOnFlatFloor(motion, length)) return shape_.center;
  if (proxy_.trigger) {
    Advance(motion);
  } else {
    // A short move can't take its centre past a surface, so pushing it out afterwards is enough.
    if (length > details_.minHalfExtent / 2) {
      MoveShape(motion);
    } else {
      shape_.center += motion;
    }
    Depenetrate(2 * length + kDepenetrationSpeed * dt);
    if (isWalking_ && !body_.IsGrounded() && body_.velocity.y <= 0)
      StickToFloor(stepHeight_ + kStickSlope * length + kGroundSkin);
  }
  for (const StaticCollider* collider : nearby_) {
    if (!proxy_.listens && !collider->listens) continue;
    if (const collision::Proximity proximity = Measure(*collider); proximity.distance <= kContactExitDistance)
      ReportContact(*collider, proximity);
  }
  return shape_.center;
}

// Most bodies, in most ticks, take a short step in the middle of a level floor with nothing else near.
bool CharacterController::TryMoveOnFlatFloor(Vec3 motion, float length) {
  if (nearby_.size() != 1 || !isWalking_ || !proxy_.isRound || proxy_.trigger || proxy_.listens) return false;
  const StaticCollider& floor = *nearby_.front();
  if (!floor.isUprightBox || floor.shape.rotation.y != 0 || floor.trigger || floor.listens) return false;
  const Vec3 to = shape_.center + motion;
  const float gap = to.y - proxy_.halfHeight - floor.bounds.high.y;
  const bool isOnTop = to.x > floor.bounds.low.x && to.x < floor.bounds.high.x && to.z > floor.bounds.low.z &&
                       to.z < floor.bounds.high.z && gap >= -collision::kTouchDistance && gap <= kGroundSkin;
  if (!isOnTop || length > details_.minHalfExtent / 2 || body_.velocity.y > 0) return false;
  shape_.center = to;
  body_.velocity.y = 0;
  body_.internal.ground = floor.object;
  return true;
}

void CharacterController::FindNearby(const BroadPhase& broadPhase, NearbyCache& cache, Vec3 motion) {
  const Vec3 half = proxy_.isRound ? Vec3(proxy_.radius, proxy_.halfHeight, proxy_.radius)
                                   : collision::Bounds(shape_).high - shape_.center;
  // Wherever sliding, stepping or pushing out may take it.
  const float travel =
      std::abs(motion.x) + std::abs(motion.y) + std::abs(motion.z);  // Cheaper than the length, and no less.
  const Vec3 extent = half + Vec3(0, stepHeight_ + travel / 2, 0) + (travel + kSearchMargin + kContactExitDistance);
  const collision::Aabb reach{shape_.center - extent, shape_.center + extent};
  nearby_.clear();
  const auto consider = [&](std::uint32_t at) {
    const StaticCollider& collider = broadPhase.At(at);
    if (collision::Overlaps(collider.bounds, reach) && CollidesWith(proxy_, details_.slot, collider))
      nearby_.push_back(&collider);
  };
  if (cache.generation != broadPhase.Generation() || !Encloses(cache.box, reach)) {
    // The box is mostly ahead of the body, where it will be next.
    const Vec3 lead = ClampLength(Flatten(motion) * kCacheLeadTicks, kMaxCacheLead);
    cache.box = collision::Expand({reach.low + lead, reach.high + lead}, kCacheMargin);
    cache.generation = broadPhase.Generation();
    cache.count = 0;
    broadPhase.QueryStable(cache.box, [&](std::uint32_t at) {
      if (cache.count < NearbyCache::kCapacity) cache.indices[cache.count] = at;
      ++cache.count;
    });
  }
  if (cache.count > NearbyCache::kCapacity || !Encloses(cache.box, reach)) {
    broadPhase.QueryStable(reach, consider);
  } else {
    std::for_each_n(cache.indices.begin(), cache.count, consider);
  }
  broadPhase.QueryRecent(reach, consider);
  if (nearby_.size() < 2) return;
  std::sort(nearby_.begin(), nearby_.end(),
            [](const StaticCollider* a, const StaticCollider* b) { return a->object.id < b->object.id; });
}

collision::Proximity CharacterController::Measure(const StaticCollider& collider) const {
  // Nearly every test is of an upright character against a box that is not turned.
  if (proxy_.isRound && collider.isUprightBox && collider.shape.rotation.y == 0) {
    const Vec3 center = shape_.center - collider.shape.center;
    const Vec3 outside = center - ClampToBox(center, collider.shape.halfSize + Vec3(0, shape_.halfSize.y, 0));
    const float distance = Length(outside);
    if (distance > 1e-6f) {
      return {distance - shape_.radius, outside / distance,
              collider.shape.center + ClampToBox(center, collider.shape.halfSize)};
    }
  }
  return collision::Measure(shape_, collider.shape);
}

std::optional<CharacterController::SweepHit> CharacterController::SweepNearby(Vec3 motion) const {
  std::optional<SweepHit> first;
  for (const StaticCollider* collider : nearby_) {
    if (collider->trigger) continue;
    const auto hit = collision::Sweep(shape_, motion, collider->shape);
    if (hit && (!first || hit->fraction < first->hit.fraction)) first = {collider, *hit};
  }
  return first;
}

bool CharacterController::IsWalkable(float normalY) const {
  return normalY > kFlatNormalY || (normalY > kMinGroundNormalY && normalY >= Cos(body_.maxSlope) - 1e-4f);
}

// Ground that is level enough, or the edge of a step whose top is.
bool CharacterController::IsSupport(const StaticCollider& collider, Vec3 normal, Vec3 point) const {
  if (IsWalkable(normal.y)) return true;
  if (!isWalking_ || normal.y < kMinEdgeNormalY || collider.shape.kind != collision::ShapeKind::Box) return false;
  const Quat inverse = Inverse(collider.shape.rotation);
  const Vec3 up = inverse * kUp;
  const Vec3 local = inverse * (point - collider.shape.center);
  for (int axis = 0; axis < 3; ++axis) {
    const float height = up[axis] < 0 ? -local[axis] : local[axis];
    if (IsWalkable(std::abs(up[axis])) && height >= collider.shape.halfSize[axis] - kGroundSkin) {
      return point.y - Feet() <= stepHeight_ + kGroundSkin;
    }
  }
  return false;
}

// Moves through free space, reporting the triggers on the way.
void CharacterController::Advance(Vec3 motion) {
  for (const StaticCollider* collider : nearby_) {
    if (!(collider->trigger || proxy_.trigger) || !(collider->listens || proxy_.listens)) continue;
    if (const auto hit = collision::Sweep(shape_, motion, collider->shape); hit && hit->fraction > 0) {
      ReportContact(*collider, {0, hit->normal, hit->point});
    }
  }
  shape_.center += motion;
}

void CharacterController::MoveShape(Vec3 motion) {
  constexpr int kMaxSlides = 8;
  Vec3 previousNormal{};
  for (int slide = 0; slide < kMaxSlides && LengthSquared(motion) > 1e-10f; ++slide) {
    const std::optional<SweepHit> first = SweepNearby(motion);
    Advance(motion * (first ? first->hit.fraction : 1));
    if (!first) return;
    motion *= 1 - first->hit.fraction;
    Vec3 normal = first->hit.normal;
    if (first->collider->listens || proxy_.listens) ReportContact(*first->collider, {0, normal, first->hit.point});

    if (IsWalkable(normal.y)) {
      const float bounce = Land(*first->collider, normal);
      motion = bounce > 0 || body_.gravity <= 0 ? ClipMotion(motion, normal, bounce)
                                                : Vec3(motion.x, -Dot(Flatten(motion), normal) / normal.y, motion.z);
      continue;
    }
    const Vec3 probe = ClampLength(Flatten(motion), details_.minHalfExtent / 2);
    const Vec3 before = std::exchange(shape_.center, shape_.center + probe);
    if (WalkStairs(*first->collider)) {
      motion = Flatten(motion) - probe;
      continue;
    }
    shape_.center = before;
    normal = WallNormal(normal);
    const float bounce = HitWall(normal);
    motion = ClipMotion(motion, normal, bounce);
    if (bounce == 0 && Dot(motion, previousNormal) < 0) {
      const Vec3 crease = Normalize(Cross(normal, previousNormal));
      motion = crease * Dot(motion, crease);
    }
    previousNormal = normal;
  }
}

// The deepest overlap goes first: that is the face in front of it, never the seam between two boxes.
void CharacterController::Depenetrate(float budget) {
  constexpr int kMaxIterations = 8;
  for (int iteration = 0; iteration <= kMaxIterations; ++iteration) {
    const StaticCollider* deepest = nullptr;
    collision::Proximity penetration{-collision::kTouchDistance};
    const StaticCollider* support = nullptr;
    Vec3 supportNormal{};
    for (const StaticCollider* collider : nearby_) {
      if (collider->trigger) continue;
      const collision::Proximity proximity = Measure(*collider);
      if (proximity.distance < penetration.distance) {
        deepest = collider;
        penetration = proximity;
      }
      if (proximity.distance <= kGroundSkin && proximity.normal.y > supportNormal.y &&
          IsSupport(*collider, proximity.normal, proximity.point)) {
        support = collider;
        supportNormal = proximity.normal;
      }
    }
    if (deepest == nullptr || budget <= 0 || iteration == kMaxIterations) {
      if (support != nullptr && body_.velocity.y <= 0) Land(*support, supportNormal);
      return;
    }

    // Under a box that has come down on it, the way out is not through the floor, nor over the top.
    const bool isPinned =
        isWalking_ && deepest->isUprightBox && deepest->object != previousGround_ &&
        (penetration.normal.y < -kVerticalNormalY ||
         (penetration.normal.y > kVerticalNormalY && -penetration.distance > stepHeight_ + kGroundSkin));
    if (isPinned) {
      collision::Shape pillar = deepest->shape;
      pillar.halfSize.y += pillar.halfSize.x + pillar.halfSize.z + 2 * proxy_.halfHeight + proxy_.radius;
      penetration = collision::Measure(shape_, pillar);
    }
    Vec3 direction = kUp;
    if (IsWalkable(penetration.normal.y)) {
      Land(*deepest, penetration.normal);  // Straight up, so that it doesn't creep down a slope.
    } else if (WalkStairs(*deepest)) {
      continue;
    } else {
      direction = WallNormal(penetration.normal);
      HitWall(direction);
    }
    const float distance = std::min(budget, -penetration.distance / Dot(direction, penetration.normal));
    shape_.center += direction * distance;
    budget -= distance;
  }
}

// From a place where it overlaps a low step, rises onto it.
bool CharacterController::WalkStairs(const StaticCollider& collider) {
  if (stepHeight_ <= 0) return false;
  const float highest = Feet() + stepHeight_ + kGroundSkin;
  if (collider.isUprightBox && collider.bounds.high.y > highest) return false;
  const float lift = stepHeight_ + 2 * kGroundSkin;
  const float before = std::exchange(shape_.center.y, shape_.center.y + lift);
  const bool hasRoom = std::none_of(nearby_.begin(), nearby_.end(), [&](const StaticCollider* other) {
    return !other->trigger && Measure(*other).distance < -kGroundSkin;
  });
  if (const auto below = hasRoom ? SweepNearby(kUp * -lift) : std::nullopt; below && below->hit.point.y <= highest) {
    shape_.center.y -= lift * below->hit.fraction;
    if (IsSupport(*below->collider, below->hit.normal, below->hit.point)) {
      Land(*below->collider, kUp);
      return true;
    }
  }
  shape_.center.y = before;
  return false;
}

// Keeps its feet on a slope or a stair that falls away.
void CharacterController::StickToFloor(float depth) {
  const std::optional<SweepHit> below = SweepNearby(kUp * -depth);
  if (!below) return;
  const float before = std::exchange(shape_.center.y, shape_.center.y - depth * below->hit.fraction);
  if (IsSupport(*below->collider, below->hit.normal, below->hit.point)) {
    Land(*below->collider, kUp);
  } else {
    shape_.center.y = before;
  }
}

float CharacterController::Land(const StaticCollider& collider, Vec3 normal) {
  const float speed = -Dot(body_.velocity, normal);
  const float bounce =
      isWalking_ ? 0 : EffectiveRestitution(body_.gravity > 0 ? body_.groundRestitution : body_.restitution, speed);
  if (bounce > 0 || body_.gravity <= 0) {
    body_.velocity = ClipMotion(body_.velocity, normal, bounce);
  } else {
    body_.velocity.y = std::max(0.0f, body_.velocity.y);
  }
  if (body_.velocity.y <= 0) body_.internal.ground = collider.object;
  return bounce;
}

float CharacterController::HitWall(Vec3 normal) {
  const float bounce = EffectiveRestitution(body_.restitution, -Dot(body_.velocity, normal));
  const float verticalSpeed = body_.velocity.y;
  body_.velocity = ClipMotion(body_.velocity, normal, bounce);
  // Running at a steep slope must not throw it upward.
  if (bounce == 0 && body_.gravity > 0) body_.velocity.y = std::min(body_.velocity.y, std::max(verticalSpeed, 0.0f));
  if (std::abs(normal.y) < kMaxWallNormalY) body_.internal.wallNormal = Normalize(ToGround(normal));
  return bounce;
}

// To a walking body, a steep slope or an overhang is an upright wall: it neither climbs one nor is pressed down by one.
Vec3 CharacterController::WallNormal(Vec3 normal) const {
  return isWalking_ && normal.y != 0 && std::abs(normal.y) < kMaxFlattenedNormalY ? Normalize(Flatten(normal)) : normal;
}

void CharacterController::ReportContact(const StaticCollider& collider, const collision::Proximity& proximity) {
  AddFoundContact(chunk_.foundContacts, {proxy_.id, details_.slot}, collider.object, proximity,
                  collider.trigger || proxy_.trigger);
}

}  // namespace butai::detail
