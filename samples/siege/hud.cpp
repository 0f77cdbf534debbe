#include "hud.hpp"

#include <algorithm>

#include "boss.hpp"
#include "director.hpp"

namespace siege {

std::string ControlsLabel(const Actions& controls) {
  std::string label;
  for (const InputAction& action : {kAttack, kRoll, kGuard, kLockOn})
    label += (label.empty() ? "[" : "     [") + controls.Label(action) + "] " + action.name;
  return label;
}

void Hud::OnUpdate(float dt) {
  const float hpShare = GetStage().GetShared<Character>("Player").HpShare();
  age_ += dt;
  pain_.Update(dt);
  if (std::exchange(lastHpShare_, hpShare) > hpShare) pain_.Start(0.6f);
  playerHp_.Update(hpShare, dt);
  bossHp_.Update(GetStage().GetShared<Boss>("Boss").HpShare(), dt);
}

void Hud::OnDraw(DrawList& list) const {
  const Stage& stage = GetStage();
  if (pain_.IsRunning()) {
    const Color red = colors::kRed.WithAlpha(0.8f * (1 - pain_.Progress()));
    list.AddImage("vignette.png", {.anchor = Anchor::Center, .size = {1800, 900}, .color = red});
  }
  list.AddImage("heart.png", {.offset = {20, 20}, .size = {42, 42}});
  playerHp_.Draw(list);
  ui::DrawClock(list, stage.FindData<Progress>()->seconds, {.offset = {-24, 22}, .size = 28});
  if (stage.IsPaused()) return;

  if (stage.GetShared<Boss>("Boss").IsFighting()) {
    list.AddText("The lord of the keep　城主", {.anchor = Anchor::Bottom, .offset = {0, -56}, .size = 24});
    bossHp_.Draw(list);
    return;
  }
  DrawObjective(list);
  const float opacity = std::clamp(20 - age_, 0.0f, 1.0f);
  if (opacity == 0) return;
  list.AddText(ControlsLabel(Actions(*this)), {.anchor = Anchor::Bottom,
                                               .offset = {0, -32},
                                               .size = 24,
                                               .color = colors::kWhite.WithAlpha(opacity),
                                               .background = colors::kBlack.WithAlpha(0.5f * opacity)});
}

void Hud::DrawObjective(DrawList& list) const {
  const Objective objective = GetObjective(GetStage());
  list.AddText(objective.text, {.offset = {24, 72}, .size = 24, .color = Color::Hex(0xA8F0FF)});
  list.AddText(objective.japanese, {.offset = {24, 104}, .size = 18});
  list.AddLabel(objective.place + kUp * (1.6f + 0.15f * Sin(4 * age_)), "◆", {.color = colors::kCyan, .size = 30});
}

}  // namespace siege
