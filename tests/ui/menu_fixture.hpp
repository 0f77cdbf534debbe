// A stage with a player. Tests control it as a person would, and see only what is drawn.
#pragma once

#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "butai/ui.hpp"

namespace butai::ui::test {

struct CallLog {
  std::string text;
};

inline Menu::Callback Logging(const std::string& word) {
  return [word](Stage& stage) { stage.GetData<CallLog>().text += word + " "; };
}

struct InputCounter : GameObject {
  int ticksWithInput = 0;
  void OnUpdate(float /*dt*/) override { ticksWithInput += GetInput() != Input{.pointer = GetInput().pointer} ? 1 : 0; }
};

struct MenuFixture {
  Menu& Open(const std::vector<std::string>& labels, const MenuOptions& options = {}) {
    auto& menu = stage.AddGameObject<Menu>(options);
    for (const std::string& label : labels) menu.Add(label, Logging(label));
    Wait(1);
    return menu;
  }

  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      stage.Step(input);
      input.NextTick();
    }
  }
  template <class Switches, class Name>
  void Hold(Switches& switches, Name name, int ticks) {
    switches.Press(name);
    Wait(ticks);
    switches.Release(name);
    Wait(1);
  }
  void Tap(Button button) { Hold(input.buttons, button, 2); }
  void Tap(Key key) { Hold(input.keys, key, 0); }
  void Tap(MouseButton button) { Hold(input.mouse, button, 1); }

  [[nodiscard]] DrawList Drawn() const {
    DrawList list;
    stage.Draw(list);
    return list;
  }
  [[nodiscard]] std::optional<TextStyle> FindShown(std::string_view text) const {
    const DrawList list = Drawn();
    for (const DrawList::Text& shown : list.Texts()) {
      if (shown.text == text) return shown.style;
    }
    return std::nullopt;
  }
  // Puts the mouse on the pixel of the window at which the text is drawn.
  void PointAt(std::string_view text, Vec2 window = {1280, 720}, Vec2 nudge = {}) {
    const std::optional<TextStyle> style = FindShown(text);
    ASSERT_TRUE(style) << text;
    const int anchor = static_cast<int>(style.value_or(TextStyle{}).anchor);
    const Vec2 pixel =
        window * Vec2(anchor % 3, anchor / 3) * 0.5f + (style.value_or(TextStyle{}).offset + nudge) * (window.y / 720);
    input.pointer = (pixel - window / 2.0f) / (window.y / 2) * Vec2(1, -1);
    Wait(1);
  }

  std::string TakeLog() { return std::exchange(stage.GetData<CallLog>().text, {}); }

  Stage stage;
  Input input;
  InputCounter& player = stage.AddGameObject<InputCounter>();
};

}  // namespace butai::ui::test
