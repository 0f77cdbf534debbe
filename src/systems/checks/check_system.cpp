#include "checks/check_system.hpp"

#include <algorithm>
#include <string>

#include "butai/collision/queries.hpp"
#include "butai/core/misuse.hpp"
#include "platform/log.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

using detail::CheckSystem;
using playtest::Fault;

std::uint32_t BitOf(Fault fault) { return 1U << static_cast<unsigned>(fault); }

std::uint32_t AllowableBitOf(Fault fault) {
  if (fault < Fault::NotFinite || fault > Fault::Flapping)
    ReportMisuse("playtest::Allow takes NotFinite, Fell, InWall, Stuck or Flapping. The other faults are never meant.");
  return BitOf(fault);
}

void ReportFailure(const Stage& stage, const GameObject* object, std::string_view rule) {
  if (const auto& listener = detail::SystemOf<CheckSystem>(stage).onFailure) return listener(object, rule);
  if (!platform::IsFirstTime("check " + std::string(rule))) return;
  platform::Warn("a check failed at tick " + std::to_string(stage.TickCount()) +
                 (object != nullptr ? ", for " + detail::LabelOf(*object) : "") + ": " + std::string(rule));
}

}  // namespace

bool CheckSystem::IsAllowedInScene(Fault fault) const { return (GetState().sceneMask & BitOf(fault)) != 0; }

bool CheckSystem::IsAllowed(Fault fault, const GameObject& object) const {
  const std::vector<CheckState::ObjectAllowance>& objects = GetState().objects;
  const Slot slot = Access::SlotOf(object);
  if (slot < objects.size() && objects[slot].id == object.Id() && (objects[slot].mask & BitOf(fault)) != 0) return true;
  return IsAllowedInScene(fault) || IsAllowedAlong(fault, object.Position(), object.Position());
}

bool CheckSystem::IsAllowedAlong(Fault fault, Vec3 from, Vec3 to) const {
  return IsFinite(from) && IsFinite(to) &&
         std::ranges::any_of(GetState().areas, [&](const CheckState::AreaAllowance& allowed) {
           return allowed.fault == fault && collision::Raycast(from, to, allowed.area).has_value();
         });
}

void playtest::Check(const StageMember& member, bool holds, std::string_view rule) {
  if (!holds) ReportFailure(member.GetStage(), detail::Access::RecordOf(member).object, rule);
}

void playtest::Check(const Stage& stage, bool holds, std::string_view rule) {
  if (!holds) ReportFailure(stage, nullptr, rule);
}

void playtest::Allow(const StageMember& member, Fault fault) {
  const std::uint32_t bit = AllowableBitOf(fault);
  auto& objects = detail::SystemOf<CheckSystem>(member).GetState().objects;
  const detail::Slot slot = detail::Access::SlotOf(member);
  const std::uint32_t id = detail::Access::RecordOf(member).id;
  if (slot >= objects.size()) objects.resize(slot + 1);
  objects[slot] = {id, (objects[slot].id == id ? objects[slot].mask : 0) | bit};
}

void playtest::Allow(Stage& stage, Fault fault) {
  detail::SystemOf<CheckSystem>(stage).GetState().sceneMask |= AllowableBitOf(fault);
}

void playtest::Allow(Stage& stage, Fault fault, const collision::Shape& area) {
  AllowableBitOf(fault);
  const collision::Aabb bounds = collision::Bounds(area);
  if (!IsFinite(bounds.low) || !IsFinite(bounds.high)) ReportMisuse("playtest::Allow needs an area that is finite.");
  auto& areas = detail::SystemOf<CheckSystem>(stage).GetState().areas;
  // A game may say it in every tick.
  const auto isSame = [&](const detail::CheckState::AreaAllowance& other) {
    const collision::Shape& known = other.area;
    return other.fault == fault && known.kind == area.kind && known.center == area.center &&
           known.rotation == area.rotation && known.halfSize == area.halfSize && known.radius == area.radius;
  };
  if (std::ranges::none_of(areas, isSame)) areas.push_back({area, fault});
}

void playtest::SetPlayer(const StageMember& member) {
  detail::Engine& engine = detail::Access::EngineOf(member);
  engine.Get<CheckSystem>().GetState().player = engine.world.KeyAt(detail::Access::SlotOf(member));
}

}  // namespace butai
