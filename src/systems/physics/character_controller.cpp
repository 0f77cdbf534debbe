// The order of a move, and moving ground.
#include "character_controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace butai::detail {
namespace {

constexpr float kDepenetrationSpeed = 6;  // Of a body that finds itself inside something, in m/s.
// In one substep, no collider enters a body by more than this part of the body's inner radius.
constexpr float kMaxPushPerSubstep = 0.4f;
constexpr int kMaxSubsteps = 1024;
constexpr float kMaxWalkingSubsteps = 16;
// Just past a ridge, a sweep stops at the plane of the face beside it, which is a few millimetres above the ridge.
constexpr float kLandingSkin = 0.01f;
// A body that the game has moved is still on its ground if it is this near it, or within a step.
constexpr float kCarryDistance = 0.1f;
// Ground that changes its velocity faster than this, in m/s², may only have been shifted once, as a pressure plate is.
constexpr float kJoltAcceleration = 30;
// The first search for obstacles leaves this much room for sliding.
constexpr float kMaxSlideMargin = 0.3f;

ColliderFilter FilterOf(const World& world, Slot slot) {
  const Collider& collider = world.Pool<Collider>()[slot];
  return {slot, collider.layer, collider.meets, IsKinematic(world.Pool<Body>()[slot], collider)};
}

}  // namespace

float WalkableNormalY(float maxSlope) {
  constexpr float kLeast = 0.05f;
  constexpr float kMost = 0.9999f;  // Level ground is walkable at any maxSlope.
  static const float kUsual = Cos(Body{}.maxSlope);
  return std::clamp((maxSlope == Body{}.maxSlope ? kUsual : Cos(maxSlope)) - 1e-4f, kLeast, kMost);
}

CharacterController::CharacterController(const World& world, Slot slot, const MoveRequest& request,
                                         const ObstacleSources& sources, ChunkData& chunk)
    : world_(world),
      key_(world.KeyAt(slot)),
      request_(request),
      place_(world.Pool<Transform>()[slot]),
      body_(world.Pool<Body>()[slot]),
      chunk_(chunk),
      isTrigger_(world.Pool<Collider>()[slot].trigger),
      listens_((world.records[slot].archetype->hooks & kContactHooks) != 0),
      falls_(body_.gravity > 0),
      dt_(world.StepLength()),
      origin_(place_.position),
      walkableY_(WalkableNormalY(body_.maxSlope)),
      groundBody_(sources.groundBody),
      shape_(PlaceCollider(world.Pool<Collider>()[slot], place_)),
      obstacles_(sources, FilterOf(world, slot), !isTrigger_, listens_, origin_, request.motion),
      motion_(request.motion),
      stepHeight_(std::max(0.0f, std::min(body_.stepHeight, shape_.HalfBounds().y))),
      depenetrationBudget_(request.isLate ? 0 : 2 * Length(motion_) + kDepenetrationSpeed * dt_),
      isWalking_(request.isGrounded && falls_),
      wasSliding_(body_.internal.isSliding) {}

void CharacterController::Move() {
  if (!request_.isLate) {
    body_.internal.wallNormal = {};
    body_.internal.isSliding = false;
  }
  if (isTrigger_) {
    place_.rotation = request_.rotation;
    shape_ = MovingShape(PlaceCollider(world_.Pool<Collider>()[key_.slot], place_));
    obstacles_.SetTime(1, {});
    obstacles_.ReportCrossed(shape_, position_, motion_, [&](const ObstacleContact& contact) { Report(contact); });
    position_ = motion_;
    ReportTouching();
    body_.internal.crusher = {};
    SetGround(nullptr);
  } else {
    MoveSolid();
  }
  place_.position = origin_ + position_;
}

// Moving colliders advance in substeps. In each, the body is carried, then moves by itself, and is then pushed. Its own
// motion comes before the push, so a body that keeps ahead of a collider is never touched by it.
void CharacterController::MoveSolid() {
  const float length = Length(motion_);
  obstacles_.Cover(Reach(motion_));
  if (groundBody_ != nullptr) SettleOnGroundBody();
  carrier_ = FindCarrier();
  ResolveOverlaps(false);
  if (isRisingOutOfGround_) motion_.y = std::max(motion_.y, 0.0f);
  Turn(request_.rotation);

  const StaticCollider* ground = nullptr;
  float time = 0;
  for (int substep = 1; time < 1; ++substep) {
    const float end = EndOfSubstep(time, substep);
    const float part = end - time;
    const Vec3 carried = CarriedMotion(time, end);
    obstacles_.SetTime(end, Reach(carried + motion_ * part));
    if (carried != Vec3(0)) Slide(carried, SlideKind::Carried);
    const float feet = Feet();
    const ContactPlanes planes = Slide(motion_ * part, SlideKind::Own);
    const float climbed = std::max(0.0f, Feet() - feet);
    if (const Quat yaw = carrier_ != nullptr ? carrier_->YawBetween(time, end) : kNoRotation; yaw != kNoRotation)
      Turn(yaw * place_.rotation);
    if (obstacles_.HasMoving()) ResolveOverlaps(true);
    time = end;
    if (isWalking_) {
      ground = StickToFloor(stepHeight_ + std::max(kStickSlope * length * part, climbed) + kGroundSkin, length * part);
      isWalking_ = ground != nullptr;
    } else if (time >= 1) {
      ground = StickToFloor(planes.Supports(walkableY_) ? kLandingSkin : kGroundSkin, 0);
    }
    ReportTouching();
  }
  SetGround(ground);
}

