#include "butai/combat/lock_on.hpp"

#include <algorithm>
#include <limits>

#include "butai/combat/fighter.hpp"
#include "butai/stage/actions.hpp"
#include "butai/stage/camera.hpp"
#include "camera/camera_system.hpp"
#include "world/engine.hpp"

namespace butai::combat {
namespace {

// Of a point as the camera sees it from above: above 0 on the right.
float AngleInView(const Camera& camera, Vec3 point) {
  return WrapAngle(HeadingOf(camera.target - camera.eye) - HeadingOf(point - camera.eye));
}

bool IsActiveAndAlive(const GameObject& object) {
  const auto* fighter = object.FindComponent<Fighter>();
  return detail::Access::EngineOf(object).world.IsActive(detail::Access::SlotOf(object)) &&
         (fighter == nullptr || !fighter->IsDead());
}

}  // namespace

bool LockOn::IsTarget(const GameObject& other) const {
  if (&other == &Owner() || !IsActiveAndAlive(other)) return false;
  const auto* fighter = other.FindComponent<Fighter>();
  if (!options.tag.empty()) return other.HasTag(options.tag);
  const auto* own = FindComponent<Fighter>();
  return fighter != nullptr && (own == nullptr || own->team == 0 || own->team != fighter->team);
}

// From the player or from the camera, so that one behind a low wall counts.
bool LockOn::Sees(const GameObject& other) const {
  return std::ranges::any_of(std::array{Position(), GetStage().GetCamera().eye}, [&](Vec3 eye) {
    const auto wall = GetStage().Raycast(eye, other.Position(), {.ignore = Owner(), .bodies = false});
    return !wall || wall->object.Id() == other.Id();
  });
}

std::vector<const GameObject*> LockOn::ListTargets() const {
  std::vector<const GameObject*> targets;
  const auto consider = [&](const GameObject& other) {
    if (Distance(other.Position(), Position()) <= options.range && IsTarget(other) && Sees(other))
      targets.push_back(&other);
  };
  options.tag.empty() ? GetStage().ForEachObject(consider) : GetStage().ForEachInGroup(options.tag, consider);
  return targets;
}

Handle<> LockOn::FindBest() const {
  constexpr float kRadiansPerMetre = 0.06f;
  constexpr float kCloseRange = 5;  // Within this, one that is behind the player may still be chosen.
  const Camera& camera = GetStage().GetCamera();
  const std::vector<const GameObject*> targets = ListTargets();
  const auto best = std::ranges::min_element(targets, {}, [&](const GameObject* other) {
    // From the player, since one that is between it and the camera is behind it.
    const Vec3 offset = other->Position() - Position();
    const float angleWeight = std::min(Length(offset) / kCloseRange, 1.0f) / 2;
    return std::abs(AngleInView(camera, camera.eye + offset)) * angleWeight + kRadiansPerMetre * Length(offset);
  });
  return best != targets.end() ? Handle<>(**best) : Handle<>();
}

void LockOn::Toggle() { SetTarget(target_.IsNull() ? FindBest() : Handle<>()); }

void LockOn::Switch(int side) {
  const GameObject* current = Find(target_);
  if (current == nullptr || side == 0) return;
  const Camera& camera = GetStage().GetCamera();
  const float from = AngleInView(camera, current->Position());
  float least = std::numeric_limits<float>::infinity();
  Handle<> next = target_;
  for (const GameObject* other : ListTargets()) {
    const float turn = (AngleInView(camera, other->Position()) - from) * (side > 0 ? 1.0f : -1.0f);
    if (other != current && turn >= 0 && turn < least) std::tie(least, next) = std::pair(turn, Handle<>(*other));
  }
  SetTarget(next);
}

void LockOn::SetTarget(Handle<> target) {
  const Handle<> before = std::exchange(target_, target);
  if (before != target) {
    hiddenSeconds_ = 0;
    isOwnChoice_ = Find(target) != nullptr && !IsTarget(Get(target));
  }
  if (before.IsNull() && target.IsNull()) return;  // The game may have set those two itself.
  if (auto* fighter = FindComponent<Fighter>()) fighter->target = target;
  CameraRig* rig = Find(detail::SystemOf<detail::CameraSystem>(*this).GetState().rig);
  auto* camera = rig != nullptr ? rig->As<OrbitCamera>() : nullptr;
  if (camera != nullptr && camera->target.Id() == Owner().Id()) camera->lockedOn = target;
}

void LockOn::OnUpdate(float dt) {
  constexpr float kMaxHiddenSeconds = 2;
  constexpr float kKeptRanges = 1.5f;
  if (target_.IsNull()) return;
  const GameObject* other = Find(target_);
  const auto* own = std::as_const(*this).FindComponent<Fighter>();
  if (own != nullptr && own->IsDead()) return SetTarget({});
  if (other == nullptr || !(isOwnChoice_ ? IsActiveAndAlive(*other) : IsTarget(*other))) return SetTarget(FindBest());
  hiddenSeconds_ = Sees(*other) ? 0 : hiddenSeconds_ + dt;
  const bool isLost =
      hiddenSeconds_ > kMaxHiddenSeconds || Distance(other->Position(), Position()) > kKeptRanges * options.range;
  SetTarget(isLost ? Handle<>() : target_);
  const Actions player(*this, options.player);
  Switch((player.WasPressed(actions::kLook.right) ? 1 : 0) - (player.WasPressed(actions::kLook.left) ? 1 : 0));
}

void LockOn::OnDestroy() { SetTarget({}); }

void LockOn::OnDraw(DrawList& list) const {
  const GameObject* other = Find(target_);
  if (other == nullptr || !(options.color.a > 0)) return;
  const std::optional<collision::Shape> shape = other->WorldShape();
  const float top = shape ? collision::Bounds(*shape).high.y - shape->center.y : 0;
  constexpr float kAboveHead = 0.55f;
  list.AddShape(Primitive::Cone, other->DrawnTransform().position + kUp * (top + kAboveHead), AxisAngle({1, 0, 0}, kPi),
                Vec3(0.25f), {.color = options.color, .glow = 1, .castsShadow = false});
}

void LockOn::Describe(Fields& fields) const {
  fields.Add("lockedOn", target_);
  if (!fields.WantsAllState()) return;
  fields.Add("hiddenSeconds", hiddenSeconds_);
  if (isOwnChoice_) fields.Add("isOwnChoice", isOwnChoice_);
  fields.Add("lockRange", options.range);
  fields.Add("lockTag", options.tag);
}

}  // namespace butai::combat
