#include "quest.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv,
                    {.title = "Quest", .scenes = quest::Scenes(), .save = {.name = "Butai Quest"}, .showHelp = false});
}
