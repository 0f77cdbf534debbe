// Linked into any game, this plugs in a gamepad when BUTAI_TEST_PAD names a file.
// The file holds the left stick's two axes, as SDL counts them, and a bit for each button.
#include <SDL.h>

#include <fstream>

namespace {

SDL_Joystick* testPad = nullptr;

void FollowFile(void* /*unused*/) {
  std::ifstream file(SDL_getenv("BUTAI_TEST_PAD"));
  Sint16 x = 0, y = 0;
  int buttons = 0;
  if (!testPad || !(file >> x >> y >> buttons)) return;
  SDL_JoystickSetVirtualAxis(testPad, SDL_CONTROLLER_AXIS_LEFTX, x);
  SDL_JoystickSetVirtualAxis(testPad, SDL_CONTROLLER_AXIS_LEFTY, y);
  for (int i = 0; i < SDL_CONTROLLER_BUTTON_MAX; ++i) SDL_JoystickSetVirtualButton(testPad, i, (buttons >> i & 1) != 0);
}

bool PlugIn() {
  if (!SDL_getenv("BUTAI_TEST_PAD") || SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) return false;
  SDL_VirtualJoystickDesc pad{};
  pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
  pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
  pad.naxes = SDL_CONTROLLER_AXIS_MAX;
  pad.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
  pad.Update = FollowFile;
  testPad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad));
  return true;
}

[[maybe_unused]] const bool kPluggedIn = PlugIn();

}  // namespace
