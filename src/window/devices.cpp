#include "window/devices.hpp"

#include <algorithm>

namespace butai::window {
namespace {

constexpr float kDeadZone = 0.2f;
constexpr float kFullTilt = 0.95f;  // worn sticks never reach their rim
// Far apart, so that a trigger held half way doesn't chatter.
constexpr int kTriggerDown = 20000, kTriggerUp = 12000;
// Beyond this, taps are merged rather than played out late.
constexpr std::size_t kMaxChangesWaiting = 32;

constexpr std::pair<Key, Button> kKeyButtons[] = {{Key::Space, Button::A},
                                                  {Key::Q, Button::B},
                                                  {Key::J, Button::X},
                                                  {Key::PageUp, Button::Up},
                                                  {Key::PageDown, Button::Down}};
constexpr std::pair<Uint8, MouseButton> kMouseButtons[] = {{SDL_BUTTON_LEFT, MouseButton::Left},
                                                           {SDL_BUTTON_RIGHT, MouseButton::Right},
                                                           {SDL_BUTTON_MIDDLE, MouseButton::Middle}};
constexpr std::pair<SDL_GameControllerButton, Button> kPadButtons[] = {
    {SDL_CONTROLLER_BUTTON_A, Button::A},
    {SDL_CONTROLLER_BUTTON_B, Button::B},
    {SDL_CONTROLLER_BUTTON_X, Button::X},
    {SDL_CONTROLLER_BUTTON_Y, Button::Y},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Button::Up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Button::Down},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Button::Left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Button::Right},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Button::LeftShoulder},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Button::RightShoulder},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, Button::LeftStick},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Button::RightStick},
    {SDL_CONTROLLER_BUTTON_BACK, Button::Back},
    {SDL_CONTROLLER_BUTTON_START, Button::Start}};

auto& SwitchesOf(Input& input, Button /*kind*/) { return input.buttons; }
auto& SwitchesOf(Input& input, Key /*kind*/) { return input.keys; }
auto& SwitchesOf(Input& input, MouseButton /*kind*/) { return input.mouse; }

}  // namespace

Vec2 ApplyDeadZone(Vec2 stick) {
  return Normalize(stick) * std::clamp((Length(stick) - kDeadZone) / (kFullTilt - kDeadZone), 0.0f, 1.0f);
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

void Devices::Set(Switch which, int device, bool down) {
  if (down && !focused_) return;
  if (down) usingPad_ = device >= 0;
  if (which == Switch(Key::Escape) || which == Switch(Button::Start)) {
    pausePressed_ ^= down;
    return;
  }
  std::set<int>& holders = holders_[which];
  const bool wasUp = holders.empty();
  if (down) {
    holders.insert(device);
  } else {
    holders.erase(device);
  }
  if (holders.empty() != wasUp) waiting_.push_back({which, down});
}

void Devices::ReleaseAll(int device) {
  for (const auto& entry : holders_) Set(entry.first, device, false);
}

void Devices::HandleKey(const SDL_KeyboardEvent& key) {
  // Scancodes are USB's numbers, as Key's are. They go by place, so W A S D keep their shape on any layout.
  if (key.repeat || key.keysym.scancode > 255) return;
  const auto pressed = static_cast<Key>(key.keysym.scancode);
  Set(pressed, kKeyboard, key.type == SDL_KEYDOWN);
  for (const auto& [from, button] : kKeyButtons) {
    if (from == pressed) Set(button, kKeyboard, key.type == SDL_KEYDOWN);
  }
}

void Devices::HandleMouse(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    for (const auto& [from, button] : kMouseButtons) {
      if (from == event.button.button) Set(button, kMouse, event.type == SDL_MOUSEBUTTONDOWN);
    }
    if (event.button.button == SDL_BUTTON_LEFT) Set(Button::X, kMouse, event.type == SDL_MOUSEBUTTONDOWN);
  } else if (event.type == SDL_MOUSEMOTION) {
    const Vec2 perPixel = Vec2{1, -1} / std::max(windowSize.y, 1.0f);
    input_.pointer = (Vec2(event.motion.x, event.motion.y) * 2.0f - windowSize) * perPixel;
    if (!holders_[MouseButton::Right].empty()) input_.drag += Vec2(event.motion.xrel, event.motion.yrel) * perPixel;
  } else if (event.type == SDL_MOUSEWHEEL && focused_) {
    input_.wheel += static_cast<float>(event.wheel.y);
  }
}

void Devices::HandlePad(const SDL_Event& event) {
  if (event.type == SDL_CONTROLLERDEVICEADDED) {
    OpenPad(event.cdevice.which);
  } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    ReleaseAll(event.cdevice.which);
    pads_.erase(event.cdevice.which);
    if (pads_.empty()) usingPad_ = false;
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
    for (const auto& [from, button] : kPadButtons) {
      if (from == event.cbutton.button) Set(button, event.cbutton.which, event.type == SDL_CONTROLLERBUTTONDOWN);
    }
  } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
    const Button button =
        event.caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? Button::LeftTrigger : Button::RightTrigger;
    const bool down = event.caxis.value > kTriggerDown;
    if (down || event.caxis.value < kTriggerUp) Set(button, event.caxis.which, down);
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
  ReleaseAll(kKeyboard);
  ReleaseAll(kMouse);
  for (const auto& pad : pads_) ReleaseAll(pad.first);
}

// False if the tick already has such a change, so that this one must wait.
bool Devices::Apply(const Change& change) {
  const auto apply = [&](auto name) {
    auto& switches = SwitchesOf(input_, name);
    const bool again = change.down ? switches.WasPressed(name) : switches.WasReleased(name);
    if (again && waiting_.size() <= kMaxChangesWaiting) return false;
    change.down ? switches.Press(name) : switches.Release(name);
    return true;
  };
  return std::visit(apply, change.which);
}

Vec2 Devices::KeyStick(Key left, Key right, Key down, Key up) const {
  const auto push = [&](Key key) { return input_.keys.IsHeld(key) || input_.keys.WasPressed(key) ? 1.0f : 0.0f; };
  return {push(right) - push(left), push(up) - push(down)};
}

Vec2 Devices::PadStick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const {
  Vec2 sum{};
  for (const auto& [id, pad] : pads_) {
    const Vec2 raw(SDL_GameControllerGetAxis(pad.get(), x), -SDL_GameControllerGetAxis(pad.get(), y));
    sum += ApplyDeadZone(raw / float{SDL_JOYSTICK_AXIS_MAX});
  }
  return focused_ ? sum : Vec2{};
}

Input Devices::Take() {
  while (!waiting_.empty() && Apply(waiting_.front())) waiting_.pop_front();
  const Vec2 left = PadStick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
  const Vec2 right = PadStick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
  if (left != Vec2{} || right != Vec2{}) usingPad_ = true;
  input_.move = ClampLength(left + KeyStick(Key::A, Key::D, Key::S, Key::W), 1);
  input_.look = ClampLength(right + KeyStick(Key::Left, Key::Right, Key::Down, Key::Up), 1);
  const Input taken = input_;
  input_.NextTick();
  return taken;
}

void Devices::DropPending() {
  input_.NextTick();
  waiting_.clear();
  for (const auto& [which, holders] : holders_) {
    const bool wasHeld = std::visit([&](auto name) { return SwitchesOf(input_, name).IsHeld(name); }, which);
    if (wasHeld == holders.empty()) waiting_.push_back({which, !wasHeld});
  }
}

}  // namespace butai::window
