// Wins quest, and prints the input script that did it. scripts/record-win turns that into win.replay.
#include "../quest.hpp"
#include "pilot.hpp"

int main(int argc, char** argv) {
  const auto makePilot = [](const butai::Stage& stage) -> std::function<autopilot::Controls()> {
    return [pilot = quest::Pilot(stage)]() mutable { return pilot.Decide(); };
  };
  return autopilot::PrintWin(argc, argv, {"quest", QUEST_LEVELS, quest::Scenes(), makePilot});
}
