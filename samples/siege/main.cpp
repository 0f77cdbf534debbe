#include "scenes.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv,
                    {.title = "Siege", .scenes = siege::Scenes(), .save = {.name = "Butai Siege"}, .showHelp = false});
}
