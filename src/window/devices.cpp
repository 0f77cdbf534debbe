#include "window/devices.hpp"

#include <algorithm>

namespace butai::window {
namespace {

constexpr float kDeadZone = 0.2f;
constexpr float kFullTilt = 0.95f;  // worn sticks never reach their rim
constexpr float kRadiansPerPixel = 0.005f;
constexpr int kMaxChangesWaiting = 16;

}  // namespace

Vec2 ApplyDeadZone(Vec2 stick) {
  return Normalize(stick) * std::clamp((Length(stick) - kDeadZone) / (kFullTilt - kDeadZone), 0.0f, 1.0f);
}

void Devices::Latch::Set(int device, bool down) {
  const bool wasUp = holders.empty();
  if (down) {
    holders.insert(device);
  } else {
    holders.erase(device);
  }
  // When too many wait, a whole tap is dropped, so that presses and releases still alternate.
  if (holders.empty() != wasUp) changesWaiting += changesWaiting < kMaxChangesWaiting ? 1 : -1;
}

bool Devices::Latch::Take() {
  if (changesWaiting > 0) --changesWaiting;
  return holders.empty() == (changesWaiting % 2 == 1);
}

Devices::Devices() : padsWork_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
  for (int index = 0; padsWork_ && index < SDL_NumJoysticks(); ++index) OpenPad(index);
  usingPad_ = !pads_.empty();
}

Devices::~Devices() {
  pads_.clear();
  if (padsWork_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Devices::Handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) HandleKey(event.key);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) SetFocus(false);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) SetFocus(true);
  HandleMouse(event);
  HandlePad(event);
}

void Devices::Set(Action action, int device, bool down) {
  if (down && !focused_) return;
  if (down) usingPad_ = device >= 0;
  if (action == Pause) {
    pausePressed_ ^= down;
  } else {
    latches_[action].Set(device, down);
  }
}

void Devices::HandleKey(const SDL_KeyboardEvent& key) {
  // By position, so that W A S D keep their shape on any layout.
  static constexpr std::pair<SDL_Scancode, Action> kKeys[] = {
      {SDL_SCANCODE_W, Forward},     {SDL_SCANCODE_S, Back},           {SDL_SCANCODE_A, Left},
      {SDL_SCANCODE_D, Right},       {SDL_SCANCODE_UP, LookUp},        {SDL_SCANCODE_DOWN, LookDown},
      {SDL_SCANCODE_LEFT, LookLeft}, {SDL_SCANCODE_RIGHT, LookRight},  {SDL_SCANCODE_PAGEUP, ZoomIn},
      {SDL_SCANCODE_SPACE, A},       {SDL_SCANCODE_PAGEDOWN, ZoomOut}, {SDL_SCANCODE_Q, B},
      {SDL_SCANCODE_J, X},           {SDL_SCANCODE_ESCAPE, Pause}};
  for (const auto& [scancode, action] : kKeys) {
    if (scancode == key.keysym.scancode && !key.repeat) Set(action, kKeyboard, key.type == SDL_KEYDOWN);
  }
}

void Devices::HandleMouse(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    if (event.button.button == SDL_BUTTON_LEFT) Set(X, kMouse, event.type == SDL_MOUSEBUTTONDOWN);
    if (event.button.button == SDL_BUTTON_RIGHT) Set(Orbit, kMouse, event.type == SDL_MOUSEBUTTONDOWN);
  } else if (event.type == SDL_MOUSEMOTION && !latches_[Orbit].holders.empty()) {
    drag_ += Vec2(event.motion.xrel, -event.motion.yrel) * kRadiansPerPixel;
  } else if (event.type == SDL_MOUSEWHEEL && focused_) {
    wheel_ += static_cast<float>(event.wheel.y);
  }
}

void Devices::HandlePad(const SDL_Event& event) {
  static constexpr std::pair<SDL_GameControllerButton, Action> kButtons[] = {
      {SDL_CONTROLLER_BUTTON_A, A},
      {SDL_CONTROLLER_BUTTON_B, B},
      {SDL_CONTROLLER_BUTTON_X, X},
      {SDL_CONTROLLER_BUTTON_START, Pause},
      {SDL_CONTROLLER_BUTTON_DPAD_UP, ZoomIn},
      {SDL_CONTROLLER_BUTTON_DPAD_DOWN, ZoomOut}};
  if (event.type == SDL_CONTROLLERDEVICEADDED) {
    OpenPad(event.cdevice.which);
  } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    for (Latch& latch : latches_) latch.Set(event.cdevice.which, false);
    pads_.erase(event.cdevice.which);
    if (pads_.empty()) usingPad_ = false;
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
    for (const auto& [button, action] : kButtons) {
      if (button == event.cbutton.button) Set(action, event.cbutton.which, event.type == SDL_CONTROLLERBUTTONDOWN);
    }
  }
}

void Devices::OpenPad(int index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
  if (pads_.contains(id)) return;
  if (SDL_GameController* pad = SDL_GameControllerOpen(index)) pads_.emplace(id, Pad(pad, SDL_GameControllerClose));
}

void Devices::SetFocus(bool focused) {
  focused_ = focused;
  if (focused) return;
  for (Latch& latch : latches_) {
    while (!latch.holders.empty()) latch.Set(*latch.holders.begin(), false);
  }
}

float Devices::TakeAxis(Action negative, Action positive) {
  return static_cast<float>(latches_[positive].Take()) - static_cast<float>(latches_[negative].Take());
}

Vec2 Devices::Stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const {
  Vec2 sum{};
  for (const auto& [id, pad] : pads_) {
    const Vec2 raw(SDL_GameControllerGetAxis(pad.get(), x), -SDL_GameControllerGetAxis(pad.get(), y));
    sum += ApplyDeadZone(raw / float{SDL_JOYSTICK_AXIS_MAX});
  }
  return focused_ ? sum : Vec2{};
}

Controls Devices::Take() {
  const Vec2 left = Stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
  const Vec2 right = Stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
  if (left != Vec2{} || right != Vec2{}) usingPad_ = true;
  return {.move = ClampLength(left + Vec2{TakeAxis(Left, Right), TakeAxis(Back, Forward)}, 1),
          .look = ClampLength(right + Vec2{TakeAxis(LookLeft, LookRight), TakeAxis(LookDown, LookUp)}, 1),
          .zoom = TakeAxis(ZoomOut, ZoomIn),
          .drag = std::exchange(drag_, Vec2{}),
          .wheel = std::exchange(wheel_, 0.0f),
          .a = latches_[A].Take(),
          .b = latches_[B].Take(),
          .x = latches_[X].Take()};
}

void Devices::DropPending() {
  for (Latch& latch : latches_) latch.changesWaiting = 0;
  drag_ = {};
  wheel_ = 0;
}

}  // namespace butai::window
