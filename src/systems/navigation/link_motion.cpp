#include "link_motion.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "blockers.hpp"
#include "butai/stage/body.hpp"
#include "nav/jump_arc.hpp"
#include "navigation/agent_size.hpp"

namespace butai::navigation {
namespace {

struct LinkParameters {
  float climbSpeed = 0.5f;    // On a ladder, as a part of its top speed.
  float minSpeed = 1;         // So that a slow agent doesn't hang on a ledge.
  float maxAirSpeed = 15;     // It steers in the air, as fast as it must to land on the link's end.
  float endRange = 0.05f;     // It is at the end from this near, seen from above,
  float landingRadii = 1.5f;  // or from this many radii once it has landed at that height.
  float clearance = 0.04f;    // It passes a ledge by this much above.
  float parapet = 1.5f;       // On a ladder it climbs this much higher than the ends, to get over something.
  float vaultSteps = 2;       // It gets over a lip of this many step heights that is in its way,
  float vaultCosine = 0.3f;   // if it meets that so squarely.
  int stepOffRadii = 8;
  float spareSeconds = 2;  // It gives up after this, and twice the time that it should take.
  float liftGap = 0.35f;   // A lift is at a landing if it is this near, beyond the agent's radius and two cells.
};
constexpr LinkParameters kLink;

class LinkMover {
 public:
  LinkMover(LinkTurn& turn, const LinkBody& body, float dt)
      : turn_(turn),
        link_(turn.link),
        self_(body),
        agent_(body.object.GetComponent<Agent>()),
        body_(body.object.GetComponent<Body>()),
        dt_(dt),
        speed_(std::max(agent_.maxSpeed, kLink.minSpeed)) {}

  bool Move() {
    if (turn_.crossing.manual) return false;
    if (link_.kind == nav::LinkKind::Teleport) return PutAtEnd();
    if (link_.kind == nav::LinkKind::Lift) return RideLift();
    if (turn_.phase == LinkTurn::Phase::StepOff || HasLandedOnSomebody()) return StepOff();
    return link_.kind == nav::LinkKind::Ladder || !self_.falls ? Climb() : Fly();
  }

 private:
  [[nodiscard]] float DistanceTo(Vec3 point) const { return Distance(ToGround(self_.feet), ToGround(point)); }
  [[nodiscard]] bool IsLate(float expected) const { return turn_.seconds > 2 * expected + kLink.spareSeconds; }

  [[nodiscard]] bool IsDown() const {
    return std::abs(self_.feet.y - link_.to.y) <= body_.stepHeight + self_.radius / 2;
  }
  [[nodiscard]] bool HasLandedOnSomebody() const {
    return body_.internal.isOnBody && (turn_.hasLeftGround || turn_.isOverEnd) && !IsDown();
  }
  // A round body can hang on a ledge that it has passed by less than its radius.
  [[nodiscard]] Vec3 PastEnd() const { return link_.to + Normalize(Flatten(link_.to - link_.from)) * self_.radius; }

  void HeadFor(Vec3 point, float speed) const {
    agent_.internal.link.velocity = ClampLength(ToGround(point - self_.feet) / dt_, speed);
  }

  // It lands before it sets off, or it would run through the air above a slope that leads down.
  [[nodiscard]] bool PutAtEnd() const {
    agent_.internal.link.velocity = {};
    if (turn_.seconds > 0) return body_.IsGrounded() || IsLate(0);
    self_.object.Teleport(self_.object.Position() + (link_.to - self_.feet) + kUp * kLink.clearance);
    ++turn_.teleports;
    return !self_.falls;
  }

  // A link may pass over a lip that a walking body would step over, and one in the air can't.
  void VaultIfBlocked() const {
    const Vec2 onward = Normalize(ToGround(link_.to - self_.feet));
    if (turn_.hasVaulted || turn_.seconds == 0 || body_.velocity.y > 0 || DistanceTo(link_.to) < self_.radius ||
        Dot(body_.internal.wallNormal, onward) > -kLink.vaultCosine)
      return;
    turn_.hasVaulted = true;
    body_.velocity.y = std::sqrt(2 * body_.gravity * kLink.vaultSteps * body_.stepHeight);
  }