// The box in which a move is likely to stay.
collision::Aabb CharacterController::Reach(Vec3 motion) const {
  const float slide = std::min(Length(motion), kMaxSlideMargin);
  collision::Aabb reach =
      collision::Expand(collision::Union(shape_.BoundsAt(position_), shape_.BoundsAt(position_ + motion)),
                        slide + kContactExitDistance + kGroundSkin);
  if (isWalking_) reach.low.y -= stepHeight_ + kStickSlope * slide;
  return reach;
}

// The moving ground that the body stands on, if any. In the air, it sets the drift.
const StaticCollider* CharacterController::FindCarrier() {
  BodyState& state = body_.internal;
  if (world_.Find(state.ground) == nullptr) {
    if (state.isCarriedLate == request_.isLate) drift_ = state.groundVelocity * dt_;
    return nullptr;
  }
  if (!obstacles_.HasMoving() && state.groundVelocity == Vec3(0)) return nullptr;
  const auto isGround = [&](const StaticCollider& collider) { return collider.object == state.ground; };
  const auto contact = obstacles_.FindNearest(shape_, position_, std::max(stepHeight_, kCarryDistance), isGround);
  if (!contact) state.groundVelocity = {};
  return contact && contact->collider->isMoving ? contact->collider : nullptr;
}

Vec3 CharacterController::CarriedMotion(float from, float to) const {
  return carrier_ != nullptr ? carrier_->Displacement(origin_ + position_, from, to) : drift_ * (to - from);
}

float CharacterController::EndOfSubstep(float time, int substep) {
  if (carrier_ != nullptr && !carrier_->pushes) return 1;
  float count = 1;  // Of substeps for a whole tick, at this pace.
  if (isWalking_) {
    const float longest = std::max(shape_.InnerRadius(), kMinWalkingSubstep);
    count = std::min(Length(motion_) / longest, kMaxWalkingSubsteps);
  }
  // A push or a slide may have taken the body to a collider that was not near it.
  if (const Vec3 carried = CarriedMotion(time, 1); time > 0 || carried != Vec3(0) || obstacles_.HasMoving())
    obstacles_.Cover(Reach(carried + motion_ * (1 - time)));
  if (obstacles_.HasMoving()) {
    const float radius = Length(shape_.HalfBounds()) + Length(motion_);
    float travel = 0;
    for (const StaticCollider* collider : obstacles_.Colliders()) {
      if (collider != carrier_) travel = std::max(travel, collider->MaxTravelNear(origin_ + position_, radius));
    }
    travel += carrier_ != nullptr ? carrier_->MaxTravelNear(origin_ + position_, radius) : Length(drift_);
    count = std::max(count, travel / (kMaxPushPerSubstep * shape_.InnerRadius()));
  }
  const float part = std::max(1 / std::max(count, 1.0f), (1 - time) / static_cast<float>(kMaxSubsteps - substep + 1));
  constexpr float kLastPart = 1e-4f;  // Less than this is not worth a substep of its own.
  return time + part >= 1 - kLastPart ? 1 : time + part;
}

// A box turns only where it has room.
void CharacterController::Turn(Quat rotation) {
  if (rotation == place_.rotation) return;
  // Rounding adds up on ground that turns for a long time.
  const float squared = LengthSquared(Vec3(rotation.x, rotation.y, rotation.z)) + rotation.w * rotation.w;
  if (std::abs(squared - 1) > 1e-5f) rotation /= std::sqrt(squared);
  const bool staysUpright = rotation.x == 0 && rotation.z == 0;
  if (shape_.IsRound() && (staysUpright || shape_.Get().kind == collision::ShapeKind::Sphere)) {
    place_.rotation = rotation;
    return;
  }
  if (body_.IsCrushed()) return;
  const MovingShape before = shape_;
  shape_ = MovingShape(PlaceCollider(world_.Pool<Collider>()[key_.slot], {{}, rotation, place_.scale}));
  const std::optional<ObstacleContact> overlap = FindOverlap(position_);
  if (const std::optional<Vec3> shift = overlap ? FindDepenetration(*overlap) : Vec3(0)) {
    position_ += *shift;
    place_.rotation = rotation;
  } else {
    shape_ = before;
  }
}

void CharacterController::SetGround(const StaticCollider* ground) {
  BodyState& state = body_.internal;
  const ObjectKey previous = std::exchange(state.ground, ground != nullptr ? ground->object : ObjectKey{});
  state.isOnBody = ground != nullptr && ground == groundBody_;
  if (ground == nullptr) return;
  if (falls_) body_.velocity.y = 0;
  state.isSliding = false;
  // Ground moves in one of the two passes, and only that pass can tell that it has stopped.
  if (!ground->isMoving && state.isCarriedLate != request_.isLate) return;
  const Vec3 velocity = ground->pushes ? -ground->Displacement(origin_ + position_, 1, 0) / dt_ : Vec3(0);
  state.wasJolted = previous == state.ground && !state.wasJolted &&
                    Distance(velocity, state.groundVelocity) > kJoltAcceleration * dt_;
  if (!state.wasJolted) state.groundVelocity = velocity;
  state.isCarriedLate = request_.isLate && (state.wasJolted || state.groundVelocity != Vec3(0));
}

void CharacterController::Report(const ObstacleContact& contact) {
  if (request_.isLate || !(listens_ || contact.collider->listens)) return;
  AddFoundContact(chunk_.foundContacts, key_, contact.collider->object,
                  {contact.distance, contact.normal, origin_ + contact.point}, contact.collider->trigger || isTrigger_);
}

void CharacterController::ReportTouching() {
  obstacles_.ReportTouching(shape_, position_, kContactExitDistance,
                            [&](const ObstacleContact& contact) { Report(contact); });
}

}  // namespace butai::detail
