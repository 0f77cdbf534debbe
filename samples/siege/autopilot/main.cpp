// Wins siege, and prints the input script that did it. scripts/record-win turns that into win.replay.
#include "../scenes.hpp"
#include "pilot.hpp"

int main(int argc, char** argv) {
  const auto makePilot = [](const butai::Stage& stage) -> std::function<autopilot::Controls()> {
    return [pilot = siege::Pilot(stage)]() mutable { return pilot.Decide(); };
  };
  return autopilot::PrintWin(argc, argv, {"siege", SIEGE_ASSETS, siege::Scenes(), makePilot});
}
