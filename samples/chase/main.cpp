#include <butai/app.hpp>

#include "chase.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv, {.help = "Space: jump", .scenes = {{"main", chase::BuildArena}}});
}
