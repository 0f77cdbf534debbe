#include "hud.hpp"

#include <algorithm>
#include <butai/ui.hpp>

#include "goal.hpp"
#include "hero.hpp"
#include "levels.hpp"

namespace quest {
namespace {

constexpr Color kPlate = Color::Hex(0x16122A);
constexpr Color kGilt = Color::Hex(0xFFD873);
constexpr Color kUnlit{0.1f, 0.08f, 0.2f, 0.55f};

}  // namespace

void Hud::OnCreate() {
  AddTag("BeaconWatcher");
  Announce(GetChapter(level_).name, GetChapter(level_).japaneseName);
}

void Hud::Announce(std::string headline, std::string line) {
  headline_ = std::move(headline);
  line_ = std::move(line);
  news_.Start(3);
}

void Hud::OnUpdate(float dt) {
  pain_.Update(dt);
  news_.Update(dt);
  const int hp = GetStage().GetShared<Hero>("Player").Fight().health.Hp();
  if (std::exchange(hp_, hp) > hp) pain_.Start(0.6f);
}

void Hud::OnEvent(const Event& event) {
  const auto* lit = event.As<BeaconLit>();
  if (lit == nullptr || !lit->wasLast) return;
  Announce(level_ == kLevelCount ? "Strike the bell!" : "The north door is open",
           level_ == kLevelCount ? "鐘を鳴らせ！" : "北の扉が開いた");
  Audio(*this).Play("open.wav");
}

void Hud::OnDraw(DrawList& list) const {
  Stage& stage = GetStage();
  if (pain_.IsRunning()) {
    list.AddImage(
        "vignette.png",
        {.anchor = Anchor::Center, .size = {1800, 900}, .color = colors::kRed.WithAlpha(1 - pain_.Progress())});
  }
  DrawHearts(list);
  float x = 26;
  const std::vector<Handle<Beacon>> beacons = stage.Objects<Beacon>();
  auto lit = std::count_if(beacons.begin(), beacons.end(), [&](Handle<Beacon> each) { return Get(each).IsLit(); });
  for (std::size_t i = 0; i < beacons.size(); ++i, x += 42) {
    list.AddImage("flame.png", {.offset = {x - 4, 68}, .size = {46, 46}, .color = lit-- > 0 ? colors::kWhite : kUnlit});
  }
  const auto* progress = stage.FindData<Progress>();
  list.AddRect(
      {.anchor = Anchor::Top, .offset = {0, 18}, .size = {150, 44}, .color = kPlate.WithAlpha(0.6f), .radius = 22});
  ui::DrawClock(list, progress != nullptr ? progress->seconds : 0,
                {.anchor = Anchor::Top, .offset = {0, 21}, .size = 28});
  DrawMinimap(list, stage);
  if (news_.IsRunning() && !stage.IsPaused()) DrawNews(list);
}

void Hud::DrawHearts(DrawList& list) const {
  const int hp = GetStage().GetShared<Hero>("Player").Fight().health.Hp();
  const float jolt = 5 * Sin(pain_.Progress() * 30) * (1 - pain_.Progress());
  for (int heart = 0; heart < Hero::kFullHp / 2; ++heart) {
    const Vec2 place{24 + 44 * static_cast<float>(heart) + jolt, 20};
    const float part = static_cast<float>(std::clamp(hp - 2 * heart, 0, 2)) / 2;
    if (part < 1) list.AddImage("heart.png", {.offset = place, .size = {44, 44}, .color = kUnlit});
    if (part > 0) list.AddImage("heart.png", {.offset = place, .size = {44 * part, 44}, .part = {.to = {part, 1}}});
  }
}

void Hud::DrawNews(DrawList& list) const {
  const float t = news_.Progress();
  const float opacity = std::min({t * 8, (1 - t) * 6, 1.0f});
  const float width = 560 * Ease(Easing::OutBack, t * 7);
  list.AddRect({.anchor = Anchor::Center,
                .offset = {0, -228},
                .size = {width, 112},
                .color = kPlate.WithAlpha(0.7f * opacity),
                .radius = 14,
                .outline = 2,
                .outlineColor = kGilt.WithAlpha(0.7f * opacity)});
  list.AddText(headline_,
               {.anchor = Anchor::Center, .offset = {0, -245}, .size = 42, .color = kGilt.WithAlpha(opacity)});
  list.AddText(line_,
               {.anchor = Anchor::Center, .offset = {0, -199}, .size = 24, .color = colors::kWhite.WithAlpha(opacity)});
}

void Advice::OnUpdate(float dt) {
  const Hero& hero = GetStage().GetShared<Hero>("Player");
  bool isNearest = DistanceTo(hero) < 3.5f && !hero.IsDead();
  if (isNearest) {
    for (const Handle<Advice> other : GetStage().Objects<Advice>())
      isNearest &= Get(other).DistanceTo(hero) >= DistanceTo(hero);
  }
  wasShown_ |= isNearest;
  if (wasShown_ && DistanceTo(hero) > 12) Destroy();
  // It starts below 0, so that the advice before has faded by the time that it shows.
  opacity_ = std::clamp(opacity_ + (isNearest ? 4 : -8) * dt, -0.5f, 1.0f);
}

std::string Advice::Text() const {
  const Actions controls(*this);
  const auto key = [&](const InputAction& action) { return "[" + controls.Label(action) + "]"; };
  switch (number_) {
    case 1:
      return (GetInput().source == InputSource::Gamepad ? "[Left stick]" : MoveKeysLabel(controls)) + " moves.  " +
             key(kAttack) + " swings your sword. Try it on a pot.";
    case 2:
      return key(kRoll) + " rolls, through blows and through foes.";
    case 3:
      return "Guards hear you run. Hold " + key(kSneak) + " to sneak up and fell one with a blow.";
    case 4:
      return "Light every beacon to open the north door. Stand in its ring.";
    case 5:
      return "Mud is slow and noisy. Guards go round it when they can.";
    case 6:
      return "Strike a lever to swap the red and blue gates.";
    case 7:
      return "The brute is too wide for narrow doors. Roll when the ground turns red.";
    default:
      return "Each beacon wakes more imps. Hold " + key(kAttack) + " to keep swinging.";
  }
}

void Advice::OnDraw(DrawList& list) const {
  if (opacity_ <= 0 || GetStage().IsPaused()) return;
  list.AddText(Text(), {.anchor = Anchor::Bottom,
                        .offset = {0, -40},
                        .size = 24,
                        .color = colors::kWhite.WithAlpha(opacity_),
                        .background = kPlate.WithAlpha(0.75f * opacity_)});
}

}  // namespace quest
