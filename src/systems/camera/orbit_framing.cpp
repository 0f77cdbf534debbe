// How an OrbitCamera keeps two objects in view.
#include <algorithm>
#include <limits>

#include "butai/stage/camera.hpp"
#include "orbit_limits.hpp"

namespace butai {
namespace {

struct FramingParameters {
  float sharpness = 6;        // Of every glide, per second.
  float maxTurnSpeed = 4.5f;  // In radians a second.
  float fullTurnGap = 1.5f;   // Nearer than this it turns more slowly, or it would spin as the two pass each other.
  // It stands aside until the two are this far apart in the picture, so that the nearer doesn't hide the other.
  float shoulder = 1;
  float maxShoulderAngle = Radians(40);
  float leastArm = 3.5f;  // With less room than this, it looks for another side.
  float maxLookAside = Radians(70);
  float unsteadyAngle = Radians(40);  // From straight behind the eye.
  float margin = 0.9f;                // Round each of the two, in metres.
  float leastAspect = 1.3f;           // The simulation doesn't know the window's shape.
  float maxFieldOfView = Radians(110);
  // For choosing a side: costs by the radian, and by the square metre of arm that is missing.
  float costOfShortfall = 0.7f;
  float costOfSwing = 0.5f;
  float costOfRise = 0.9f;
  float costOfChange = 0.35f;
  float costOfHiding = 1.5f;
  float costOfSpread = 10;  // For the angle between the two as the eye sees them, beyond an easy one.
  float easySpread = Radians(80);
};
constexpr FramingParameters kFraming;

float PitchOf(Vec3 direction) { return Atan2(direction.y, Length(Flatten(direction))); }

}  // namespace

void OrbitCamera::TurnToLockedObject() {
  constexpr float kReleased = 1e-3f;
  const Stage& stage = GetStage();
  const float glide = 1 - Exp(-kFraming.sharpness * stage.TickLength());
  const GameObject* other = Find(lockedOn);
  if (other == nullptr || !IsFinite(other->Position())) {
    framing_.strength *= 1 - glide;
    framing_.rise *= 1 - glide;
    if (framing_.strength < kReleased) framing_ = {};
    return;
  }
  framing_.point = framing_.strength == 0 ? other->Position() : Lerp(framing_.point, other->Position(), 2 * glide);
  framing_.strength = Lerp(framing_.strength, 1.0f, glide);

  const Vec3 toOther = Flatten(framing_.point - pivot_);
  const float shoulder = std::min(Atan2(kFraming.shoulder, Length(toOther)), kFraming.maxShoulderAngle);
  const float behind = toOther != Vec3(0) ? HeadingOf(toOther) + shoulder : options.yaw;
  const float wantedArm = std::min(options.arm, kFraming.leastArm);
  const auto costOf = [&](float swing, float rise, float best) {
    float cost = kFraming.costOfSwing * std::abs(swing) + kFraming.costOfRise * rise +
                 kFraming.costOfChange * std::abs(swing - framing_.swing);
    if (cost >= best) return cost;
    const Vec3 arm = detail::ArmDirection(behind + swing, options.elevation + rise) * options.arm;
    const auto wall = stage.Sweep(collision::Shape::Sphere(pivot_, detail::kEyeRadius), arm, Walls());
    const Vec3 eye = pivot_ + arm * (wall ? wall->fraction : 1);
    const auto hider = stage.Raycast(eye, other->Position(), Walls());
    const float spread = Acos(Dot(Normalize(-arm), Normalize(other->Position() - eye)));
    const float shortfall = std::max(wantedArm - Distance(eye, pivot_), 0.0f);
    return cost + kFraming.costOfShortfall * shortfall * shortfall +
           kFraming.costOfSpread * std::max(spread - kFraming.easySpread, 0.0f) +
           (hider && hider->object != lockedOn ? kFraming.costOfHiding : 0);
  };
  // The best of some swings, each at its best rise.
  const auto choose = [&](std::initializer_list<float> swings) {
    float best = std::numeric_limits<float>::infinity();
    Vec2 chosen{};
    for (const float elevation : {options.elevation, Radians(45), Radians(65), Radians(85)}) {
      const float rise = std::max(elevation - options.elevation, 0.0f);
      for (const float swing : swings) {
        const float cost = costOf(swing, rise, best);
        if (cost < best) std::tie(best, chosen) = std::pair(cost, Vec2(swing, rise));
      }
    }
    return chosen;
  };
  const float swing = WrapAngle(options.yaw - behind);
  framing_.swing = choose({0, 0.45f, -0.45f, 0.9f, -0.9f, 1.35f, -1.35f, 1.8f, -1.8f}).x;
  // The rise suits where it is now, so it looks over a wall while it swings past that.
  const float rise = choose({swing}).y;
  framing_.rise = MoveToward(framing_.rise, Lerp(framing_.rise, rise, rise > framing_.rise ? 3 * glide : glide),
                             kFraming.maxTurnSpeed * stage.TickLength());
  const float limit =
      kFraming.maxTurnSpeed * stage.TickLength() * std::min(1.0f, Length(toOther) / kFraming.fullTurnGap);
  // From one side to the other it goes behind the pivot, never between the two.
  const float turn = std::clamp((framing_.swing - swing) * glide, -limit, limit);
  options.yaw = WrapAngle(options.yaw + turn);
}

// It looks half way between the two, and widens the view if they still don't fit.
void OrbitCamera::FrameBoth(Camera& camera, Vec3 back) {
  const Vec3 toOther = framing_.point - camera.eye;
  // One that is behind the eye, or right under it, has no steady direction.
  const float aside = WrapAngle(HeadingOf(toOther) - options.yaw);
  const float steadiness = std::min({1.0f, Length(Flatten(toOther)), (kPi - std::abs(aside)) / kFraming.unsteadyAngle});
  const float share = 0.5f * framing_.strength * steadiness;
  const Vec2 look{std::clamp(aside * share, -kFraming.maxLookAside, kFraming.maxLookAside),
                  (PitchOf(toOther) - PitchOf(-back)) * share};
  framing_.look = MoveToward(framing_.look, look, kFraming.maxTurnSpeed * GetStage().TickLength());
  const float pitch = std::clamp(PitchOf(-back) + framing_.look.y, -detail::kMaxElevation, detail::kMaxElevation);
  const Vec3 forward = -detail::ArmDirection(options.yaw + framing_.look.x, -pitch);
  camera.target = camera.eye + forward * Distance(camera.eye, camera.target);

  const detail::ViewAxes axes = detail::AxesAlong(forward, kUp);
  const auto wideningFor = [&](float margin) {
    float needed = 0;
    for (const Vec3 point : {pivot_, framing_.point}) {
      const Vec3 offset = point - camera.eye;
      const float across = std::abs(Dot(offset, axes.right)) / kFraming.leastAspect;
      needed =
          std::max(needed, 2 * Atan2(std::max(std::abs(Dot(offset, axes.up)), across) + margin, Dot(offset, forward)));
    }
    return std::max(0.0f, std::min(needed, kFraming.maxFieldOfView) - options.fieldOfView);
  };
  const float wanted = wideningFor(kFraming.margin);
  const float sharpness = kFraming.sharpness * (wanted > framing_.widening ? 3.0f : 0.5f);
  framing_.widening = Lerp(framing_.widening, wanted, 1 - Exp(-sharpness * GetStage().TickLength()));
  // When a wall brings the eye in at once, the view widens at once too.
  framing_.widening = std::max(framing_.widening, wideningFor(0));
  camera.fieldOfView = options.fieldOfView + framing_.widening * framing_.strength;
}

}  // namespace butai
