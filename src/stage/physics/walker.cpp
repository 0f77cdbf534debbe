#include "stage/physics/walker.hpp"

#include <algorithm>
#include <cmath>

namespace butai::detail {
namespace {

constexpr float kGroundSkin = 0.002f;
constexpr float kPushOutSpeed = 6;  // Of a body that finds itself inside something, in m/s.
constexpr float kCacheMargin = 0.6f;

bool Encloses(const collision::Aabb& outer, const collision::Aabb& inner) {
  return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
         outer.high.x >= inner.high.x && outer.high.y >= inner.high.y && outer.high.z >= inner.high.z;
}

Vec3 ClampToBox(Vec3 point, Vec3 half) {
  return {std::max(-half.x, std::min(point.x, half.x)), std::max(-half.y, std::min(point.y, half.y)),
          std::max(-half.z, std::min(point.z, half.z))};
}

Vec3 Deflect(Vec3 motion, Vec3 normal, float bounce) {
  return motion - normal * (std::min(0.0f, Dot(motion, normal)) * (1 + bounce));
}

}  // namespace

bool IsWallInWay(const ColliderIndex& index, const Mover& mover, Slot slot, const collision::Shape& shape,
                 Vec3 motion) {
  bool isInWay = false;
  const auto test = [&](std::uint32_t at) {
    const PlacedCollider& fixed = index.Fixed(at);
    if (fixed.trigger || !MeetsFixed(mover, slot, fixed)) return;
    // A floor that it only skims is no wall, so the test is for its centre.
    isInWay = isInWay || collision::Raycast(shape.center, shape.center + motion, fixed.shape);
  };
  const collision::Aabb reach =
      collision::Union({shape.center, shape.center}, {shape.center + motion, shape.center + motion});
  index.QuerySettled(reach, test);
  index.QueryLoose(reach, test);
  return isInWay;
}

Walker::Walker(const Mover& mover, const Drive& drive, const Collider& collider, const Transform& place, Body& body,
               ChunkNotes& notes)
    : mover_(mover),
      drive_(drive),
      shape_(PlaceCollider(collider, place)),
      body_(body),
      notes_(notes),
      nearby_(notes.nearby),
      earlierGround_(body.internal.ground),
      isWalking_(mover.isGrounded && body.gravity > 0),
      stepHeight_(isWalking_ ? std::max(0.0f, std::min(body.stepHeight, mover.halfHeight)) : 0) {}

Vec3 Walker::Move(const ColliderIndex& index, NearbyCache& cache, Vec3 motion, float dt) {
  body_.internal.ground = {};
  body_.internal.wallNormal = {};
  FindNearby(index, cache, motion);
  const float length = Length(motion);
  if (StrollAlong(motion, length)) return shape_.center;
  if (mover_.trigger) {
    Advance(motion);
  } else {
    // A short move can't take its centre past a surface, so pushing it out afterwards is enough.
    if (length > drive_.thickness / 2) {
      SweepAlong(motion);
    } else {
      shape_.center += motion;
    }
    PushOut(2 * length + kPushOutSpeed * dt);
    if (isWalking_ && !body_.IsGrounded() && body_.velocity.y <= 0) StepDown(stepHeight_ + 1.5f * length + kGroundSkin);
  }
  for (const PlacedCollider* fixed : nearby_) {
    if (!mover_.listens && !fixed->listens) continue;
    if (const collision::Proximity how = Measure(*fixed); how.distance <= kContactEnds) Note(*fixed, how);
  }
  return shape_.center;
}

// Most bodies, in most ticks, take a short step in the middle of a level floor with nothing else near.
bool Walker::StrollAlong(Vec3 motion, float length) {
  if (nearby_.size() != 1 || !isWalking_ || !mover_.isRound || mover_.trigger || mover_.listens) return false;
  const PlacedCollider& floor = *nearby_.front();
  if (!floor.isUprightBox || floor.shape.rotation.y != 0 || floor.trigger || floor.listens) return false;
  const Vec3 to = shape_.center + motion;
  const float gap = to.y - mover_.halfHeight - floor.bounds.high.y;
  const bool isOnTop = to.x > floor.bounds.low.x && to.x < floor.bounds.high.x && to.z > floor.bounds.low.z &&
                       to.z < floor.bounds.high.z && gap >= -collision::kTouchDistance && gap <= kGroundSkin;
  if (!isOnTop || length > drive_.thickness / 2 || body_.velocity.y > 0) return false;
  shape_.center = to;
  body_.velocity.y = 0;
  body_.internal.ground = floor.object;
  return true;
}

void Walker::FindNearby(const ColliderIndex& index, NearbyCache& cache, Vec3 motion) {
  const Vec3 half = mover_.isRound ? Vec3(mover_.radius, mover_.halfHeight, mover_.radius)
                                   : collision::Bounds(shape_).high - shape_.center;
  // Wherever sliding, stepping or pushing out may take it.
  const float travel = std::abs(motion.x) + std::abs(motion.y) + std::abs(motion.z);  // No root to wait for.
  const Vec3 extent = half + Vec3(0, stepHeight_ + travel / 2, 0) + (travel + 0.1f + kContactEnds);
  const collision::Aabb reach{shape_.center - extent, shape_.center + extent};
  nearby_.clear();
  const auto consider = [&](std::uint32_t at) {
    const PlacedCollider& fixed = index.Fixed(at);
    if (collision::Overlaps(fixed.bounds, reach) && MeetsFixed(mover_, drive_.slot, fixed)) nearby_.push_back(&fixed);
  };
  if (cache.generation != index.Generation() || !Encloses(cache.box, reach)) {
    // Mostly ahead of it, where it will be next.
    const Vec3 lead = ClampLength(Flatten(motion) * 8.0f, kCacheMargin * 0.8f);
    cache.box = collision::Expand({reach.low + lead, reach.high + lead}, kCacheMargin);
    cache.generation = index.Generation();
    cache.count = 0;
    index.QuerySettled(cache.box, [&](std::uint32_t at) {
      if (cache.count < NearbyCache::kMost) cache.indices[cache.count] = at;
      ++cache.count;
    });
  }
  if (cache.count > NearbyCache::kMost || !Encloses(cache.box, reach)) {
    index.QuerySettled(reach, consider);
  } else {
    std::for_each_n(cache.indices.begin(), cache.count, consider);
  }
  index.QueryLoose(reach, consider);
  if (nearby_.size() < 2) return;
  std::sort(nearby_.begin(), nearby_.end(),
            [](const PlacedCollider* a, const PlacedCollider* b) { return a->object.id < b->object.id; });
}

collision::Proximity Walker::Measure(const PlacedCollider& fixed) const {
  // Nearly every test is of an upright character against a box that is not turned.
  if (mover_.isRound && fixed.isUprightBox && fixed.shape.rotation.y == 0) {
    const Vec3 center = shape_.center - fixed.shape.center;
    const Vec3 outside = center - ClampToBox(center, fixed.shape.halfSize + Vec3(0, shape_.halfSize.y, 0));
    const float distance = Length(outside);
    if (distance > 1e-6f) {
      return {distance - shape_.radius, outside / distance,
              fixed.shape.center + ClampToBox(center, fixed.shape.halfSize)};
    }
  }
  return collision::Measure(shape_, fixed.shape);
}

std::optional<Walker::Meeting> Walker::FirstInWay(Vec3 motion) const {
  std::optional<Meeting> first;
  for (const PlacedCollider* fixed : nearby_) {
    if (fixed->trigger) continue;
    const auto hit = collision::Sweep(shape_, motion, fixed->shape);
    if (hit && (!first || hit->fraction < first->hit.fraction)) first = {fixed, *hit};
  }
  return first;
}

bool Walker::IsWalkable(float normalY) const {
  return normalY > 0.9999f || (normalY > 0.05f && normalY >= Cos(body_.maxSlope) - 1e-4f);
}

// Ground that is level enough, or the edge of a step whose top is.
bool Walker::IsFooting(const PlacedCollider& fixed, Vec3 normal, Vec3 point) const {
  if (IsWalkable(normal.y)) return true;
  if (!isWalking_ || normal.y < 0.01f || fixed.shape.kind != collision::ShapeKind::Box) return false;
  const Quat undo = Inverse(fixed.shape.rotation);
  const Vec3 up = undo * kUp;
  const Vec3 local = undo * (point - fixed.shape.center);
  for (int axis = 0; axis < 3; ++axis) {
    const float height = up[axis] < 0 ? -local[axis] : local[axis];
    if (IsWalkable(std::abs(up[axis])) && height >= fixed.shape.halfSize[axis] - kGroundSkin) {
      return point.y - Feet() <= stepHeight_ + kGroundSkin;
    }
  }
  return false;
}

// Moves through free space, noting the triggers on the way.
void Walker::Advance(Vec3 motion) {
  for (const PlacedCollider* fixed : nearby_) {
    if (!(fixed->trigger || mover_.trigger) || !(fixed->listens || mover_.listens)) continue;
    if (const auto hit = collision::Sweep(shape_, motion, fixed->shape); hit && hit->fraction > 0) {
      Note(*fixed, {0, hit->normal, hit->point});
    }
  }
  shape_.center += motion;
}

void Walker::SweepAlong(Vec3 motion) {
  constexpr int kMostSlides = 8;
  Vec3 earlierNormal{};
  for (int slide = 0; slide < kMostSlides && LengthSquared(motion) > 1e-10f; ++slide) {
    const std::optional<Meeting> meeting = FirstInWay(motion);
    Advance(motion * (meeting ? meeting->hit.fraction : 1));
    if (!meeting) return;
    motion *= 1 - meeting->hit.fraction;
    Vec3 normal = meeting->hit.normal;
    if (meeting->fixed->listens || mover_.listens) Note(*meeting->fixed, {0, normal, meeting->hit.point});

    if (IsWalkable(normal.y)) {
      const float bounce = Land(*meeting->fixed, normal);
      motion = bounce > 0 || body_.gravity <= 0 ? Deflect(motion, normal, bounce)
                                                : Vec3(motion.x, -Dot(Flatten(motion), normal) / normal.y, motion.z);
      continue;
    }
    const Vec3 probe = ClampLength(Flatten(motion), drive_.thickness / 2);
    const Vec3 before = std::exchange(shape_.center, shape_.center + probe);
    if (StepOnto(*meeting->fixed)) {
      motion = Flatten(motion) - probe;
      continue;
    }
    shape_.center = before;
    normal = WallNormal(normal);
    const float bounce = MeetWall(normal);
    motion = Deflect(motion, normal, bounce);
    if (bounce == 0 && Dot(motion, earlierNormal) < 0) {
      const Vec3 crease = Normalize(Cross(normal, earlierNormal));
      motion = crease * Dot(motion, crease);
    }
    earlierNormal = normal;
  }
}

// The deepest overlap goes first: that is the face in front of it, never the seam between two boxes.
void Walker::PushOut(float budget) {
  constexpr int kMostPushes = 8;
  for (int push = 0; push <= kMostPushes; ++push) {
    const PlacedCollider* deepest = nullptr;
    collision::Proximity in{-collision::kTouchDistance};
    const PlacedCollider* support = nullptr;
    Vec3 supportNormal{};
    for (const PlacedCollider* fixed : nearby_) {
      if (fixed->trigger) continue;
      const collision::Proximity how = Measure(*fixed);
      if (how.distance < in.distance) {
        deepest = fixed;
        in = how;
      }
      if (how.distance <= kGroundSkin && how.normal.y > supportNormal.y && IsFooting(*fixed, how.normal, how.point)) {
        support = fixed;
        supportNormal = how.normal;
      }
    }
    if (deepest == nullptr || budget <= 0 || push == kMostPushes) {
      if (support != nullptr && body_.velocity.y <= 0) Land(*support, supportNormal);
      return;
    }

    // Under a box that has come down on it, the way out is not through the floor, nor over the top.
    const bool isPinned = isWalking_ && deepest->isUprightBox && deepest->object != earlierGround_ &&
                          (in.normal.y < -0.9f || (in.normal.y > 0.9f && -in.distance > stepHeight_ + kGroundSkin));
    if (isPinned) {
      collision::Shape pillar = deepest->shape;
      pillar.halfSize.y += pillar.halfSize.x + pillar.halfSize.z + 2 * mover_.halfHeight + mover_.radius;
      in = collision::Measure(shape_, pillar);
    }
    Vec3 direction = kUp;
    if (IsWalkable(in.normal.y)) {
      Land(*deepest, in.normal);  // Straight up, so that it doesn't creep down a slope.
    } else if (StepOnto(*deepest)) {
      continue;
    } else {
      direction = WallNormal(in.normal);
      MeetWall(direction);
    }
    const float distance = std::min(budget, -in.distance / Dot(direction, in.normal));
    shape_.center += direction * distance;
    budget -= distance;
  }
}

// From a place where it overlaps a low step, rises onto it.
bool Walker::StepOnto(const PlacedCollider& fixed) {
  if (stepHeight_ <= 0) return false;
  const float highest = Feet() + stepHeight_ + kGroundSkin;
  if (fixed.isUprightBox && fixed.bounds.high.y > highest) return false;
  const float rise = stepHeight_ + 2 * kGroundSkin;
  const float before = std::exchange(shape_.center.y, shape_.center.y + rise);
  const bool hasRoom = std::none_of(nearby_.begin(), nearby_.end(), [&](const PlacedCollider* other) {
    return !other->trigger && Measure(*other).distance < -kGroundSkin;
  });
  if (const auto below = hasRoom ? FirstInWay(kUp * -rise) : std::nullopt; below && below->hit.point.y <= highest) {
    shape_.center.y -= rise * below->hit.fraction;
    if (IsFooting(*below->fixed, below->hit.normal, below->hit.point)) {
      Land(*below->fixed, kUp);
      return true;
    }
  }
  shape_.center.y = before;
  return false;
}

// Keeps its feet on a slope or a stair that falls away.
void Walker::StepDown(float depth) {
  const std::optional<Meeting> below = FirstInWay(kUp * -depth);
  if (!below) return;
  const float before = std::exchange(shape_.center.y, shape_.center.y - depth * below->hit.fraction);
  if (IsFooting(*below->fixed, below->hit.normal, below->hit.point)) {
    Land(*below->fixed, kUp);
  } else {
    shape_.center.y = before;
  }
}

float Walker::Land(const PlacedCollider& fixed, Vec3 normal) {
  const float speed = -Dot(body_.velocity, normal);
  const float bounce =
      isWalking_ ? 0 : BounceOf(body_.gravity > 0 ? body_.groundRestitution : body_.restitution, speed);
  if (bounce > 0 || body_.gravity <= 0) {
    body_.velocity = Deflect(body_.velocity, normal, bounce);
  } else {
    body_.velocity.y = std::max(0.0f, body_.velocity.y);
  }
  if (body_.velocity.y <= 0) body_.internal.ground = fixed.object;
  return bounce;
}

float Walker::MeetWall(Vec3 normal) {
  const float bounce = BounceOf(body_.restitution, -Dot(body_.velocity, normal));
  const float rise = body_.velocity.y;
  body_.velocity = Deflect(body_.velocity, normal, bounce);
  // Running at a steep slope must not throw it upward.
  if (bounce == 0 && body_.gravity > 0) body_.velocity.y = std::min(body_.velocity.y, std::max(rise, 0.0f));
  if (std::abs(normal.y) < 0.7f) body_.internal.wallNormal = Normalize(ToGround(normal));
  return bounce;
}

// To a walker, a steep slope or an overhang is an upright wall: it neither climbs one nor is pressed down by one.
Vec3 Walker::WallNormal(Vec3 normal) const {
  return isWalking_ && normal.y != 0 && std::abs(normal.y) < 0.97f ? Normalize(Flatten(normal)) : normal;
}

void Walker::Note(const PlacedCollider& fixed, const collision::Proximity& how) {
  NoteTouch(notes_.touches, {mover_.id, drive_.slot}, fixed.object, how, fixed.trigger || mover_.trigger);
}

}  // namespace butai::detail
