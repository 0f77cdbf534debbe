#include "devices.hpp"

#include <algorithm>

#include "keyboard_layout.hpp"
#include "platform/browser.hpp"
#include "platform/log.hpp"
#include "text/strings.hpp"

namespace butai::window {
namespace {

constexpr float kDeadZone = 0.2f;
constexpr float kFullTilt = 0.95f;  // worn sticks never reach their limit
constexpr float kTriggerDeadZone = 0.1f;
// Far apart, so that a trigger held half way doesn't switch on and off.
constexpr int kTriggerDown = 20000, kTriggerUp = 12000;
// Beyond this, taps are merged rather than played out late.
constexpr std::size_t kMaxChangesWaiting = 32;

constexpr std::pair<Key, Button> kKeyButtons[] = {{Key::Space, Button::A},   {Key::Q, Button::B},
                                                  {Key::J, Button::X},       {Key::Escape, Button::Start},
                                                  {Key::PageUp, Button::Up}, {Key::PageDown, Button::Down}};
constexpr std::pair<Uint8, MouseButton> kMouseButtons[] = {{SDL_BUTTON_LEFT, MouseButton::Left},
                                                           {SDL_BUTTON_RIGHT, MouseButton::Right},
                                                           {SDL_BUTTON_MIDDLE, MouseButton::Middle},
                                                           {SDL_BUTTON_X1, MouseButton::Back},
                                                           {SDL_BUTTON_X2, MouseButton::Forward}};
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

// Calls `use` with the set of switches in `input` that contains `which`, and with its name there.
template <class Switch, class Use>
bool WithSwitch(Input& input, const Switch& which, const Use& use) {
  if (const auto* button = std::get_if<Button>(&which)) return use(input.buttons, *button);
  if (const auto* key = std::get_if<Key>(&which)) return use(input.keys, *key);
  if (const auto* button = std::get_if<MouseButton>(&which)) return use(input.mouse, *button);
  const auto [player, button] = std::get<std::pair<int, Button>>(which);
  return use(input.pads[player].buttons, button);
}

// The make of a pad, and its serial number if it tells one.
std::string IdentityOf(SDL_GameController* pad) {
  std::array<char, 33> guid{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad)), guid.data(), int{guid.size()});
  const char* serial = SDL_GameControllerGetSerial(pad);
  return std::string(guid.data()) + (serial != nullptr ? serial : "");
}

bool StartPads() {
  // Or a Switch pad's buttons would go by their letters, which are in other places.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void WarnOfUnknownPad(int index) {
  const char* name = SDL_JoystickNameForIndex(index);
  platform::WarnOnce(
      "the gamepad " + text::Quote(name != nullptr ? name : "") +
      " is not used, as the places of its buttons are unknown; switch it to XInput if it can, or give its"
      " mapping in SDL_GAMECONTROLLERCONFIG");
}

}  // namespace

Vec2 ApplyDeadZone(Vec2 stick) {
  return Normalize(stick) * std::clamp((Length(stick) - kDeadZone) / (kFullTilt - kDeadZone), 0.0f, 1.0f);
}

Devices::Devices() : padsWork_(StartPads()) {
  ReadLayout();
  if (padsWork_) OpenNewPads();
  usingPad_ = padSlots_[0].pad != nullptr;
}

Devices::~Devices() {
  for (PadSlot& slot : padSlots_) slot.pad.reset();
  if (padsWork_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Devices::Handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) HandleKey(event.key);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) SetFocus(false);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) SetFocus(true);
  // Some browsers tell what a key types only when it is pressed.
  if (event.type == (platform::kIsBrowser ? SDL_KEYDOWN : SDL_KEYMAPCHANGED)) ReadLayout();
  HandleMouse(event);
  HandlePad(event);
}

void Devices::ReadLayout() {
  if (SDL_WasInit(SDL_INIT_VIDEO) != 0) input_.layout = CurrentKeyboardLayout();
}

void Devices::Set(Switch which, int device, bool down) {
  if (down && !focused_) return;
  if (down && device <= 0) usingPad_ = device == 0;
  std::set<int>& holders = holders_[which];
  const bool wasUp = holders.empty();
  if (down) {
    holders.insert(device);
  } else {
    holders.erase(device);
  }
  if (holders.empty() != wasUp) waiting_.push_back({which, down});
}

void Devices::SetPadButton(int player, Button button, bool down) {
  if (player < 0 || (button == Button::Start && HandlePauseButton(down))) return;
  Set(PadButton{player, button}, player, down);
  if (player == 0) Set(button, player, down);
}

// A release is always passed on, as the press may have been the game's.
bool Devices::HandlePauseButton(bool down) {
  if (!down || gameHandlesPause) return false;
  pausePressed_ ^= focused_;
  return true;
}

void Devices::ReleaseAll(int device) {
  for (const auto& entry : holders_) Set(entry.first, device, false);
}

