#include "pilot.hpp"

#include <algorithm>
#include <cmath>

#include "../goal.hpp"
#include "../loot.hpp"

namespace quest {
namespace {

template <class T, class Wanted>
std::vector<Handle<>> Those(const Stage& stage, Wanted wanted) {
  std::vector<Handle<>> found;
  for (const Handle<T> handle : stage.Objects<T>()) {
    if (wanted(stage.Get(handle))) found.emplace_back(handle);
  }
  return found;
}

bool IsClearBetween(const GameObject& a, const GameObject& b) {
  const auto wall = a.GetStage().Raycast(a.Position(), b.Position(), {.bodies = false});
  return !wall || wall->object == Handle<>(b);
}

bool IsAboutToHit(const Foe& foe, const Hero& hero) {
  const float timeLeft = foe.Fight().options.windUp - foe.Fight().GetMachine().TimeInState();
  return foe.Stance() == combat::Stance::WindUp && timeLeft < 0.3f && foe.DistanceTo(hero) < foe.Reach() + 0.6f;
}

}  // namespace

Controls Pilot::Decide() {
  const Hero* hero = stage_.FindShared<Hero>("Player");
  if (hero == nullptr || stage_.IsPaused()) {
    controls_ = autopilot::WorkMenu(stage_);
  } else if (stage_.TickCount() % 3 == 0) {
    controls_ = PlayLevel(*hero);
  } else {
    controls_.roll = false;
  }
  return controls_;
}

Controls Pilot::PlayLevel(const Hero& hero) {
  Controls controls{.zoomIn = stage_.GetShared<OrbitCamera>("Camera").options.arm > 12.5f};  // For whoever watches.
  const Foe* duellist = nullptr;
  for (const Handle<Foe> handle : stage_.Group<Foe>("Foe")) {
    const Foe& foe = stage_.Get(handle);
    if (foe.DistanceTo(hero) > 3.5f || !IsClearBetween(hero, foe)) continue;
    const bool isImp = foe.HasTag("Imp");
    controls.attack |=
        foe.DistanceTo(hero) < hero.Reach() + foe.GetComponent<Collider>().size.x / 2 + (isImp ? 0.3f : 0);
    controls.roll |= !isImp && IsAboutToHit(foe, hero);
    if (!isImp && (duellist == nullptr || foe.DistanceTo(hero) < duellist->DistanceTo(hero))) duellist = &foe;
  }

  Vec3 way{};
  if (duellist != nullptr) {
    const Vec3 toward = Normalize(Flatten(duellist->Position() - hero.Position()));
    const float gap = duellist->DistanceTo(hero) - duellist->GetComponent<Collider>().size.x / 2;
    if (controls.roll || gap > 1) way = toward;
  } else if (const std::optional<Errand> errand = ChooseErrand(hero)) {
    const float distance = hero.DistanceTo(*errand->target);
    const bool isStrikable = errand->target->HasTag("Strikable");
    const bool isThere = distance < (errand->target->Name() == "Beacon" ? 1.5f
                                     : isStrikable                      ? 1.25f
                                                                        : 0) &&
                         IsClearBetween(hero, *errand->target);
    controls.attack |= isThere && isStrikable;
    if (!isThere) way = Normalize(Flatten(errand->next - hero.Position()));
  }

  // Held up by a crowd or a corner, it rolls off to one side.
  ticksStill_ = way != Vec3(0) && Distance(lastPlace_, hero.Position()) < 0.03f ? ticksStill_ + 3 : 0;
  lastPlace_ = hero.Position();
  if (ticksStill_ > 45) {
    way = Yaw(stage_.TickCount() % 240 < 120 ? 1.2f : -1.2f) * way;
    controls.roll = true;
  }
  controls.move = autopilot::StickToward(stage_, way);
  return controls;
}

std::optional<Pilot::Errand> Pilot::ChooseErrand(const Hero& hero) const {
  const auto any = [](const GameObject&) { return true; };
  if (hero.Fight().health.Hp() <= Hero::kFullHp - 4) {
    if (auto potion = Nearest(hero, Those<Potion>(stage_, any), 14)) return potion;
    const auto isShut = [](const Chest& chest) { return chest.HasTag("Strikable"); };
    if (auto chest = Nearest(hero, Those<Chest>(stage_, isShut), 14)) return chest;
  }
  const auto isUnlit = [](const Beacon& beacon) { return !beacon.IsLit(); };
  const std::vector<Handle<>> beacons = Those<Beacon>(stage_, isUnlit);
  if (auto goal = Nearest(hero, beacons.empty() ? stage_.Group("WayOut") : beacons)) return goal;

  return Nearest(hero, Those<Lever>(stage_, any));  // What is left is behind a gate.
}

// Most targets block their own cell, so a route counts if it ends beside one.
std::optional<Pilot::Errand> Pilot::Nearest(const Hero& hero, const std::vector<Handle<>>& targets,
                                            double longest) const {
  std::optional<Errand> best;
  for (const Handle<> handle : targets) {
    const GameObject& target = stage_.Get(handle);
    const WorldPath path =
        hero.Map().FindPath(hero.Position(), target.Position(), {.radius = 0.35f, .smooth = true, .partial = true});
    if (path.points.empty() || path.cost >= longest || Length(Flatten(path.points.back() - target.Position())) > 1.1f)
      continue;
    const auto isAhead = [&](Vec3 point) { return Length(Flatten(point - hero.Position())) > 0.3f; };
    const auto next = std::find_if(path.points.begin() + 1, path.points.end(), isAhead);
    best = {next != path.points.end() ? *next : target.Position(), &target};
    longest = path.cost;
  }
  return best;
}

}  // namespace quest
