#include "menus.hpp"

#include <butai/ui.hpp>

#include "hud.hpp"

namespace siege {
namespace {

constexpr Vec2 kBesideCastle{-270, 110};

void StartGame(Stage& stage) {
  stage.GetData<Progress>() = {};
  stage.ChangeScene("castle", {});
}

void GoToTitle(Stage& stage) { stage.ChangeScene("title", {}); }

void OpenHelp(Stage& stage) {
  const std::string text =
      "Open the gate from the round tower, and defeat the lord of the keep.\n"
      "塔のレバーで城門を開け、城主を倒そう。\n\n"
      "[W A S D] or [Left stick] Move     [Arrows] or [Right stick] Camera\n" +
      ControlsLabel(Actions(stage)) +
      "\n\nAttack three times for a combo. Its last blow throws enemies off walls.\n"
      "Guard just before a blow to parry it.\n"
      "No guard stops the boss's smash or its lightning: roll.\n"
      "[F1] shows what each enemy is thinking.";
  stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "How to play　遊び方", .text = text, .width = 860})
      .AddBack("Back");
}

void AddHelpAndVolume(ui::Menu& menu) {
  menu.Add("How to play　遊び方", OpenHelp);
  menu.AddSlider("Volume", Audio(menu).Volume(AudioBus::Master),
                 [](Stage& stage, float volume) { Audio(stage).SetVolume(AudioBus::Master, volume); });
}

}  // namespace

void UseTheme(Stage& stage) {
  stage.GetData<ui::Theme>() = {.accent = Color::Hex(0xFFB858),
                                .panel = Color::Hex(0x0C1028).WithAlpha(0.85f),
                                .moveSound = "move.wav",
                                .chooseSound = "choose.wav",
                                .backSound = "move.wav"};
}

void OpenTitleMenu(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.offset = kBesideCastle, .width = 380});
  menu.Add("Start　はじめる", StartGame);
  AddHelpAndVolume(menu);
  menu.Add("Quit　おわる", [](Stage& s) { s.Quit(); });
}

void OpenPauseMenu(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Paused　一時停止", .pauses = true});
  menu.AddBack("Resume");
  AddHelpAndVolume(menu);
  menu.Add("Quit to the title", GoToTitle);
}

void OpenDeathMenu(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(
      ui::MenuOptions{.title = "You fell　無念", .pauses = true, .offset = {0, 200}, .delay = 0.4f});
  menu.Add(stage.GetData<Progress>().hasPassedGate ? "Try again from the gate" : "Try again",
           [](Stage& s) { s.ChangeScene("castle", {}); });
  menu.Add("Quit to the title", GoToTitle);
}

void OpenResultMenu(Stage& stage) {
  const Progress progress = stage.GetData<Progress>();
  SaveData save(stage);
  const float best = save.GetFloat("bestTime");
  const bool isBest = progress.hasPassedGate && (best == 0 || progress.seconds < best);
  if (isBest) save.Set("bestTime", progress.seconds);
  const std::string text = (isBest ? "A new best time!　新記録" : "Best time " + ui::FormatClock(best)) +
                           "\nEnemies beaten " + std::to_string(progress.enemiesBeaten) + "\nParries " +
                           std::to_string(progress.parries) + "     Deaths " + std::to_string(progress.deaths);
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{
      .title = ui::FormatClock(progress.seconds), .text = text, .offset = kBesideCastle, .width = 380, .delay = 1});
  menu.Add("Play again", StartGame);
  menu.Add("Title", GoToTitle);
}

}  // namespace siege
