#include "director.hpp"

#include <butai/ui.hpp>

#include "boss.hpp"
#include "devices.hpp"
#include "menus.hpp"

namespace siege {

Objective GetObjective(const Stage& stage) {
  const Vec3 player = stage.GetShared("Player").Position();
  const GameObject& gate = stage.GetShared("Gate");
  if (stage.FindData<Progress>()->hasPassedGate)
    return {"Defeat the lord of the keep", "城主を倒せ", stage.GetShared("Boss").Position() + kUp};
  if (gate.GetComponent<Gate>().isOpen) return {"Go through the gate", "城門を抜けろ", Flatten(gate.Position()) + kUp};
  if (player.y > 8) return {"Strike the switch", "レバーを叩け", stage.GetShared("Switch").Position()};
  if (player.y > 5)
    return {"Cross the bridge, and take the lift", "橋を渡り、昇降機に乗れ", stage.GetShared("Lift").Position()};
  return {"Climb the stairs to the rampart", "階段から城壁に登れ", stage.Get(stage.Group("Stairs").front()).Position()};
}

void Director::OnCreate() {
  enum class Act { Play, Lost, Offer, Won, Leave };
  static const StateChart kActs([](ChartBuilder<Director, Act>& chart) {
    const auto isDead = [](const char* name) {
      return [name](Director& director) { return director.GetStage().GetShared<Character>(name).IsDead(); };
    };
    chart.Add(Act::Play, "Play")
        .Execute(&Director::Play)
        .When("the player died", isDead("Player"), Act::Lost)
        .When("the boss died", isDead("Boss"), Act::Won);
    chart.Add(Act::Lost, "Lost").Enter(&Director::Lose).After(1.5f, Act::Offer);
    chart.Add(Act::Offer, "Offer").Enter([](Director& director) { OpenDeathMenu(director.GetStage()); });
    chart.Add(Act::Won, "Won").Enter(&Director::Win).After(2, Act::Leave);
    chart.Add(Act::Leave, "Leave").Enter([](Director& director) {
      director.GetStage().ChangeScene("result", {.color = colors::kWhite, .outSeconds = 1, .inSeconds = 1});
    });
  });
  UseTheme(GetStage());
  ui::AddPauseButton(GetStage(), OpenPauseMenu);
  AddStateMachine(kActs);
}

void Director::Play(float dt) {
  Stage& stage = GetStage();
  Progress& progress = stage.GetData<Progress>();
  progress.seconds += dt;
  if (stage.GetShared("Player").Position().z > stage.GetShared("Gate").Position().z + 2 &&
      stage.GetShared("Gate").GetComponent<Gate>().isOpen) {
    progress.hasPassedGate = true;
  }

  fightMusic_.Update(dt);
  stage.ForEachInGroup<Enemy>("Garrison", [&](const Enemy& enemy) {
    if (enemy.SeesPlayer()) fightMusic_.Start(6);
  });
  const bool isBossFight = stage.GetShared<Boss>("Boss").IsFighting();
  const char* music = isBossFight ? "boss.wav" : fightMusic_.IsRunning() ? "raid.wav" : "night.wav";
  Audio(*this).PlayMusic(music, {.volume = 0.7f, .fade = 0.6f});
}

void Director::Lose() {
  ++GetStage().GetData<Progress>().deaths;
  Audio(*this).StopMusic(0.3f);
  Audio(*this).Play("fall.wav");
}

void Director::Win() {
  GetStage().SlowMotion(0.25f, 2);
  GetStage().GetShared<Character>("Player").GetFighter().fight.Protect(10);
  Audio(*this).StopMusic();
  Audio(*this).Play("open.wav");
}

}  // namespace siege
