// What the bot tries next.
#include <algorithm>
#include <map>

#include "bot.hpp"
#include "world/engine.hpp"

namespace butai::playtest {
namespace {

// It looks at the situation after each step, so none is longer.
constexpr float kStepSeconds = 0.5f;
constexpr float kMaxWalkSeconds = 20;

Vec2 AnyDirection(Random& random) {
  const float angle = random.Float(0, 2 * kPi);
  return {Cos(angle), Sin(angle)};
}

}  // namespace

// Mostly on an object, and otherwise anywhere in a wide window.
Vec2 Bot::ChoosePointer() {
  constexpr Vec2 kCorner{16.0f / 9, 1};
  const detail::World& world = detail::Access::EngineOf(stage_).world;
  for (int draws = random_.Chance(0.7f) && !world.order.empty() ? 8 : 0; draws > 0; --draws) {
    const GameObject* object = world.Find(world.order[random_.Bits() % world.order.size()]);
    if (object == nullptr || (draws > 2 && object->Position() == Vec3())) continue;
    const std::optional<Vec2> point = stage_.GetCamera().Project(object->Position());
    if (point && std::abs(point->x) < kCorner.x && std::abs(point->y) < kCorner.y) return *point;
  }
  const float x = random_.Float(-1, 1);
  return Vec2(x, random_.Float(-1, 1)) * kCorner;
}

void Bot::ChooseControls(Step& step) {
  const KnownControls& known = result_.controls;
  const float roll = random_.Float();
  if (roll < 0.04f) {
    step.controls = ChooseHalf(ActionControls() & ~known.inMenus, random_);
  } else if (roll < 0.12f) {
    step.controls = ChooseOne(EveryControl(), random_);
  } else if (roll < 0.15f && known.inMenus.any()) {
    step.controls = ChooseOne(known.inMenus, random_);
  } else if (known.inPlay.any()) {
    step.controls = ChooseOne(known.inPlay, random_);
    if (random_.Chance(0.2f)) step.controls |= ChooseOne(known.inPlay, random_);
  }
  step.holdTicks = random_.Chance(0.25f) ? TicksIn(kStepSeconds) : TicksIn(0.05f);
  if (step.holdTicks < TicksIn(0.1f) && random_.Chance(0.3f)) step.period = TicksIn(kStepSeconds / 2);
  step.pointer = ChoosePointer();
}

int Bot::NoveltyOf(Vec3 place) const {
  const auto isNew = [&](Feature feature) { return IsNew(feature); };
  return static_cast<int>(std::ranges::count_if(features_.FeaturesOfPlace(place), isNew));
}

// First a name, and then an object, so that one key has the same chance as a thousand coins.
std::optional<Vec3> Bot::ChooseObject(const GameObject& player) {
  const detail::World& world = detail::Access::EngineOf(stage_).world;
  const bool takesAny = random_.Chance(0.25f);
  std::map<std::string_view, std::vector<Vec3>> byName;
  bool hasUntouched = false;
  const bool seeksUntouched = random_.Chance(0.5f);
  for (const detail::ObjectKey key : world.order) {
    const GameObject* object = world.Find(key);
    if (object == nullptr || !world.IsActive(key.slot) || world.records[world.RootOf(key.slot)].object == &player)
      continue;
    const Vec3 place = object->Position();
    const bool isInteractive = IsInteractive(*object);
    if (!IsFinite(place) || !(isInteractive || (takesAny && place != Vec3()))) continue;
    // What no episode has touched is often behind a door, or is the key to one.
    const bool isUntouched =
        seeksUntouched && isInteractive && IsNew(features_.FeatureOfTouch(*object, runner_.GetMonitor()));
    if (isUntouched && !std::exchange(hasUntouched, true)) byName.clear();
    if (isUntouched || !hasUntouched) byName[object->Name()].push_back(place);
  }
  if (byName.empty()) return std::nullopt;
  // Of a few, one where it has not been with this progress, and then the nearest.
  std::optional<Vec3> chosen;
  const auto costOf = [&](Vec3 place) { return std::pair(-NoveltyOf(place), Distance(place, player.Position())); };
  for (int draws = random_.Int(1, 5); draws > 0; --draws) {
    const std::vector<Vec3>& places =
        std::next(byName.begin(), random_.Int(0, static_cast<int>(byName.size()) - 1))->second;
    for (int more = std::min(random_.Int(1, 3), static_cast<int>(places.size())); more > 0; --more) {
      const Vec3 place = places[random_.Bits() % places.size()];
      if (Distance(place, player.Position()) > 1 && (!chosen || costOf(place) < costOf(*chosen))) chosen = place;
    }
  }
  return chosen;
}

// A place in plain sight that has no floor.
std::optional<Vec3> Bot::FindEdge(const GameObject& player) {
  constexpr int kRays = 12;
  constexpr float kDepth = 50;
  const QueryFilter filter{.ignore = player, .bodies = false};
  const Vec3 from = player.Position();
  for (int ray = 0; ray < kRays; ++ray) {
    Vec3 way = FromGround(AnyDirection(random_)) * 30.0f;
    way *= stage_.Raycast(from, from + way, filter).value_or(StageHit{.fraction = 1}).fraction;
    const Vec3 place = from + way * (ray % 2 == 0 ? 0.95f : random_.Float());
    if (Length(way) > 1 && !stage_.Raycast(place, place - kUp * kDepth, filter)) return place;
  }
  return std::nullopt;
}

// Best of all is a place with a floor, where it has not been.
Vec3 Bot::ChoosePlace(const GameObject& player, float farthest) {
  constexpr int kCandidates = 6;
  constexpr float kFloorRange = 12;
  const Vec3 from = player.Position();
  Vec3 best = from;
  int bestScore = -1;
  for (int draws = random_.Chance(0.25f) ? 1 : kCandidates; draws > 0; --draws) {
    const float share = random_.Float();
    Vec3 place = from + FromGround(AnyDirection(random_)) * Lerp(2.0f, farthest, share * share);
    const Vec3 top = place + kUp * (random_.Chance(0.5f) ? 0 : kFloorRange / 2);
    const auto floor = stage_.Raycast(top, top - kUp * kFloorRange, {.ignore = player, .bodies = false});
    const bool hasFloor = floor && floor->fraction > 0;
    if (hasFloor && std::abs(floor->point.y - from.y) > 1.5f) place.y = floor->point.y + 0.5f;
    const int score = (hasFloor ? 3 : 0) + NoveltyOf(place);
    if (score > std::exchange(bestScore, std::max(score, bestScore))) best = place;
  }
  return best;
}

void Bot::GoTo(Vec3 goal, Step::Kind kind) {
  Step step{.kind = kind, .ticks = TicksIn(kStepSeconds), .goal = goal};
  const bool keepsPressing = random_.Chance(0.15f);
  if (keepsPressing || random_.Chance(0.2f)) ChooseControls(step);
  for (float seconds = 0; seconds < kMaxWalkSeconds && CanWalk(); seconds += kStepSeconds) {
    const Vec3 before = Player()->Position();
    if (!Take(step) || !CanWalk() || Distance(before, Player()->Position()) < 0.2f) return;
    if (!keepsPressing) step.controls.reset();
  }
}

void Bot::Hold(Step step, float seconds) {
  for (int left = TicksIn(seconds); left > 0; left -= step.ticks) {
    step.ticks = std::min(left, TicksIn(step.controls.any() || step.stick != Vec2() ? kStepSeconds : 2 * kStepSeconds));
    if (!Take(step)) return;
    if (step.period == 0 && step.holdTicks < step.ticks) step.controls.reset();
  }
}

void Bot::PlayOnePlan() {
  const GameObject& player = *Player();
  const float roll = random_.Float();
  // In a level with no walls, this would soon be all that it does.
  const float edgeChance = job_.fallsSeen > 20 ? 0.02f : 0.3f;
  if (const std::optional<Vec3> edge = random_.Chance(edgeChance) ? FindEdge(player) : std::nullopt) {
    GoTo(*edge, Step::Kind::Walk);
    Hold({}, 1.5f);
  } else if (const std::optional<Vec3> object = roll < 0.45f ? ChooseObject(player) : std::nullopt) {
    GoTo(*object, Step::Kind::Route);
    if (IsDone()) return;
    // A key may do something only here.
    LearnControls();
    Step step;
    ChooseControls(step);
    if (discovered_.any()) step.controls = ChooseOne(discovered_, random_);
    if (discovered_.any() || random_.Chance(0.6f)) Hold(step, random_.Float(0.2f, 1.5f));
  } else if (roll < 0.65f) {
    GoTo(ChoosePlace(player, 60), Step::Kind::Route);
  } else if (roll < 0.82f) {
    GoTo(ChoosePlace(player, 15), Step::Kind::Walk);
  } else if (roll < 0.95f) {
    Step step{.stick = AnyDirection(random_)};
    if (random_.Chance(0.2f)) step.stick *= random_.Float(0.2f, 0.8f);
    if (random_.Chance(0.6f)) ChooseControls(step);
    Hold(step, random_.Float(0.2f, 2));
  } else {
    if (random_.Chance(0.5f)) LearnControls();
    const float share = random_.Float();
    Hold({}, Lerp(0.3f, 12.0f, share * share));
  }
}

// For a menu, a title, or a game in which nothing walks.
void Bot::UseMenu() {
  static const ControlSet kUsual = SetOf({Button::A, Button::Down, MouseButton::Left});
  if (result_.steps.empty() || random_.Chance(0.05f)) LearnControls();
  const KnownControls& known = result_.controls;
  Step step{.holdTicks = TicksIn(0.05f), .pointer = ChoosePointer()};
  const float roll = random_.Float();
  if (roll < 0.3f) {
    step.controls = ChooseOne(kUsual, random_);
  } else if (roll < 0.7f) {
    step.controls = ChooseOne(known.inMenus | known.inPlay | kUsual, random_);
  } else if (roll < 0.8f) {
    ChooseControls(step);
  } else if (roll < 0.93f) {
    step.stick = AnyDirection(random_);
  }
  Hold(step, roll < 0.8f ? 0.15f : random_.Float(0.1f, roll < 0.93f ? 1.5f : 8));
  // Most of a menu is seen in a few presses.
  isStopped_ = isStopped_ || (!CanWalk() && !stage_.IsChangingScene() && random_.Chance(0.1f));
}

}  // namespace butai::playtest