  // The furthest place round the end that it can walk to from there, and of those the most nearly straight on.
  [[nodiscard]] Vec3 FindWayOff() const {
    const NavSurface* surface = self_.object.Find(turn_.surface);
    const Vec3 onward = Normalize(Flatten(link_.to - link_.from));
    for (int radii = kLink.stepOffRadii; radii > 0 && surface != nullptr; radii -= 2) {
      for (const float degrees : {0.0f, 45.0f, -45.0f, 90.0f, -90.0f}) {
        const Vec3 point = link_.to + Yaw(Radians(degrees)) * onward * (static_cast<float>(radii) * self_.radius);
        if (surface->GetSurface().IsClear(link_.to, point, ProfileOf({{}, self_.radius, self_.height}, agent_)))
          return point;
      }
    }
    return link_.to;
  }

  // It walks over the heads of those at the end until it finds the floor, or a stack of agents would grow there.
  [[nodiscard]] bool StepOff() const {
    if (turn_.phase != LinkTurn::Phase::StepOff) turn_.wayOff = FindWayOff();
    Enter(LinkTurn::Phase::StepOff);
    HeadFor(turn_.wayOff, speed_);
    return IsDown() || (body_.IsGrounded() && !body_.internal.isOnBody) ||
           IsLate(static_cast<float>(kLink.stepOffRadii) * self_.radius / speed_);
  }

  // Up and then across, or across and then down.
  [[nodiscard]] bool Climb() const {
    const float speed = link_.kind == nav::LinkKind::Ladder ? kLink.climbSpeed * speed_ : speed_;
    const float top = std::max(link_.from.y, link_.to.y) + kLink.clearance;
    if (IsLate((std::abs(link_.to.y - link_.from.y) + Distance(ToGround(link_.from), ToGround(link_.to))) / speed))
      return true;
    const bool isHighEnough = self_.feet.y >= top - kLink.clearance;
    turn_.isOverEnd = turn_.isOverEnd || (isHighEnough && DistanceTo(link_.to) <= kLink.endRange);
    if (turn_.isOverEnd && (self_.feet.y <= link_.to.y + 2 * kLink.clearance || (body_.IsGrounded() && IsDown())))
      return true;
    const bool isAtWall = isHighEnough && body_.internal.wallNormal != Vec2(0);
    const float height = turn_.isOverEnd ? link_.to.y : isAtWall ? top + kLink.parapet : std::max(top, self_.feet.y);
    HeadFor(turn_.isOverEnd && body_.IsGrounded() ? PastEnd() : link_.to, isHighEnough || turn_.isOverEnd ? speed : 0);
    // Gravity takes half of a tick's gain from the step.
    body_.velocity.y =
        std::clamp((height - self_.feet.y) / dt_, -speed, speed) + (self_.falls ? body_.gravity * dt_ / 2 : 0);
    return false;
  }

  [[nodiscard]] bool Fly() const {
    const float gravity = body_.gravity;
    const float length = Distance(ToGround(link_.from), ToGround(link_.to));
    const bool jumps = link_.kind == nav::LinkKind::Jump || link_.to.y > link_.from.y;
    const float apex = std::max(link_.from.y, link_.to.y) + (jumps ? nav::detail::JumpArcHeight(length) : 0);
    if (jumps && turn_.seconds == 0) body_.velocity.y = std::sqrt(2 * gravity * std::max(apex - self_.feet.y, 0.0f));
    VaultIfBlocked();

    const float distance = DistanceTo(link_.to);
    const float above = self_.feet.y - link_.to.y;
    if (body_.IsGrounded() && body_.velocity.y <= 0) {
      const bool hasFallenPast = turn_.hasLeftGround && above < -(body_.stepHeight + self_.radius / 2);
      if (hasFallenPast) return true;
      // On a sill or a slope on the way, it walks on.
      HeadFor(IsDown() ? link_.to : PastEnd(), speed_);
      if (IsDown() && distance <= (turn_.hasLeftGround ? kLink.landingRadii * self_.radius : 0) + kLink.endRange)
        return true;
    } else {
      turn_.hasLeftGround = true;
      const float rising = body_.velocity.y;
      const float flight = (rising + std::sqrt(std::max(rising * rising + 2 * gravity * above, 0.0f))) / gravity;
      const float needed = std::min(distance / std::max(flight, dt_), std::max(kLink.maxAirSpeed, speed_));
      // It rises first, or it would hit the underside of a ledge.
      const bool isUnderLedge = rising > 0 && above + self_.height / 2 < 0;
      HeadFor(link_.to, isUnderLedge ? 0 : jumps ? needed : std::max(needed, speed_));
    }
    return IsLate(2 * std::sqrt(2 * (apex - std::min(link_.from.y, link_.to.y)) / gravity) + length / speed_);
  }

