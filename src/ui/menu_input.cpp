// How a menu handles input.
#include <algorithm>
#include <cmath>

#include "butai/stage/audio.hpp"
#include "controls.hpp"
#include "layout.hpp"

namespace butai::ui {
namespace {

// Seconds before a held direction repeats, and between repeats.
constexpr float kRepeatDelay = 0.4f;
constexpr float kRepeatInterval = 0.1f;
constexpr float kMaxWheelSteps = 10;
// The selection bar slides to its row if that is between these distances away, in rows. Otherwise it jumps.
constexpr float kMinSlideRows = 0.01f;
constexpr float kMaxSlideRows = 2.5f;
constexpr float kSlideRate = 25;  // per second

void PlayThemeSound(Stage& stage, AssetName Theme::* which) {
  if (const AssetName sound = ThemeOf(stage).*which; !sound.IsEmpty()) Audio(stage).Play(sound);
}

// Through a double, so that three steps of 0.1 are 0.3.
float OnNearestStep(float value, float step) {
  const double exactStep = std::round(double{step} * 1e6) / 1e6;
  return value >= 1 ? 1 : std::clamp(static_cast<float>(std::round(value / exactStep) * exactStep), 0.0f, 1.0f);
}

}  // namespace

void Menu::OnUpdate(float dt) {
  Stage& stage = GetStage();
  if (FindFrontMenu(stage) != this) {
    wasAcceptingInput_ = false;
    return;
  }
  const Input input = GetInput();
  stage.ConsumeInput();
  age_ += dt;
  const bool isAcceptingInput = age_ - dt / 2 >= options.delay && !stage.IsChangingScene() && Selected() >= 0;
  if (isAcceptingInput) {
    // Ignore a stick that is already held, as when the player pauses while running.
    if (!wasAcceptingInput_) {
      heldDirection_ = HeldDirection(input, {});
      repeat_.Stop();
      dragged_ = -1;
    }
    selected_ = Selected();
    // Each may call the game, which may close this menu, cover it or leave the scene.
    const auto isStillActive = [&] {
      return FindFrontMenu(stage) == this && !stage.IsChangingScene() && Selected() >= 0;
    };
    HandleMouse(input);
    if (isStillActive()) HandleDirections(input, dt);
    if (isStillActive()) HandleButtons(input);
  }
  wasAcceptingInput_ = isAcceptingInput;
  pointer_ = input.pointer;
  firstShown_ = MenuLayout(*this).firstShown;
  const auto goal = static_cast<float>(Selected());
  const bool slides =
      highlight_ >= 0 && std::abs(goal - highlight_) > kMinSlideRows && std::abs(goal - highlight_) < kMaxSlideRows;
  highlight_ = slides ? Lerp(highlight_, goal, std::min(1.0f, kSlideRate * dt)) : goal;
}

void Menu::HandleDirections(const Input& input, float dt) {
  const Vec2 pressed = PressedDirection(input);
  const Vec2 before =
      std::exchange(heldDirection_, HeldDirection(input, pressed != Vec2(0) ? pressed : heldDirection_));
  const bool isNewPush = pressed != Vec2(0) || heldDirection_ != before;
  if (isNewPush) {
    repeat_.Start(kRepeatDelay);
  } else if (repeat_.Update(dt) > 0) {
    repeat_.Start(kRepeatInterval);
  } else {
    return;
  }
  const Vec2 direction = pressed != Vec2(0) ? pressed : heldDirection_;
  // Holding stops at the end of the list, and only a new push wraps round.
  if (direction.y != 0) Move(static_cast<int>(direction.y), isNewPush);
  if (direction.x != 0 && (isNewPush || rows_[Selected()].kind == Kind::Slider)) Adjust(static_cast<int>(direction.x));
}

void Menu::HandleMouse(const Input& input) {
  for (wheel_ = std::clamp(wheel_ + input.wheel, -kMaxWheelSteps, kMaxWheelSteps); std::abs(wheel_) >= 1;) {
    const int by = wheel_ > 0 ? -1 : 1;
    wheel_ += static_cast<float>(by);
    Move(by, false);
  }
  const MenuLayout layout(*this);
  const Vec2 point = Vec2(input.pointer.x, -input.pointer.y) * kHalfScreenHeight;
  const bool isClick = input.mouse.WasPressed(MouseButton::Left);
  const int under = layout.RowAt(point);
  // A mouse that is not moving must not take the selection back from the pad.
  if (dragged_ < 0 && under >= 0 && rows_[under].item.enabled && (isClick || input.pointer != pointer_)) {
    if (std::exchange(selected_, under) != under && !isClick) PlayThemeSound(GetStage(), &Theme::moveSound);
    const Area control = layout.ControlArea(under);
    const bool isOnControl = point.x > control.low.x - layout.theme.textSize * em::kArrowHalfWidth;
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
  if (rows_[slider].item.enabled) SetRowValue(slider, OnNearestStep(along, rows_[slider].step));
}

void Menu::HandleButtons(const Input& input) {
  const int back = BackIndex();
  if (WasBackPressed(input)) {
    if (back >= 0) Choose(back);
  } else if (WasStartPressed(input) && GetStage().IsPaused() && back >= 0) {
    CloseUntilUnpaused();
  } else if (WasConfirmPressed(input) || WasStartPressed(input)) {
    const Kind kind = rows_[Selected()].kind;
    if (kind == Kind::Choice) Adjust(1);
    if (kind == Kind::Button || kind == Kind::Back) Choose(Selected());
  }
}

// Backs out of this menu and of those beneath it, as far as they allow, until the pause is over.
void Menu::CloseUntilUnpaused() {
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
    PlayThemeSound(GetStage(), &Theme::moveSound);
    return;
  }
}

void Menu::Adjust(int by) {
  const int index = Selected();
  const Row& row = rows_[index];
  if (row.kind == Kind::Slider) {
    SetRowValue(index, OnNearestStep(row.value + row.step * static_cast<float>(by), row.step));
  } else if (row.kind == Kind::Choice) {
    const int count = static_cast<int>(row.choices.size());
    SetRowValue(index, static_cast<float>((static_cast<int>(row.value) + by + count) % count));
  }
}

// The game's function is copied, since it may add rows.
void Menu::Choose(int index) {
  const Row row = rows_[index];
  PlayThemeSound(GetStage(), row.kind == Kind::Back ? &Theme::backSound : &Theme::chooseSound);
  if (row.item.closes) Destroy();
  if (row.callback) row.callback(GetStage(), row.value);
}

void Menu::SetRowValue(int index, float value) {
  if (std::exchange(rows_[index].value, value) == value) return;
  if (const auto callback = rows_[index].callback) callback(GetStage(), value);
  PlayThemeSound(GetStage(), &Theme::moveSound);
}

}  // namespace butai::ui
