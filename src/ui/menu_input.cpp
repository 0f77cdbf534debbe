// How a menu answers the player.
#include <algorithm>
#include <cmath>

#include "butai/stage/audio.hpp"
#include "controls.hpp"
#include "layout.hpp"

namespace butai::ui {
namespace {

constexpr float kFirstRepeat = 0.4f;
constexpr float kLaterRepeats = 0.1f;

void Sound(Stage& stage, AssetName Theme::* which) {
  if (const AssetName sound = ThemeOf(stage).*which; !sound.IsEmpty()) Audio(stage).Play(sound);
}

// Through a double, so that three steps of 0.1 are 0.3.
float OnNearestStep(float value, float step) {
  const double exactStep = std::round(double{step} * 1e6) / 1e6;
  return value >= 1 ? 1 : std::clamp(static_cast<float>(std::round(value / exactStep) * exactStep), 0.0f, 1.0f);
}

}  // namespace

void Menu::OnUpdate(float dt) {
  constexpr float kGlidePerSecond = 25;
  Stage& stage = GetStage();
  if (FindFrontMenu(stage) != this) {
    wasListening_ = false;
    return;
  }
  const Input input = GetInput();
  stage.ConsumeInput();
  age_ += dt;
  const bool isListening = age_ - dt / 2 >= options.delay && !stage.IsChangingScene() && Selected() >= 0;
  if (isListening) {
    // A stick that was held from before, as when the player ran into the pause, moves nothing.
    if (!wasListening_) {
      heldWay_ = HeldWay(input, {});
      repeat_.Stop();
      dragged_ = -1;
    }
    selected_ = Selected();
    // Each may call the game, which may close this menu, cover it or leave the scene.
    const auto isStillOn = [&] { return FindFrontMenu(stage) == this && !stage.IsChangingScene() && Selected() >= 0; };
    Point(input);
    if (isStillOn()) Steer(input, dt);
    if (isStillOn()) Press(input);
  }
  wasListening_ = isListening;
  pointer_ = input.pointer;
  firstShown_ = MenuLayout(*this).firstShown;
  const auto goal = static_cast<float>(Selected());
  const bool glides = highlight_ >= 0 && std::abs(goal - highlight_) > 0.01f && std::abs(goal - highlight_) < 2.5f;
  highlight_ = glides ? Lerp(highlight_, goal, std::min(1.0f, kGlidePerSecond * dt)) : goal;
}

void Menu::Steer(const Input& input, float dt) {
  const Vec2 pressed = PressedWay(input);
  const Vec2 before = std::exchange(heldWay_, HeldWay(input, pressed != Vec2(0) ? pressed : heldWay_));
  const bool isFresh = pressed != Vec2(0) || heldWay_ != before;
  if (isFresh) {
    repeat_.Start(kFirstRepeat);
  } else if (repeat_.Update(dt) > 0) {
    repeat_.Start(kLaterRepeats);
  } else {
    return;
  }
  const Vec2 way = pressed != Vec2(0) ? pressed : heldWay_;
  // Holding stops at the end of the list, and only a new push goes round.
  if (way.y != 0) Move(static_cast<int>(way.y), isFresh);
  if (way.x != 0 && (isFresh || rows_[Selected()].kind == Kind::Slider)) Adjust(static_cast<int>(way.x));
}

void Menu::Point(const Input& input) {
  for (wheel_ = std::clamp(wheel_ + input.wheel, -10.0f, 10.0f); std::abs(wheel_) >= 1;) {
    const int by = wheel_ > 0 ? -1 : 1;
    wheel_ += static_cast<float>(by);
    Move(by, false);
  }
  const MenuLayout layout(*this);
  const Vec2 point = Vec2(input.pointer.x, -input.pointer.y) * kHalfScreenHeight;
  const bool isClick = input.mouse.WasPressed(MouseButton::Left);
  const int under = layout.RowAt(point);
  // A mouse that lies still must not fight the pad for the selection.
  if (dragged_ < 0 && under >= 0 && rows_[under].item.enabled && (isClick || input.pointer != pointer_)) {
    if (std::exchange(selected_, under) != under && !isClick) Sound(GetStage(), &Theme::moveSound);
    const Area control = layout.ControlArea(under);
    const bool isOnControl = point.x > control.low.x - layout.theme.textSize * 0.6f;
    if (!isClick) return;
    if (rows_[under].kind == Kind::Slider) {
      dragged_ = isOnControl ? under : -1;
    } else if (rows_[under].kind == Kind::Choice) {
      Adjust(isOnControl && point.x < control.low.x + control.Size().x / 3 ? -1 : 1);
    } else {
      Choose(under);
    }
  }
  if (dragged_ < 0) return;
  const int slider = std::exchange(dragged_, input.mouse.IsHeld(MouseButton::Left) ? dragged_ : -1);
  const Area track = layout.ControlArea(slider);
  const float along = std::clamp((point.x - track.low.x) / std::max(track.Size().x, 1.0f), 0.0f, 1.0f);
  if (rows_[slider].item.enabled) Change(slider, OnNearestStep(along, rows_[slider].step));
}

void Menu::Press(const Input& input) {
  const int back = BackIndex();
  if (AsksToGoBack(input)) {
    if (back >= 0) Choose(back);
  } else if (AsksToStart(input) && GetStage().IsPaused() && back >= 0) {
    Resume();
  } else if (AsksToChoose(input) || AsksToStart(input)) {
    const Kind kind = rows_[Selected()].kind;
    if (kind == Kind::Choice) Adjust(1);
    if (kind == Kind::Button || kind == Kind::Back) Choose(Selected());
  }
}

// Backs out of this menu and of those beneath it, as far as they allow, until the pause is over.
void Menu::Resume() {
  for (Menu* menu = this; menu != nullptr && menu->BackIndex() >= 0;) {
    menu->Choose(menu->BackIndex());
    Menu* next = FindFrontMenu(GetStage());
    menu = !menu->options.pauses && next != nullptr && next->Id() < menu->Id() ? next : nullptr;
  }
}

void Menu::Move(int by, bool wraps) {
  const int count = static_cast<int>(rows_.size());
  for (int step = 1; step < count; ++step) {
    const int unwrapped = selected_ + by * step;
    const int index = (unwrapped + count) % count;
    if (index != unwrapped && !wraps) return;
    if (!rows_[index].item.enabled) continue;
    selected_ = index;
    Sound(GetStage(), &Theme::moveSound);
    return;
  }
}

void Menu::Adjust(int by) {
  const int index = Selected();
  const Row& row = rows_[index];
  if (row.kind == Kind::Slider) {
    Change(index, OnNearestStep(row.value + row.step * static_cast<float>(by), row.step));
  } else if (row.kind == Kind::Choice) {
    const int count = static_cast<int>(row.choices.size());
    Change(index, static_cast<float>((static_cast<int>(row.value) + by + count) % count));
  }
}

// The game's function is copied, since it may add rows.
void Menu::Choose(int index) {
  const Row row = rows_[index];
  Sound(GetStage(), row.kind == Kind::Back ? &Theme::backSound : &Theme::chooseSound);
  if (row.item.closes) Destroy();
  if (row.act) row.act(GetStage(), row.value);
}

void Menu::Change(int index, float value) {
  if (std::exchange(rows_[index].value, value) == value) return;
  if (const auto act = rows_[index].act) act(GetStage(), value);
  Sound(GetStage(), &Theme::moveSound);
}

}  // namespace butai::ui