  void Enter(LinkTurn::Phase phase) const {
    if (std::exchange(turn_.phase, phase) != phase) turn_.seconds = 0;
    if (phase == LinkTurn::Phase::Ride && !std::exchange(turn_.hasBoarded, true)) turn_.liftSeconds = 0;
  }

  [[nodiscard]] bool RideLift() const {
    using Phase = LinkTurn::Phase;
    turn_.liftSeconds += dt_;
    const GameObject* platform = self_.object.Find(turn_.crossing.platform);
    const std::optional<detail::Blocker> deck = platform != nullptr ? detail::BlockerOf(*platform) : std::nullopt;
    const NavSurface* surface = self_.object.Find(turn_.surface);
    if (!deck || surface == nullptr) return true;
    const collision::Aabb bounds = detail::BoundsOf(*deck);
    const Vec3 middle = (bounds.low + bounds.high) / 2.0f;
    const bool isStill = Distance(std::exchange(turn_.platformAt, middle), middle) < 1e-4f;
    const auto isAt = [&](Vec3 landing) {
      const float gap = kLink.liftGap + self_.radius + 2 * surface->GetSurface().Options().cellSize;
      const Vec3 above = FromGround(ToGround(middle), landing.y + body_.stepHeight);
      return isStill && collision::Overlaps(bounds, collision::Expand({landing, landing}, gap)) &&
             detail::Raycast(above, above - kUp * (2 * body_.stepHeight), *deck).value_or(collision::Hit{}).fraction >
                 0;
    };
    const bool isAboard = body_.Ground() == turn_.crossing.platform;
    const bool isAtMiddle = DistanceTo(middle) <= kLink.endRange;
    if (turn_.phase == Phase::AwaitLift && isAt(link_.from)) Enter(Phase::Board);
    if (turn_.phase == Phase::Board && (isAtMiddle || !isStill)) Enter(isAboard ? Phase::Ride : Phase::AwaitLift);
    if (turn_.phase == Phase::Ride && isAt(link_.to)) Enter(Phase::Cross);
    if (turn_.phase == Phase::Cross && isAboard && !isStill) Enter(Phase::Ride);

    HeadFor(turn_.phase == Phase::AwaitLift ? link_.from : turn_.phase == Phase::Cross ? link_.to : middle, speed_);
    const bool hasFallenOff = turn_.phase == Phase::Ride && !isAboard && body_.IsGrounded();
    const bool isWalking = turn_.phase == Phase::Board || turn_.phase == Phase::Cross;
    return hasFallenOff || (isWalking && IsLate(Distance(ToGround(bounds.low), ToGround(bounds.high)) / speed_)) ||
           (turn_.phase == Phase::Cross && DistanceTo(link_.to) <= self_.radius / 2 + kLink.endRange);
  }

  LinkTurn& turn_;
  const nav::LinkStep& link_;
  const LinkBody& self_;
  Agent& agent_;
  Body& body_;
  float dt_;
  float speed_;
};

}  // namespace

bool MoveAlongLink(LinkTurn& turn, const LinkBody& body, float dt) { return LinkMover(turn, body, dt).Move(); }

}  // namespace butai::navigation
