#include "pilot.hpp"

#include <algorithm>
#include <cmath>

#include "../boss.hpp"
#include "../devices.hpp"
#include "../soldier.hpp"

namespace siege {
namespace {

float LevelDistance(Vec3 a, Vec3 b) { return Length(Flatten(a - b)); }

float ReachOf(const Enemy& enemy) { return 1.5f + enemy.GetComponent<Collider>().size.x / 2; }

}  // namespace

Controls Pilot::Decide() {
  const Player* player = stage_.FindShared<Player>("Player");
  if (player == nullptr || stage_.IsPaused()) return controls_ = autopilot::WorkMenu(stage_);
  if (stage_.TickCount() % 4 == 0) {
    const Enemy* enemy = ChooseEnemy(*player);
    controls_ = enemy != nullptr ? Fight(*player, *enemy) : Travel(*player);
  } else {
    controls_.attack = controls_.lockOn = false;
  }
  Controls controls = controls_;
  Defend(*player, controls);
  return controls;
}

const Enemy* Pilot::ChooseEnemy(const Player& player) const {
  return stage_.FindNearest<Enemy>("Garrison", player.Position(), {.maxDistance = 9}, [&](const Enemy& enemy) {
    return enemy.IsAware() && std::abs(enemy.Feet().y - player.Feet().y) < 1.2f &&
           (enemy.Gap() < 5 || enemy.As<Boss>() != nullptr) &&
           !stage_.Raycast(player.Position(), enemy.Position(), {.bodies = false});
  });
}

Controls Pilot::Fight(const Player& player, const Enemy& enemy) const {
  const bool isInReach = LevelDistance(player.Position(), enemy.Position()) < ReachOf(enemy);
  const bool isLocked = !player.GetComponent<combat::LockOn>().Target().IsNull();
  const bool isDuel = stage_.FindNearest("Garrison", player.Position(), {.maxDistance = 7, .ignore = enemy}) == nullptr;
  return {.move = autopilot::StickToward(stage_, isInReach ? Vec3(0) : WayTo(player, enemy.Feet())),
          .attack = isInReach && stage_.TickCount() % 12 == 0,
          .lockOn = isLocked != isDuel && stage_.TickCount() % 24 == 0};
}

Controls Pilot::Travel(const Player& player) const {
  const bool isOpen = stage_.GetShared("Gate").GetComponent<Gate>().isOpen;
  const GameObject& lever = stage_.GetShared("Switch");
  Vec3 goal = isOpen ? stage_.GetShared<Boss>("Boss").Feet() : lever.Position() - kUp * 0.6f + lever.Forward() * 1.1f;
  // It holds the bridge against the soldiers that the switch brings out, and doesn't lead them to the boss.
  const auto isHunting = [](const Enemy& enemy) { return enemy.As<Soldier>() != nullptr && enemy.IsAware(); };
  const bool holdsBridge =
      isOpen && player.Feet().y > 4 && stage_.FindNearest<Enemy>("Garrison", goal, {}, isHunting) != nullptr;
  if (holdsBridge) goal = {0, 4.5f, -1.5f};
  stage_.ForEachObject<Potion>([&](const Potion& potion) {
    const nav::SurfacePath route = Distance(potion.Position(), player.Position()) < 14 && player.HpShare() < 0.65f
                                       ? RouteTo(player, potion.Position())
                                       : nav::SurfacePath{};
    if (route.status == nav::PathStatus::Found && route.links.empty() && route.cost < 16) goal = potion.Position();
  });
  if (holdsBridge && Distance(goal, player.Feet()) < 0.7f) return {};
  const bool isAtLever = !isOpen && Distance(player.Position(), lever.Position()) < 1.6f;
  const Vec3 way = isAtLever ? Normalize(Flatten(lever.Position() - player.Position())) : WayTo(player, goal);

  // For whoever watches, the camera turns to where it is going.
  const Vec2 move = autopilot::StickToward(stage_, way);
  const float turn = move.y < -0.5f ? std::copysign(1.0f, move.x) : move.x;
  return {.move = move,
          .look = {std::abs(turn) > 0.3f ? std::trunc(turn * 40) / 64 : 0, 0},
          .attack = isAtLever && stage_.TickCount() % 12 == 0,
          .lockOn = !player.GetComponent<combat::LockOn>().Target().IsNull() && stage_.TickCount() % 24 == 0};
}

nav::SurfacePath Pilot::RouteTo(const Player& player, Vec3 goal) const {
  return stage_.GetShared<CellMap>("Map").FindNavSurface()->FindPath(
      player.Feet(), goal, {.agent = {.radius = 0.55f, .height = 1.6f}, .snapDistance = 1.5f});
}

Vec3 Pilot::WayTo(const Player& player, Vec3 goal) const {
  const GameObject& lift = stage_.GetShared("Lift");
  const Vec3 feet = player.Feet(), toLift = Flatten(lift.Position() - feet);
  const bool isLiftLevel = std::abs(lift.Position().y - feet.y) < 0.05f;
  if (player.GetComponent<Body>().Ground() == Handle<>(lift)) {
    if (std::abs(goal.y - feet.y) < 0.7f || (goal.y < feet.y && feet.y < 4.6f))
      return Normalize(Vec3(toLift.x, 0, goal.y > 8 ? 2 : -2));
    return ClampLength(toLift, 1);
  }
  const nav::SurfacePath route = RouteTo(player, goal);
  if (route.points.size() < 2) return player.Forward();
  if (!route.links.empty() && Distance(route.links.front().step.from, feet) < 1.2f) {
    const nav::LinkStep& link = route.links.front().step;
    if (link.kind == nav::LinkKind::Drop) return Normalize(Flatten(link.to - feet));
    return isLiftLevel ? Normalize(toLift) : Vec3(0);
  }
  const auto isAhead = [&](Vec3 point) { return LevelDistance(point, feet) > 0.4f; };
  const auto next = std::find_if(route.points.begin() + 1, route.points.end(), isAhead);
  return Normalize(Flatten((next != route.points.end() ? *next : goal) - feet));
}

// It parries a soldier's cut, and rolls through everything else. Like a person, it has learnt how long each takes.
void Pilot::Defend(const Player& player, Controls& controls) {
  static const std::map<std::string_view, int> kWindUpTicks{
      {"Cut", 36}, {"Thrust", 45}, {"Cleave", 48}, {"Smash", 66}, {"Charge", 60}, {"Spin", 54}, {"Lightning", 66}};
  stage_.ForEachInGroup<Enemy>("Garrison", [&](const Enemy& enemy) {
    const auto windUp = kWindUpTicks.find(enemy.GetFighter().MoveName());
    int& ticks = windUps_[enemy.Id()];
    ticks = windUp == kWindUpTicks.end() ? 0 : ticks + (stage_.TimeScale(enemy) == 1 ? 1 : 0);
    if (windUp == kWindUpTicks.end() || (enemy.Gap() > 4 && enemy.As<Boss>() == nullptr)) return;
    const int left = windUp->second - ticks;
    if (left > 30 || left < -8) return;
    controls.attack = controls.attack && windUp->first == "Cut" && left > 14;
    if (left > 4) return;
    controls.guard = enemy.As<Boss>() == nullptr;
    controls.roll = !controls.guard && left > 0;
    const Vec3 toward = Normalize(Flatten(enemy.Position() - player.Position()));
    if (controls.roll) controls.move = autopilot::StickToward(stage_, Yaw(0.9f) * toward);
  });
}

}  // namespace siege