void Devices::HandleKey(const SDL_KeyboardEvent& key) {
  // Scancodes are USB's numbers, as Key's are. They go by place, so W A S D keep their shape on any layout.
  if (key.repeat || key.keysym.scancode > 255) return;
  const auto pressed = static_cast<Key>(key.keysym.scancode);
  if (pressed == Key::Escape && HandlePauseButton(key.type == SDL_KEYDOWN)) return;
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
  if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_JOYDEVICEADDED) {
    OpenNewPads();
  } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    if (const int player = PlayerOf(event.cdevice.which); player >= 0) ClosePad(player);
    OpenNewPads();  // a fifth may have been waiting
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
    for (const auto& [from, button] : kPadButtons) {
      if (from == event.cbutton.button)
        SetPadButton(PlayerOf(event.cbutton.which), button, event.type == SDL_CONTROLLERBUTTONDOWN);
    }
  } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
    const Button button =
        event.caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? Button::LeftTrigger : Button::RightTrigger;
    const bool down = event.caxis.value > kTriggerDown;
    if (down || event.caxis.value < kTriggerUp) SetPadButton(PlayerOf(event.caxis.which), button, down);
  }
}

int Devices::PlayerOf(SDL_JoystickID id) const {
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (padSlots_[player].pad && padSlots_[player].id == id) return player;
  }
  return -1;
}

// A pad goes back to the slot that it had, and a new one takes the first that is free.
void Devices::OpenNewPads() {
  for (int index = 0; index < SDL_NumJoysticks(); ++index) {
    if (!SDL_IsGameController(index)) WarnOfUnknownPad(index);
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    const auto free = std::find_if(padSlots_.begin(), padSlots_.end(), [](const PadSlot& slot) { return !slot.pad; });
    if (free == padSlots_.end() || PlayerOf(id) >= 0 || !SDL_IsGameController(index)) continue;
    PadSlot opened{.id = id};
    opened.pad.reset(SDL_GameControllerOpen(index));
    if (!opened.pad) continue;
    opened.identity = IdentityOf(opened.pad.get());
    const auto own = std::find_if(free, padSlots_.end(),
                                  [&](const PadSlot& slot) { return !slot.pad && slot.identity == opened.identity; });
    const auto slot = own != padSlots_.end() ? own : free;
    SDL_GameControllerSetPlayerIndex(opened.pad.get(), static_cast<int>(slot - padSlots_.begin()));  // for its lights
    *slot = std::move(opened);
  }
}

void Devices::ClosePad(int player) {
  ReleaseAll(player);
  padSlots_[player].pad.reset();
  if (player == 0) usingPad_ = false;
}

void Devices::SetFocus(bool focused) {
  focused_ = focused;
  if (focused) return;
  ReleaseAll(kKeyboard);
  ReleaseAll(kMouse);
  for (int player = 0; player < kMaxPlayers; ++player) ReleaseAll(player);
}

// False if the tick already has such a change, so that this one must wait.
bool Devices::Apply(const Change& change) {
  return WithSwitch(input_, change.which, [&](auto& switches, auto name) {
    const bool again = change.down ? switches.WasPressed(name) : switches.WasReleased(name);
    if (again && waiting_.size() <= kMaxChangesWaiting) return false;
    change.down ? switches.Press(name) : switches.Release(name);
    return true;
  });
}

Vec2 Devices::KeyStick(Key left, Key right, Key down, Key up) const {
  const auto push = [&](Key key) { return input_.keys.IsHeld(key) || input_.keys.WasPressed(key) ? 1.0f : 0.0f; };
  return {push(right) - push(left), push(up) - push(down)};
}

void Devices::ReadAxes(const PadSlot& slot, Pad& pad) const {
  const auto axis = [&](SDL_GameControllerAxis which) {
    const int raw = slot.pad && focused_ ? SDL_GameControllerGetAxis(slot.pad.get(), which) : 0;
    return static_cast<float>(raw) / SDL_JOYSTICK_AXIS_MAX;
  };
  const auto pull = [&](SDL_GameControllerAxis which) {
    return std::clamp((axis(which) - kTriggerDeadZone) / (kFullTilt - kTriggerDeadZone), 0.0f, 1.0f);
  };
  // Adding 0 turns a -0 into the 0 that replays leave out.
  pad.move = ApplyDeadZone({axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY)}) + Vec2{};
  pad.look = ApplyDeadZone({axis(SDL_CONTROLLER_AXIS_RIGHTX), -axis(SDL_CONTROLLER_AXIS_RIGHTY)}) + Vec2{};
  pad.triggers = {pull(SDL_CONTROLLER_AXIS_TRIGGERLEFT), pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)};
  pad.connected = slot.pad != nullptr;
}

Input Devices::TakeInput() {
  while (!waiting_.empty() && Apply(waiting_.front())) waiting_.pop_front();
  for (int player = 0; player < kMaxPlayers; ++player) ReadAxes(padSlots_[player], input_.pads[player]);
  const Pad& first = input_.pads[0];
  if (first.move != Vec2{} || first.look != Vec2{}) usingPad_ = true;
  input_.move = ClampLength(first.move + KeyStick(Key::A, Key::D, Key::S, Key::W), 1);
  input_.look = ClampLength(first.look + KeyStick(Key::Left, Key::Right, Key::Down, Key::Up), 1);
  input_.source = usingPad_ ? InputSource::Gamepad : InputSource::Keyboard;
  const Input taken = input_;
  input_.NextTick();
  return taken;
}

void Devices::DropPending() {
  input_.NextTick();
  waiting_.clear();
  for (const auto& [which, holders] : holders_) {
    const bool wasHeld =
        WithSwitch(input_, which, [](const auto& switches, auto name) { return switches.IsHeld(name); });
    if (wasHeld == holders.empty()) waiting_.push_back({which, !wasHeld});
  }
}

}  // namespace butai::window
