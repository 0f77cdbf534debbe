#include "menus.hpp"

#include <array>

#include "levels.hpp"

namespace quest {
namespace {

constexpr std::array kRebindable{kAttack, kRoll, kSneak};

// "Press a key for Attack". It takes whatever is pressed next, before the menu can.
class RebindPrompt : public ui::Menu {
 public:
  explicit RebindPrompt(const InputAction& action)
      : Menu({.title = action.name, .text = "Press a key or a button.\nEsc or Start leaves it as it is."}),
        action_(action) {}

  void OnUpdate(float dt) override {
    Actions controls(*this);
    if (const std::optional<InputControl> control = controls.PressedControl()) {
      const StickActions& move = actions::kMove;
      const bool cancels = *control == InputControl(Key::Escape) || *control == InputControl(Button::Start);
      if (!cancels)
        controls.Rebind(action_, *control, {kAttack, kRoll, kSneak, move.left, move.right, move.down, move.up});
      GetStage().ConsumeInput();
      Destroy();
    } else {
      Menu::OnUpdate(dt);
    }
  }

 private:
  InputAction action_;
};

// Its first items name the present bindings, on the device that was touched last.
class ControlsMenu : public ui::Menu {
 public:
  ControlsMenu() : Menu({.title = "Controls　操作", .width = 520}) {
    for (const InputAction& action : kRebindable) {
      Add(action.name, [action](Stage& stage) { stage.AddGameObject<RebindPrompt>(action); });
    }
    Add("Reset all", [](Stage& stage) { Actions(stage).ResetBindings(); });
    AddBack("Back");
  }

  void OnUpdate(float dt) override {
    int item = 0;
    for (const InputAction& action : kRebindable)
      GetItem(item++).label = action.name + (":  " + Actions(*this).Label(action));
    Menu::OnUpdate(dt);
  }
};

void OpenSettings(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Settings　設定", .width = 520});
  const auto addVolume = [&](const char* label, AudioBus bus) {
    menu.AddSlider(label, Audio(stage).Volume(bus), [bus](Stage& s, float volume) { Audio(s).SetVolume(bus, volume); });
  };
  addVolume("Music", AudioBus::Music);
  addVolume("Effects", AudioBus::Effects);
  menu.Add("Controls", [](Stage& s) { s.AddGameObject<ControlsMenu>(); });
  menu.AddBack("Back");
}

void OpenHelp(Stage& stage) {
  const Actions controls(stage);
  const auto key = [&](const InputAction& action) { return "[" + controls.Label(action) + "] " + action.name; };
  const std::string text =
      "Night will not lift until the keep's bell rings.\n"
      "Light every beacon to open the way to it.\n"
      "すべての篝火をともし、夜明けの鐘を鳴らそう。\n\n" +
      MoveKeysLabel(controls) + " or [Left stick] Move\n" + key(kAttack) + "     " + key(kRoll) + "     " +
      key(kSneak) +
      "\n[Arrows] or [Right stick] Camera     [Esc] Pause\n\n"
      "A guard who hasn't noticed you falls to one blow.\n"
      "When the ground turns red, roll.\n"
      "[F1] shows what each foe is thinking.";
  stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "How to play　遊び方", .text = text, .width = 720})
      .AddBack("Back");
}

void RestartLevel(Stage& stage) { stage.ChangeScene(std::string(stage.SceneName()), {}); }
void GoToTitle(Stage& stage) { stage.ChangeScene("title", {}); }

}  // namespace

void UseTheme(Stage& stage) {
  stage.GetData<ui::Theme>() = {.accent = Color::Hex(0xFFD873),
                                .panel = Color::Hex(0x16122A).WithAlpha(0.88f),
                                .moveSound = "move.wav",
                                .chooseSound = "choose.wav",
                                .backSound = "move.wav"};
}

void StartGame(Stage& stage) {
  stage.GetData<Progress>() = {};
  stage.ChangeScene(SceneOfLevel(1), {});
}

void OpenTitleMenu(Stage& stage, Vec2 offset) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.offset = offset, .width = 380});
  menu.Add("Start　はじめる", StartGame);
  menu.Add("How to play　遊び方", OpenHelp);
  menu.Add("Settings　設定", OpenSettings);
  menu.Add("Quit　おわる", [](Stage& s) { s.Quit(); });
}

void OpenPauseMenu(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Paused　一時停止", .pauses = true});
  menu.AddBack("Resume");
  menu.Add("Restart the level", RestartLevel).enabled = stage.GetShared("Director").StatePath() == "Play";
  menu.Add("How to play", OpenHelp);
  menu.Add("Settings", OpenSettings);
  menu.Add("Quit to the title", GoToTitle);
}

void OpenDeathMenu(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "You fell　無念",
                                                             .text = "The clock runs on from here.",
                                                             .pauses = true,
                                                             .offset = {0, 200},
                                                             .delay = 0.4f});
  menu.Add("Try again", RestartLevel);
  menu.Add("Quit to the title", GoToTitle);
}

}  // namespace quest
